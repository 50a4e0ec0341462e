"""A document as a list of results shows it: a long one is cut down to the sentences that matter."""

from collections.abc import Mapping

from rolecast_core.document import Document, Failure, Flag, Frame, Frozen, Sentence, Word
from rolecast_core.spans import SpanFrame
from rolecast_gateway.review.amending import span_frames
from rolecast_gateway.review.facets import NO_FRAME, Kind, caseless, confidence_of

_SENTENCES = 4
_OPENING = 280


class Excerpt(Frozen):
    words: tuple[Word, ...]
    frames: tuple[SpanFrame, ...]


class Found(Frozen):
    position: int
    id: str
    opening: str
    """The start of its text."""
    confidence: float | None
    """The lowest among the frames that were searched for, and their arguments."""
    corrected: bool
    flags: tuple[Flag, ...]
    error: Failure | None
    sentences: tuple[Excerpt, ...]
    omitted: int
    """How many more sentences it has."""


def found(position: int, confidence: float, document: Document, wanted: Mapping[Kind, str]) -> Found:
    def rank(sentence: Sentence) -> tuple[bool, float]:
        ranks = ((not _matches(frame, sentence, wanted), confidence_of(frame)) for frame in sentence.frames)
        return min(ranks, default=(True, NO_FRAME))

    shown = sorted(sorted(document.sentences, key=rank)[:_SENTENCES], key=lambda sentence: sentence.start)
    return Found(
        position=position,
        id=document.id,
        opening=document.text[:_OPENING] + ("…" if len(document.text) > _OPENING else ""),
        confidence=None if confidence == NO_FRAME else confidence,
        corrected=any(sentence.corrected for sentence in document.sentences),
        flags=document.flags,
        error=document.error,
        sentences=tuple(Excerpt(words=each.words, frames=tuple(span_frames(each))) for each in shown),
        omitted=len(document.sentences) - len(shown),
    )


def _matches(frame: Frame, sentence: Sentence, wanted: Mapping[Kind, str]) -> bool:
    values = [("roleset", frame.roleset), ("lemma", sentence.words[frame.predicate.word - 1].lemma)]
    values += [("divergence", each) for each in frame.divergences]
    values += [(each.role, sentence.words[each.head.word - 1].lemma) for each in frame.arguments]
    keys = {(kind, caseless(value)) for kind, value in wanted.items()}
    return any((kind, caseless(value or "")) in keys for kind, value in values)
