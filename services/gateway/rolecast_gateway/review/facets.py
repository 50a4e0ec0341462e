"""What a document can be found by, and what it adds to the charts."""

import unicodedata
from collections.abc import Iterator
from typing import Literal, NamedTuple

from rolecast_claims.attribution import Attribution
from rolecast_claims.propositions import propositions
from rolecast_claims.record import Proposition
from rolecast_core.document import Document, Frame, Sentence

Kind = Literal["roleset", "lemma", "divergence", "failure", "actor", "target", "ARG0", "ARG1", "state"]

EVERY_DOCUMENT: tuple[Kind, str] = "state", "any"
NO_FRAME = 2.0
"""Stands for the confidence of a document without frames, so that it comes last."""


class Facet(NamedTuple):
    kind: Kind
    key: str
    value: str
    confidence: float
    """The lowest, among the frames that have this value."""
    occurrences: int


def caseless(name: str) -> str:
    """The same for "Élise" and "élise", however the accent was typed."""
    return unicodedata.normalize("NFKC", " ".join(name.split()).replace("’", "'").casefold())


def confidence_of(frame: Frame) -> float:
    """A frame is as doubtful as its most doubtful part."""
    return min([frame.confidence, *(argument.confidence for argument in frame.arguments)])


def facets_of(document: Document, attribution: Attribution) -> list[Facet]:
    met: list[tuple[Kind, str, float]] = []
    for _, confidence, values in frame_values(document, attribution):
        met += [(kind, value, confidence) for kind, value in values]
    lowest = min((confidence for *_, confidence in met), default=NO_FRAME)
    met.append((*EVERY_DOCUMENT, lowest))
    if any(sentence.corrected for sentence in document.sentences):
        met.append(("state", "corrected", lowest))
    if document.error:
        met += [("state", "failed", lowest), ("failure", document.error.code, lowest)]
    found: dict[tuple[Kind, str], tuple[str, list[float]]] = {}
    for kind, value, confidence in met:
        found.setdefault((kind, caseless(value)), (value, []))[1].append(confidence)
    return [Facet(*key, value, min(each), len(each)) for key, (value, each) in found.items()]


def frame_values(
    document: Document, attribution: Attribution
) -> Iterator[tuple[int, float, list[tuple[Kind, str]]]]:
    """For each frame: its sentence's index, its confidence, and what it can be found by."""
    for proposition in propositions(document, attribution):
        sentence = document.sentences[proposition.sentence_index]
        frame = sentence.frames[proposition.frame_index]
        yield proposition.sentence_index, confidence_of(frame), [*_values(proposition, frame, sentence)]


def _values(proposition: Proposition, frame: Frame, sentence: Sentence) -> Iterator[tuple[Kind, str]]:
    yield "lemma", proposition.lemma
    if frame.roleset:
        yield "roleset", frame.roleset
    for divergence in frame.divergences:
        yield "divergence", divergence
    tags = {(each.start, sentence.words[each.head.word - 1].upos) for each in frame.arguments}
    nouns = {start for start, tag in tags if tag in ("NOUN", "PROPN")}
    roles: dict[Kind, str | None] = {
        "actor": proposition.actor_role,
        "target": proposition.target_role,
        "ARG0": "ARG0",
        "ARG1": "ARG1",
    }
    for kind, role in roles.items():
        if filler := proposition.arguments.get(role or ""):
            # A lone letter or sign, such as "%", names nobody.
            is_noun = filler.start in nouns and not filler.pronoun and len(filler.lemma) > 1
            yield from ((kind, who) for who in filler.entities or [filler.lemma] * is_noun)
