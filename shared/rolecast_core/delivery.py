"""What a user sees of a job's deliveries."""

from datetime import datetime
from typing import Any, Literal

from pydantic import Field, JsonValue

from rolecast_core.document import Failure, Frozen

DeliveryState = Literal["sending", "retrying", "done"]

DELIVERY_STATE_HEADER = "Rolecast-Delivery-State"


class DeliveryStatus(Frozen):
    destination: str
    state: DeliveryState = Field(description="`done` once the job has ended and nothing is left to send.")
    delivered: int = Field(default=0, description="Propositions accepted, or sentences answered.")
    unanswered: int = Field(default=0, description="Sentences that have a reason instead of an answer.")
    failed_attempts: int = Field(default=0, description="Since the last one that succeeded.")
    last_error: str | None = None
    next_attempt: datetime | None = None


class AnsweredSentence(Frozen):
    """It has an answer or an error once it has been sent. Its offsets count in the document's text."""

    start: int
    end: int
    text: str
    english: str | None
    answer: JsonValue = Field(default=None, description="The detector's JSON, untouched.")
    error: Failure | None = None


class AnsweredDocument(Frozen):
    """A document of a job, joined to what a detector said of its sentences' English."""

    id: str
    text: str
    meta: dict[str, Any]
    sentences: tuple[AnsweredSentence, ...]
    error: Failure | None = Field(default=None, description="Why the document could not be labelled.")
