"""What goes in and what comes out. Offsets count code points in the text as it was sent."""

from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import Annotated, Any, ClassVar, Final, Literal

from pydantic import BaseModel, ConfigDict, Field, ValidationInfo, computed_field, field_validator

from rolecast_core.rolesets import framenet_frames, framenet_roles

Lang = Literal["fr", "en", "hi-en"]
TextLang = Lang
DEFAULT_LANG: Final = "fr"
"""Of a request that names none."""
Method = Literal["projection", "fcfa", "direct", "fast"]
Source = Literal["projected", "repaired", "model", "corrected"]
Divergence = Literal["categorial", "light-verb", "structural"]
Flag = Literal["truncated", "other-language", "doubtful-translation"]
EntityType = Literal["PER", "ORG", "LOC"]
Status = Literal["asserted", "wanted", "possible", "asked"]
Polarity = Literal["positive", "negative"]
Tense = Literal["past", "present", "future"]
Probability = Annotated[float, Field(ge=0, le=1)]


class Frozen(BaseModel):
    model_config = ConfigDict(frozen=True)


class Options(Frozen):
    """The last two are written only when set, so that a stored digest of older options still holds."""

    lang: TextLang = DEFAULT_LANG
    method: Method = "projection"
    check: bool = Field(default=True, exclude_if=lambda check: check)
    """Without it, `projection` is FCFA and the repairs, and the French labeller has no say."""
    min_confidence: Probability = Field(default=0.0, exclude_if=lambda floor: not floor)
    """Frames and arguments below it are dropped."""


class Failure(Frozen):
    code: str
    detail: str


class GivenWord(Frozen):
    """A word of a CoNLL-U input. None stands for an empty column, which the parser fills."""

    form: str
    start: int
    end: int
    lemma: str | None = None
    upos: str | None = None
    feats: str | None = None
    head: int | None = None
    deprel: str | None = None


class Record(Frozen):
    """One document to label."""

    id: str = "1"
    text: str
    english: str | None = None
    author: str | None = None
    """Without an @."""
    date: str | None = None
    """ISO 8601."""
    meta: dict[str, Any] = {}
    words: tuple[GivenWord, ...] | None = None
    """Set for a CoNLL-U input: the record is then one sentence with exactly these words."""
    conllu: str | None = None
    """The sentence's CoNLL-U block as it was read, for the writers to keep."""
    error: Failure | None = None
    """Set by a reader for a broken row, which keeps its place and fails alone."""


CARRIED = ("id", "author", "date", "meta", "conllu")
"""What a document takes from its record as it is, and does not share with a copy of its text."""


class Word(Frozen):
    """A syntactic word. Both words of a contraction carry the token's offsets."""

    id: int
    form: str
    lemma: str
    upos: str
    feats: str
    head: int
    deprel: str
    start: int
    end: int
    norm: str
    """The token as the models read it. Empty for noise that they do not see, such as a link."""
    lang: str | None = Field(default=None, exclude_if=lambda lang: lang is None)
    """In code-mixed text only: the word's own language."""


class Head(Frozen):
    start: int
    end: int
    word: int
    """The word's id."""


class Predicate(Head):
    text: str


class Argument(Frozen):
    role: str
    start: int
    end: int
    text: str
    words: tuple[int, int]
    """The ids of the first and the last word."""
    head: Head
    source: Source
    confidence: float
    cut_off: bool = Field(default=False, exclude_if=lambda is_cut: not is_cut)
    """It runs into the place where an export cut the text off, so its end is missing."""
    framenet: tuple[str, ...] = ()
    """The frame elements that the role is linked to, as `Frame.Element`. Its frame fills them in."""


class Frame(Frozen):
    predicate: Predicate
    light_verb: Predicate | None = None
    roleset: str | None
    source: Source
    confidence: float
    divergences: tuple[Divergence, ...] = ()
    arguments: tuple[Argument, ...] = ()

    @computed_field  # type: ignore[prop-decorator]
    @property
    def framenet(self) -> tuple[str, ...]:
        """The FrameNet frames that the frame files link the roleset to."""
        return framenet_frames(self.roleset)

    @field_validator("arguments")
    @classmethod
    def _name_elements(cls, arguments: tuple[Argument, ...], info: ValidationInfo) -> tuple[Argument, ...]:
        """They follow from the roleset, so a stored or a corrected frame has them too."""
        named = ((each, framenet_elements(info.data.get("roleset"), each.role)) for each in arguments)
        return tuple(
            each if each.framenet == names else each.model_copy(update={"framenet": names})
            for each, names in named
        )


