import pytest

from rolecast_pipeline.jobs.store import JobStore


@pytest.fixture
def store(tmp_path):
    return JobStore(tmp_path)
