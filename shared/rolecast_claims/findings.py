"""What is asked of a corpus's claims, and what it answers."""

from typing import Annotated, Any, Literal

from pydantic import Field, ValidationError

from rolecast_claims.actors import Reason
from rolecast_core.document import Frozen, Polarity, Status, Tense
from rolecast_core.errors import BadInput

ClaimsFormat = Literal["csv", "jsonl", "gexf", "html", "aliases"]
Part = Literal["holder", "actor", "target"]
Name = Annotated[str, Field(max_length=500)]
_DATES = "A year, a month or a day, which is included: 2022, 2022-03 or 2022-03-15."
_Date = Annotated[str, Field(pattern=r"^[0-9]{4}(-[0-9]{2}){0,2}$")]


class ClaimFilters(Frozen):
    """A claim must have every value that is given. A name may be any of an actor's spellings."""

    holder: Name | None = None
    actor: Name | None = None
    target: Name | None = None
    about: tuple[Name, ...] = Field(default=(), description="The actor or the target.")
    act: Name | None = Field(default=None, description="A lemma or a roleset.")
    lemma: Name | None = None
    roleset: Name | None = None
    status: Status | None = None
    polarity: Polarity | None = None
    since: _Date | None = Field(default=None, description=_DATES)
    until: _Date | None = Field(default=None, description=_DATES)
    where: tuple[Annotated[str, Field(pattern="=", max_length=1000)], ...] = Field(
        default=(), description="`column=value`, for the input's own columns."
    )
    named: bool = Field(default=False, description="Only the claims whose actor or target is a name.")
    without: tuple[Literal["holder", "actor", "target", "roleset", "status"], ...] = Field(
        default=(), description="Fields that must be empty."
    )


def claim_filters(**given: Any) -> ClaimFilters:
    """From a caller's arguments, where None is no filter and one value may stand for a list."""
    if unknown := given.keys() - ClaimFilters.model_fields.keys():
        raise BadInput(
            f"There is no filter {min(unknown)!r}. The filters are: {', '.join(ClaimFilters.model_fields)}."
        )
    wanted = {name: value for name, value in given.items() if value is not None}
    lists = {key: [given[key]] for key in ("about", "where", "without") if isinstance(given.get(key), str)}
    try:
        return ClaimFilters.model_validate(wanted | lists)
    except ValidationError as error:
        fault = error.errors()[0]
        hint = ClaimFilters.model_fields[name := str(fault["loc"][0])].description or f"{fault['msg']}."
        raise BadInput(f"The filter {name} cannot be {fault['input']!r}. {hint}") from None


class ClaimRow(Frozen):
    """Who says that who does what to whom, how often and when."""

    holder: str | None
    actor: str | None
    roleset: str | None
    lemma: str
    target: str | None
    status: Status | None
    polarity: Polarity
    count: int
    """Copies and retweets included."""
    texts: int
    """Distinct ones."""
    first_date: str | None
    last_date: str | None
    examples: tuple[str, ...]
    """The ids of its first document and its last."""
    actor_named: bool
    target_named: bool


class Tie(Frozen):
    """In the network: an actor acts on a target, or a holder speaks about one of them."""

    source: str
    target: str
    status: Status | None
    polarity: Polarity
    count: int


class Period(Frozen):
    period: str
    status: Status | None
    polarity: Polarity
    count: int


class Overview(Frozen):
    rows: tuple[ClaimRow, ...]
    """The commonest."""
    row_count: int
    count: int
    acts: tuple[Tie, ...]
    talk: tuple[Tie, ...]
    timeline: tuple[Period, ...]
    columns: tuple[str, ...]
    """The input's own."""
    uncounted: int = 0
    """Finished documents that are not yet counted."""


class Mark(Frozen):
    part: Literal["holder", "actor", "act", "target"]
    start: int
    end: int


class Evidence(Frozen):
    """One of the sentences behind a number."""

    position: int
    id: str
    date: str | None
    text: str
    sentence: tuple[int, int]
    marks: tuple[Mark, ...]
    start: int
    holder: str | None
    actor: str | None
    lemma: str
    target: str | None
    status: Status | None
    polarity: Polarity
    tense: Tense | None
    confidence: float
    found: dict[Part, str | None]
    """What the model said, before any merge or correction."""
    corrected: tuple[Part, ...]


class Merged(Frozen):
    name: str
    reason: Reason
    mentions: int


class Actor(Frozen):
    name: str
    mentions: int
    spellings: tuple[Merged, ...]


class Amendment(Frozen):
    """A person's word on who holds, does or undergoes one claim. It holds for every copy of the text."""

    position: int = Field(ge=0, lt=2**53, strict=True)
    start: int = Field(ge=0, lt=2**31, strict=True, description="The predicate's.")
    part: Part
    found: Name | None = Field(description="What the model said. Giving it as `name` undoes the amendment.")
    name: Name | None = Field(pattern=r"\S", description="Null is nobody.")
