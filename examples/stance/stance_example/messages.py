"""The fields of Rolecast's messages that this service reads."""

from typing import Annotated, Literal

from pydantic import BaseModel, Field, StringConstraints, TypeAdapter

JobId = Annotated[str, StringConstraints(pattern=r"^[A-Za-z0-9_-]+$")]


class Filler(BaseModel, frozen=True):
    text: str
    start: int
    end: int
    entity: str | None = None
    pronoun: bool = False


class Proposition(BaseModel, frozen=True):
    key: str
    id: str
    sentence: str
    speaker: str | None = None
    quoted: bool = False
    holder: str | None = None
    status: str | None = None
    polarity: str = "positive"
    english_lemma: str | None
    arguments: dict[str, Filler]
    actor_role: str | None = None


class Batch(BaseModel, frozen=True):
    type: Literal["propositions", "document.corrected"]
    job: JobId
    replaces: str | None = None
    """How the keys of a corrected document begin."""
    propositions: tuple[Proposition, ...]


class Notice(BaseModel, frozen=True):
    type: Literal["job.ended"]
    job: JobId
    status: str
    done: int
    total: int


MESSAGE: TypeAdapter[Batch | Notice] = TypeAdapter(Annotated[Batch | Notice, Field(discriminator="type")])
