"""The record that a stance detector reads."""

from typing import Any

from rolecast_core.document import Flag, Frozen, Method, Source


class Filler(Frozen):
    """What fills a role. Its offsets count in the document's text."""

    text: str
    start: int
    end: int
    lemma: str
    """Of its head."""
    english: str | None
    entity: str | None
    """The speaker for "je", the alias table's name for any of its spellings, or another proper name."""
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
    meta: dict[str, Any]
    sentence: str
    english: str | None
    speaker: str | None
    quoted: bool
    predicate: str
    lemma: str
    roleset: str | None
    english_lemma: str | None
    arguments: dict[str, Filler]
    """By role. The second of two like modifiers is `ARGM-TMP-2`."""
    negated: bool
    modality: tuple[str, ...]
    english_modality: tuple[str, ...]
    governor: Governor | None
    question: bool
    confidence: float
    """The lowest among the frame's and its arguments'."""
    flags: tuple[Flag, ...]
    source: Source
    method: Method
    models: dict[str, str]
