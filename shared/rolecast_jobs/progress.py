"""How far a job is, and how fast it goes."""

import math

from pydantic import BaseModel

from rolecast_core.job import JobState

_RECENT_SECONDS = 120


class Progress(BaseModel):
    """It is changed within the transaction that stores it. Times are in seconds since the epoch."""

    total: int
    distinct: int
    texts_left: int
    done: int = 0
    failed: int = 0
    created: float
    started: float | None = None
    ended: float | None = None
    cancelled: bool = False
    moved: float | None = None
    """When it last began or finished something. None while it waits for its first turn."""
    seconds: float = 0
    recent_texts: float = 0
    recent_seconds: float = 0
    models: dict[str, str] = {}
    other_models: dict[str, str] = {}
    """Those that answered in their place, which stopped the job."""

    @property
    def state(self) -> JobState:
        if self.ended is None:
            return "queued" if self.moved is None else "running"
        if self.cancelled:
            return "cancelled"
        return "done" if self.done else "failed"

    @property
    def rate(self) -> float | None:
        if self.ended is not None:
            return (self.done + self.failed) / self.seconds if self.seconds else None
        if not self.recent_seconds:
            return None
        return self.recent_texts / self.recent_seconds * self.total / self.distinct

    @property
    def seconds_left(self) -> float | None:
        """Counted in texts, since their copies cost nothing."""
        if self.ended is not None or not self.recent_texts:
            return None
        return self.texts_left * self.recent_seconds / self.recent_texts

    def change_of_model(self, job_id: str) -> str | None:
        changes = [
            f"its {kind} was {self.models[kind]} and is now {name}"
            for kind, name in self.other_models.items()
        ]
        advice = (
            f"Label all of it again with `rolecast jobs relabel {job_id}`, "
            "or bring the old model back and retry."
        )
        return f"The job stopped so as not to mix models: {', '.join(changes)}. {advice}" if changes else None

    def begin(self, now: float) -> None:
        self.started, self.moved = self.started or now, self.moved or now

    def advance(self, now: float, texts: int) -> None:
        elapsed = max(now - (self.moved or now), 0)
        # Older work fades, and an outage counts for little, so the estimate follows the present workers.
        recent = min(elapsed, _RECENT_SECONDS)
        kept = math.exp(-recent / _RECENT_SECONDS)
        self.recent_texts = self.recent_texts * kept + texts
        self.recent_seconds = self.recent_seconds * kept + recent
        self.seconds += elapsed
        self.texts_left -= texts
        self.moved, self.ended = now, None if self.texts_left else now

    def reopen(self, failed_texts: int) -> None:
        self.texts_left += failed_texts
        if self.texts_left:
            self.moved = self.moved if self.ended is None else None
            self.failed, self.ended, self.cancelled, self.other_models = 0, None, False, {}
