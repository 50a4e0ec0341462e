"""What a document can be found by, and what it adds to the charts."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from rolecast_claims.attribution import Attribution
from rolecast_claims.propositions import propositions
from rolecast_core.document import Document, Frame

Kind = Literal["roleset", "lemma", "divergence", "failure", "ARG0", "ARG1", "state"]

EVERY_DOCUMENT: tuple[Kind, str] = "state", "any"
NO_FRAME = 2.0
"""Stands for the confidence of a document without frames, so that it comes last."""


class Facet(NamedTuple):
    kind: Kind
    value: str
    confidence: float
    """The lowest, among the frames that have this value."""
    occurrences: int


def confidence_of(frame: Frame) -> float:
    """A frame is as doubtful as its most doubtful part."""
    return min([frame.confidence, *(argument.confidence for argument in frame.arguments)])


def facets_of(document: Document, attribution: Attribution, is_corrected: bool) -> list[Facet]:
    found: dict[tuple[Kind, str], list[float]] = {}
    for kind, value, confidence in _of_frames(document, attribution):
        found.setdefault((kind, value), []).append(confidence)
    lowest = min((min(each) for each in found.values()), default=NO_FRAME)
    found[EVERY_DOCUMENT] = [lowest]
    if is_corrected:
        found["state", "corrected"] = [lowest]
    if document.error:
        found["state", "failed"] = found["failure", document.error.code] = [lowest]
    return [Facet(kind, value, min(each), len(each)) for (kind, value), each in found.items()]


def _of_frames(document: Document, attribution: Attribution) -> Iterator[tuple[Kind, str, float]]:
    for proposition in propositions(document, attribution):
        sentence = document.sentences[proposition.sentence_index]
        frame = sentence.frames[proposition.frame_index]
        confidence = confidence_of(frame)
        yield "lemma", proposition.lemma, confidence
        if frame.roleset:
            yield "roleset", frame.roleset, confidence
        for divergence in frame.divergences:
            yield "divergence", divergence, confidence
        for argument in frame.arguments:
            if argument.role in ("ARG0", "ARG1"):
                filler = proposition.arguments[argument.role]
                head = sentence.words[argument.head.word - 1]
                is_noun = head.upos in ("NOUN", "PROPN") and not filler.pronoun
                who = filler.entity or (filler.lemma if is_noun else "")
                # A lone letter or sign, such as "%", names nobody.
                if len(who) > 1:
                    yield "ARG0" if argument.role == "ARG0" else "ARG1", who, confidence
