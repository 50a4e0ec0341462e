import pytest

from rolecast_jobs.store import JobStore


@pytest.fixture
def store(tmp_path):
    return JobStore(tmp_path)
