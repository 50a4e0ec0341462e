"""What a `propositions` destination receives. A message that is sent again keeps its id."""

from typing import Annotated, Literal

from pydantic import Field

from rolecast_claims.record import Proposition
from rolecast_core.document import Frozen
from rolecast_core.job import JobState


class DeliveredProposition(Proposition):
    key: str
    """Unlike `id`, which is the document's, it names this proposition alone, among those of every job."""


class Batch(Frozen):
    type: Literal["propositions"] = "propositions"
    id: str
    job: str
    propositions: tuple[DeliveredProposition, ...]


class Replacement(Frozen):
    """A person corrected a document that had been delivered, or undid a correction."""

    type: Literal["document.corrected"] = "document.corrected"
    id: str
    job: str
    replaces: str
    """Drop every proposition whose key begins with this, and keep these."""
    propositions: tuple[DeliveredProposition, ...]


class Notice(Frozen):
    """The job has ended, and every batch has been accepted."""

    type: Literal["job.ended"] = "job.ended"
    id: str
    job: str
    status: JobState
    total: int
    done: int
    failed: int
    delivered: int
    """The propositions in all its batches."""


Message = Annotated[Batch | Replacement | Notice, Field(discriminator="type")]
