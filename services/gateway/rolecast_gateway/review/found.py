"""A document as a list of results shows it: a long one is cut down to the sentences that matter."""

from collections.abc import Mapping, Sequence

from rolecast_claims.attribution import Attribution
from rolecast_core.document import Document, Failure, Flag, Frozen, Sentence, Word
from rolecast_core.spans import SpanFrame
from rolecast_gateway.review.amending import span_frames
from rolecast_gateway.review.facets import NO_FRAME, Kind, caseless, frame_values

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


def found(
    position: int, confidence: float, document: Document, wanted: Mapping[Kind, str], attribution: Attribution
) -> Found:
    shown = _chosen(document, wanted, attribution)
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


def _chosen(document: Document, wanted: Mapping[Kind, str], attribution: Attribution) -> Sequence[Sentence]:
    """Those whose frame passes the most filters, and then the most doubtful."""
    if len(document.sentences) <= _SENTENCES:
        return document.sentences
    keys = {(kind, caseless(value)) for kind, value in wanted.items()}
    ranks = dict.fromkeys(range(len(document.sentences)), (0, NO_FRAME))
    for at, confidence, values in frame_values(document, attribution):
        passed = keys & {(kind, caseless(value)) for kind, value in values}
        ranks[at] = min(ranks[at], (-len(passed), confidence))
    return [document.sentences[at] for at in sorted(sorted(ranks, key=lambda at: ranks[at])[:_SENTENCES])]
