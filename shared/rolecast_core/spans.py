"""Frames over word positions, counted from 0: the form in which the stages exchange them."""

from collections.abc import Sequence

from rolecast_core.document import Argument, Divergence, Frame, Frozen, Head, Predicate, Source, Word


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
    roleset: str
    source: Source = "model"
    confidence: float = 1.0
    divergences: tuple[Divergence, ...] = ()


class SpanFrame(Frozen):
    evoker: Evoker
    arguments: tuple[RoleSpan, ...] = ()


def locate(frame: SpanFrame, words: Sequence[Word], text: str) -> Frame:
    """Give a frame its character offsets in the text that the words come from."""

    def predicate(position: int) -> Predicate:
        word = words[position]
        return Predicate(start=word.start, end=word.end, word=word.id, text=text[word.start : word.end])

    def argument(span: RoleSpan) -> Argument:
        first, last, head = words[span.start], words[span.end - 1], words[span.head]
        return Argument(
            role=span.role,
            start=first.start,
            end=last.end,
            text=text[first.start : last.end],
            words=(first.id, last.id),
            head=Head(start=head.start, end=head.end, word=head.id),
            source=span.source,
            confidence=span.confidence,
        )

    evoker = frame.evoker
    return Frame(
        predicate=predicate(evoker.predicate),
        light_verb=None if evoker.light_verb is None else predicate(evoker.light_verb),
        roleset=evoker.roleset,
        source=evoker.source,
        confidence=evoker.confidence,
        divergences=evoker.divergences,
        arguments=tuple(argument(span) for span in frame.arguments),
    )
