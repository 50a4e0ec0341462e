"""What /metrics reports."""

from collections.abc import Sequence
from typing import Any

from prometheus_client import Counter, Gauge, Histogram

from rolecast_core.stages import Stage, StageWrapper

_SECONDS = (0.005, 0.025, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 30, 60, 180)

QUEUE_DEPTH = Gauge("rolecast_queue_depth", "Labelling requests that wait or run.", ["server"])
REQUEST_SECONDS = Histogram(
    "rolecast_request_seconds", "Time to answer.", ["route", "status"], buckets=_SECONDS
)
_STAGE_ITEMS = Counter("rolecast_stage_items", "Documents or sentences that a stage answered.", ["stage"])
_STAGE_FAILURES = Counter("rolecast_stage_failures", "Batches that a stage did not answer.", ["stage"])
_STAGE_SECONDS = Histogram("rolecast_stage_seconds", "Time for one batch.", ["stage"], buckets=_SECONDS)


class MeasuredStage(StageWrapper):
    def __init__(self, name: str, stage: Stage[Any, Any]) -> None:
        super().__init__(stage)
        self._items = _STAGE_ITEMS.labels(name)
        self._failures = _STAGE_FAILURES.labels(name)
        self._seconds = _STAGE_SECONDS.labels(name)

    def __call__(self, batch: Sequence[Any]) -> Sequence[Any]:
        if not batch:
            return []
        with self._failures.count_exceptions(), self._seconds.time():
            answers = self._stage(batch)
        self._items.inc(len(batch))
        return answers