@lru_cache(maxsize=1 << 14)
def framenet_elements(roleset: str | None, role: str) -> tuple[str, ...]:
    linked = framenet_roles(roleset, role)
    return tuple(f"{frame}.{element}" for frame, elements in linked.items() for element in elements)


class Rival(Frozen):
    french: int
    score: float


class Link(Frozen):
    """An English word and a French word, by their positions from 0."""

    english: int
    french: int
    score: float
    runner_up: Rival | None = None
    """The best French word that this English word is not linked to."""


class EnglishSide(Frozen):
    """The labelled translation. Its offsets count in the sentence's `english`."""

    words: tuple[Word, ...]
    frames: tuple[Frame, ...]
    links: tuple[Link, ...]


class Mention(Frozen):
    """A name, or a pronoun or description that stands for someone who is named or for the author."""

    start: int
    end: int
    text: str
    kind: Literal["name", "pronoun", "description"]
    type: EntityType | None = None
    entity: str | None = None
    """The fullest name that the document gives, without article or title."""
    is_author: bool = Field(default=False, exclude_if=lambda is_author: not is_author)


class Holder(Frozen):
    """Someone other than the author. With no offsets, no word of the text says who."""

    start: int | None = None
    end: int | None = None
    entity: str | None = None
    text: str | None = Field(default=None, exclude_if=lambda text: text is None)
    """In place of the offsets, where a format keeps each sentence apart."""


class Claim(Frozen):
    """How a clause is put forward. Every verb has one, and so has the root of a sentence with no verb."""

    word: int
    """The word's id."""
    holder: Holder | None = None
    """None for the author, who in a retweet is the one retweeted."""
    status: Status | None = None
    polarity: Polarity = "positive"
    tense: Tense | None = None
    confidence: float = 1.0
    """The least of the holder's, the status's and the polarity's probabilities."""


class Sentence(Frozen):
    start: int
    end: int
    english: str | None = None
    doubtful_translation: bool = Field(default=False, exclude_if=lambda doubtful: not doubtful)
    """Whether `english` seems not to say what the sentence says."""
    words: tuple[Word, ...]
    frames: tuple[Frame, ...]
    claims: tuple[Claim, ...] = ()
    """Empty where the model has not learnt claims."""
    english_side: EnglishSide | None = None
    """Kept for the formats that need it. The `json` and `jsonl` formats leave it out."""
    corrected: bool = Field(default=False, exclude_if=lambda corrected: not corrected)
    """Whether a person corrected it, even if only by removing a frame."""


class Document(Frozen):
    """A labelled record: it has sentences or an error."""

    id: str
    text: str
    lang: TextLang
    method: Method
    checked: bool = Field(default_factory=lambda fields: fields.get("method") == "projection")
    """Whether the French labeller checked the projected frames."""
    min_confidence: Probability = 0.0
    models: dict[str, str] = {}
    author: str | None = None
    date: str | None = None
    meta: dict[str, Any] = {}
    flags: tuple[Flag, ...] = ()
    mentions: tuple[Mention, ...] = ()
    sentences: tuple[Sentence, ...] = ()
    error: Failure | None = None
    conllu: str | None = None
    """The record's own CoNLL-U block. The `json` and `jsonl` formats leave it out."""

    drawn_by: ClassVar["Callable[[Document], str] | None"] = None
    """The front door sets it, since the contracts know no HTML."""

    def carrying(self, own: Mapping[str, Any]) -> "Document":
        """With one record's CARRIED fields. Copies of a text share its labels, but not who "I" is."""
        author = {"entity": own.get("author")}
        mentions = tuple(each.model_copy(update=author) if each.is_author else each for each in self.mentions)
        return self.model_copy(update={**own, "mentions": mentions})

    def _repr_html_(self) -> str | None:
        """How Jupyter draws it."""
        return Document.drawn_by(self) if Document.drawn_by else None
