"""How a run departed from its method's defaults, in words."""

from rolecast_core.document import Document
from rolecast_core.job import JobStatus


def departures(run: Document | JobStatus) -> tuple[str, ...]:
    unchecked = ["unchecked"] if run.method == "projection" and not run.checked else []
    floor = [f"minimum confidence {run.min_confidence:g}"] if run.min_confidence else []
    return (*unchecked, *floor)
