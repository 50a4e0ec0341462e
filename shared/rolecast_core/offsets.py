"""Frames by character offsets alone: the form of role corpora, references and exported corrections."""

from typing import Literal

from pydantic import Field, SkipValidation

from rolecast_core.document import (
    Document,
    EntityType,
    Frame,
    Frozen,
    Polarity,
    Source,
    Status,
    Tense,
    TextLang,
)

Offsets = tuple[int, int]


class OffsetArgument(Frozen):
    role: str
    span: Offsets
    head: Offsets = Field(default_factory=lambda fields: fields.get("span"))
    """The whole span, where it is not given."""
    source: SkipValidation[Source] = Field(default="model", exclude=True)
    confidence: SkipValidation[float] = Field(default=1.0, exclude=True)
    """Both are for scoring our own labels. They are never written, and a corpus's mean nothing."""


class OffsetClaim(Frozen):
    holder: Offsets | Literal["author", "unnamed"] = "author"
    """A word that mentions the holder, where there is one."""
    status: Status | None = None
    polarity: Polarity = "positive"
    tense: Tense | None = None


class OffsetEntity(Frozen):
    type: EntityType | Literal["author"] | None = None
    names: tuple[Offsets, ...] = ()
    pronouns: tuple[Offsets, ...] = ()
    descriptions: tuple[Offsets, ...] = ()
    """Each one's head noun."""


class OffsetFrame(Frozen):
    predicate: Offsets
    light_verb: Offsets | None = None
    roleset: str | None = None
    arguments: tuple[OffsetArgument, ...]
    claim: OffsetClaim | None = Field(default=None, exclude_if=lambda claim: claim is None)
    disputed: bool = Field(default=False, exclude_if=lambda disputed: not disputed)
    """Two labellings differed on it, so it counts neither way."""
    confidence: SkipValidation[float] = Field(default=1.0, exclude=True)

    @property
    def evoking_words(self) -> list[Offsets]:
        return [word for word in (self.predicate, self.light_verb) if word]


class OffsetDocument(Frozen):
    """A line of a role corpus."""

    id: str
    text: str
    english: str | None = None
    frames: tuple[OffsetFrame, ...]
    other_frames: tuple[OffsetFrame, ...] | None = Field(default=None, exclude_if=lambda each: each is None)
    """On nouns and adjectives. None where they were not labelled, and likewise for `entities`."""
    entities: tuple[OffsetEntity, ...] | None = Field(default=None, exclude_if=lambda each: each is None)
    lang: TextLang = Field(default="fr", exclude_if=lambda lang: lang == "fr")
    superseded: bool = Field(default=False, exclude_if=lambda superseded: not superseded)
    """A later line corrects the same sentence otherwise."""
    partial: bool = Field(default=False, exclude_if=lambda partial: not partial)
    """A minimum confidence hid roles that are no longer known, so a missing role may be right."""

    @property
    def teaches_french(self) -> bool:
        return self.lang == "fr" and not (self.superseded or self.partial)


def as_offsets(document: Document) -> tuple[OffsetFrame, ...]:
    return tuple(offset_frame(frame) for sentence in document.sentences for frame in sentence.frames)


def offset_frame(frame: Frame) -> OffsetFrame:
    arguments = (
        OffsetArgument(
            role=each.role,
            span=(each.start, each.end),
            head=(each.head.start, each.head.end),
            source=each.source,
            confidence=each.confidence,
        )
        for each in frame.arguments
    )
    return OffsetFrame(
        predicate=(frame.predicate.start, frame.predicate.end),
        light_verb=(frame.light_verb.start, frame.light_verb.end) if frame.light_verb else None,
        roleset=frame.roleset,
        arguments=tuple(arguments),
        confidence=frame.confidence,
    )
