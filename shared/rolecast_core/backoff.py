"""How long to leave a server alone. The HTTP client uses it, so it needs the standard library only."""

import random
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime


def backoff(failures: int, first: float, longest: float) -> float:
    """Seconds that double with each failure in a row, jittered so that callers do not come back together."""
    return min(first * 2.0 ** min(failures - 1, 64), longest) * random.uniform(0.75, 1)


def seconds_asked(retry_after: str | None) -> float | None:
    """Reads a Retry-After header, which holds seconds or a date. None if it is missing or holds neither."""
    if not retry_after:
        return None
    if retry_after.replace(".", "", 1).isdecimal():
        return float(retry_after)
    try:
        date = parsedate_to_datetime(retry_after)
    except (ValueError, OverflowError):
        return None
    return max((date.replace(tzinfo=date.tzinfo or UTC) - datetime.now(UTC)).total_seconds(), 0)
