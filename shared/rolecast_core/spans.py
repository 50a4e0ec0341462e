"""Frames over word positions, counted from 0: the form in which the stages exchange them."""

import re
from collections.abc import Sequence

from rolecast_core.document import Argument, Divergence, Frame, Frozen, Head, Predicate, Source, Word

_JOINT = re.compile(r"[-‐‑](?:t[-‐‑'’])?(?=\w)", re.IGNORECASE)

LEAST_CONFIDENCE = 0.4
"""A labeller's argument that is less likely than this costs more precision than it adds recall."""


class RoleSpan(Frozen):
    role: str
    start: int
    end: int
    """One past the last word."""
    head: int
    source: Source = "model"
    confidence: float = 1.0

    @property
    def positions(self) -> range:
        return range(self.start, self.end)

    def overlaps(self, other: "RoleSpan") -> bool:
        return self.start < other.end and other.start < self.end


class Evoker(Frozen):
    """All of a frame but its arguments."""

    predicate: int
    light_verb: int | None = None
    roleset: str = ""
    """Empty for a language that has no frame files."""
    source: Source = "model"
    confidence: float = 1.0
    divergences: tuple[Divergence, ...] = ()

    @property
    def positions(self) -> list[int]:
        """The predicate, then its light verb."""
        return [at for at in (self.predicate, self.light_verb) if at is not None]


class SpanFrame(Frozen):
    evoker: Evoker
    arguments: tuple[RoleSpan, ...] = ()


def is_verbal(frame: SpanFrame, words: Sequence[Word]) -> bool:
    """On a verb, or on the noun of a light verb."""
    return frame.evoker.light_verb is not None or words[frame.evoker.predicate].upos in ("VERB", "AUX")


def start_of(word: Word, text: str) -> int:
    """The word "-t-il" keeps what joins it to its verb, but the phrase is "il"."""
    joint = _JOINT.match(text, word.start, word.end) if word.upos == "PRON" else None
    return joint.end() if joint else word.start


def locate(frame: SpanFrame, words: Sequence[Word], text: str) -> Frame:
    """Give a frame its character offsets in the text that the words come from."""

    def predicate(position: int) -> Predicate:
        word = words[position]
        return Predicate(start=word.start, end=word.end, word=word.id, text=text[word.start : word.end])

    def argument(span: RoleSpan) -> Argument:
        first, last, head = words[span.start], words[span.end - 1], words[span.head]
        start = start_of(first, text)
        return Argument(
            role=span.role,
            start=start,
            end=last.end,
            text=text[start : last.end],
            words=(first.id, last.id),
            head=Head(start=start_of(head, text), end=head.end, word=head.id),
            source=span.source,
            confidence=span.confidence,
        )

    evoker = frame.evoker
    return Frame(
        predicate=predicate(evoker.predicate),
        light_verb=None if evoker.light_verb is None else predicate(evoker.light_verb),
        roleset=evoker.roleset or None,
        source=evoker.source,
        confidence=evoker.confidence,
        divergences=evoker.divergences,
        arguments=tuple(argument(span) for span in frame.arguments),
    )


def positioned(frame: Frame) -> SpanFrame:
    """The inverse of `locate`."""
    evoker = Evoker(
        predicate=frame.predicate.word - 1,
        light_verb=frame.light_verb.word - 1 if frame.light_verb else None,
        roleset=frame.roleset or "",
        source=frame.source,
        confidence=frame.confidence,
        divergences=frame.divergences,
    )
    arguments = (
        RoleSpan(
            role=each.role,
            start=each.words[0] - 1,
            end=each.words[1],
            head=each.head.word - 1,
            source=each.source,
            confidence=each.confidence,
        )
        for each in frame.arguments
    )
    return SpanFrame(evoker=evoker, arguments=tuple(arguments))
