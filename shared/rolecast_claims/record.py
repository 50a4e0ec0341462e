"""The record that a stance detector reads."""

from typing import Any, Literal

from rolecast_core.document import Flag, Frozen, Method, Polarity, Source, Status, Tense

PredicateKind = Literal["verb", "noun", "adjective"]


class Filler(Frozen):
    """What fills a role. Its offsets count in the document's text."""

    text: str
    start: int
    end: int
    lemma: str
    """Of its head."""
    english: str | None
    entity: str | None
    """The first of `entities`."""
    entities: tuple[str, ...] = ()
    """Every named actor that it is, by a name, a pronoun or a description."""
    pronoun: bool
    cut_off: bool = False
    """An export cut the text off before its end."""


class Governor(Frozen):
    """The verb whose complement a proposition is."""

    lemma: str
    english_lemma: str | None
    roleset: str | None
    holder: str | None
    """Its subject: an entity where there is one, or else the words."""
    negated: bool


class Proposition(Frozen):
    """One frame. `id`, `sentence_index` and `frame_index` tell it from the others."""

    id: str
    sentence_index: int
    frame_index: int
    start: int
    end: int
    """Of the predicate."""
    author: str | None
    date: str | None
    meta: dict[str, Any]
    sentence: str
    english: str | None
    holder: str | None
    """Whose claim, wish or question it is: a name, or else the words used."""
    status: Status | None
    polarity: Polarity
    """With every negation counted."""
    tense: Tense | None
    speaker: str | None
    quoted: bool
    predicate: str
    predicate_kind: PredicateKind = "verb"
    """A noun with a light verb counts as a verb."""
    lemma: str
    roleset: str | None
    english_lemma: str | None
    arguments: dict[str, Filler]
    """By role. The second of two like modifiers is `ARGM-TMP-2`."""
    actor_role: str | None
    """The argument that does the act."""
    target_role: str | None
    """The one that undergoes it. Among several, the first that is named."""
    negated: bool
    modality: tuple[str, ...]
    english_modality: tuple[str, ...]
    governor: Governor | None
    question: bool
    confidence: float
    """The lowest among the frame's and its arguments'."""
    claim_confidence: float | None
    """The lowest among the holder's, the status's and the polarity's."""
    flags: tuple[Flag, ...]
    source: Source
    method: Method
    models: dict[str, str]
