"""What the API says about corpus jobs."""

from datetime import datetime
from typing import Literal

from pydantic import Field

from rolecast_core.delivery import DeliveryStatus
from rolecast_core.document import Failure, Frozen, Method, TextLang

JobState = Literal["queued", "running", "done", "failed", "cancelled"]


class JobStatus(Frozen):
    id: str
    status: JobState = Field(description="`failed` means that the job ended and no document got a result.")
    total: int = Field(description="Documents in the file.")
    done: int = Field(description="Documents that have a result.")
    failed: int = Field(description="Documents that have a reason instead.")
    distinct: int = Field(description="Distinct texts, each of which is labelled once.")
    name: str = Field(description="The name of the uploaded file.")
    read: tuple[str, ...] = Field(
        default=(), description="What was read: the shape, the fields, what was empty."
    )
    lang: TextLang
    method: Method
    checked: bool = Field(
        default_factory=lambda fields: fields.get("method") == "projection",
        description="Whether the French labeller checks the projected frames.",
    )
    min_confidence: float = 0.0
    models: dict[str, str] = Field(default={}, description="Those of its results, once it has some.")
    model_changed: bool = Field(
        default=False, description="It was cancelled because other models answered. It can be relabelled."
    )
    author_field: str | None = None
    deliver: tuple[str, ...] = Field(default=(), description="The destinations that get its results.")
    deliveries: tuple[DeliveryStatus, ...] = Field(default=(), description="How far each of them has come.")
    created: datetime
    started: datetime | None = None
    ended: datetime | None = None
    rate: float | None = Field(
        default=None, description="Documents a second: lately, or in all once it has ended."
    )
    seconds_left: float | None = None
    waiting_for: str | None = Field(default=None, description="Why the job is not moving, when it is not.")

    @property
    def has_ended(self) -> bool:
        return self.status not in ("queued", "running")


class JobList(Frozen):
    jobs: tuple[JobStatus, ...] = Field(description="The newest first.")
    total: int


class FailedDocument(Frozen):
    position: int = Field(description="Its place in the file, from 0.")
    id: str
    text: str
    error: Failure


class FailureList(Frozen):
    failures: tuple[FailedDocument, ...]
    total: int
    next: int | None = Field(default=None, description="The `start` of the next page, if there is one.")
