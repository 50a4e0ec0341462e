"""What each stage takes and gives. A stage takes a batch and returns a batch, in the same order."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal, Protocol, TypeVar

from pydantic import ConfigDict, Field

from rolecast_core.document import (
    DEFAULT_LANG,
    Claim,
    Flag,
    Frozen,
    GivenWord,
    Lang,
    Link,
    Mention,
    TextLang,
    Word,
)
from rolecast_core.spans import Evoker, SpanFrame
from rolecast_core.trace import LinkStep, PredicateTrace, SentenceTrace

LONGEST_GIVEN_SENTENCE = 1000
"""Words, in a sentence that the parser is not free to split."""

Request = TypeVar("Request", contravariant=True)
Answer = TypeVar("Answer", covariant=True)


class Stage(Protocol[Request, Answer]):
    """Safe to call from several threads."""

    @property
    def models(self) -> Mapping[str, str]:
        """The models that it runs, for results to cite."""

    def __call__(self, batch: Sequence[Request]) -> Sequence[Answer]: ...


class StageWrapper:
    """Puts something around another stage's calls, and cites the same models."""

    def __init__(self, stage: Stage[Any, Any]) -> None:
        self._stage = stage

    @property
    def models(self) -> Mapping[str, str]:
        return self._stage.models


@dataclass(frozen=True)
class Contract:
    name: str
    request: type[Frozen]
    answer: type[Frozen]


class Encoding(Frozen):
    """The encoder's pass over a sentence. The parser makes it, and it spares the later stages their own."""

    model_config = ConfigDict(ser_json_bytes="base64", val_json_bytes="base64")

    model: str
    """A stage with other weights, or at another precision, encodes the sentence itself."""
    vectors: bytes = Field(repr=False)
    inner: bytes = Field(default=b"", repr=False)
    """Those of an inner layer, which only the aligner reads."""


class ParseRequest(Frozen):
    text: str
    lang: Lang
    words: tuple[GivenWord, ...] | None = None
    one_sentence: bool = False
    """For a translation: it is not split, and gets no flags."""
    with_encodings: bool = False
    to_align: bool = False
    """Whether the encodings are for the aligner too."""


class Parse(Frozen):
    sentences: tuple[tuple[Word, ...], ...]
    flags: tuple[Flag, ...] = ()
    encodings: tuple[Encoding, ...] = ()
    """One for each sentence, if they were asked for."""
    mentions: tuple[Mention, ...] = ()
    claims: tuple[tuple[Claim, ...], ...] = ()
    """Each sentence's, if the model has learnt them."""


class TranslationRequest(Frozen):
    text: str
    lang: Lang = DEFAULT_LANG
    again: bool = False
    """Asks for a second attempt, made another way."""


class LabelRequest(Frozen):
    words: tuple[Word, ...]
    predicates: tuple[int, ...] | None = None
    """Label exactly these words, instead of finding the predicates."""
    proposals: tuple[Evoker, ...] | None = None
    """Projected predicates. With them, even none, the answer has opinions."""
    encoding: Encoding | None = None


class Analysis(Frozen):
    """How the labeller reads a predicate, supposing one roleset."""

    frame: SpanFrame
    probability: float
    """Of the roleset."""
    roles: dict[int, dict[str, float]]
    """By word position, the probability of each role. Slight ones are left out."""


class Opinion(Frozen):
    predicate: int
    probability: float
    """That the word is a predicate."""
    analyses: tuple[Analysis, ...]
    """Under the labeller's own roleset first, then under each other one proposed."""


class Labelling(Frozen):
    frames: tuple[SpanFrame, ...]
    opinions: tuple[Opinion, ...] = ()


class AlignRequest(Frozen):
    english: tuple[Word, ...]
    french: tuple[Word, ...]
    lang: Lang = DEFAULT_LANG
    """Of the side that is not English."""
    english_encoding: Encoding | None = None
    french_encoding: Encoding | None = None


class Alignment(Frozen):
    links: tuple[Link, ...]


class ProjectRequest(Frozen):
    method: Literal["projection", "fcfa"]
    french: tuple[Word, ...]
    english: tuple[Word, ...]
    frames: tuple[SpanFrame, ...]
    links: tuple[Link, ...]
    lang: Lang = DEFAULT_LANG
    """Of the side that is not English."""
    trust_links: bool = False
    """A person set the links, so they are not repaired."""
    english_given: bool = False
    """A person translated the sentence, so the check trusts the English more."""
    predicates_only: bool = False
    """Stop once each frame is on its word, which is all that the check needs to ask its questions."""
    labelling: Labelling | None = None
    """The French labeller's answer to the projected predicates. With it, the check runs."""


class Projection(Frozen):
    link_steps: tuple[LinkStep, ...] = ()
    predicates: tuple[PredicateTrace, ...]


class TextRequest(Frozen):
    text: str
    lang: TextLang = DEFAULT_LANG
    words: tuple[GivenWord, ...] | None = None
    """With them, the text is one sentence of exactly these words."""


class TracedText(Frozen):
    """A text's sentences, each with its frames and how they came about. An empty text has none."""

    sentences: tuple[SentenceTrace, ...]
    flags: tuple[Flag, ...] = ()
    mentions: tuple[Mention, ...] = ()
