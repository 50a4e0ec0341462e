from datetime import UTC, datetime, timedelta
from email.utils import format_datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rolecast_core.backoff import backoff, seconds_asked


@given(st.integers(1, 10**6))
def test_backoff_doubles_up_to_its_limit(failures):
    full = 60 if failures > 6 else 2 ** (failures - 1)
    assert 0.75 * full <= backoff(failures, 1, 60) <= full


def test_retry_after_holds_seconds_or_a_date():
    later = datetime.now(UTC) + timedelta(hours=1)
    assert seconds_asked("120") == 120
    assert seconds_asked(format_datetime(later, usegmt=True)) == pytest.approx(3600, abs=300)
    assert seconds_asked("Sun, 06 Nov 1994 08:49:37 GMT") == 0


@given(st.text() | st.sampled_from(["-1", "nan", "inf", "1e9", "²", "Sun, 99 Nov 99999 08:49:37 GMT"]))
def test_any_other_retry_after_is_never_a_negative_wait(header):
    seconds = seconds_asked(header)
    assert seconds is None or seconds >= 0
