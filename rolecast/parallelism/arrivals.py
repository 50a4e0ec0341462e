"""Where each English frame lands in the French sentence, by the links alone."""

from collections.abc import Iterator
from dataclasses import dataclass

from rolecast_core.formats.bilingual import SentencePair
from rolecast_core.spans import SpanFrame
from rolecast_core.stages import ProjectRequest
from rolecast_projector.projector import project


@dataclass(frozen=True)
class Arrival:
    english: SpanFrame
    lemma: str
    """Of the French predicate, in lower case. After a light verb, it is the noun's."""
    position: int
    light_verb: int | None
    score: float
    """Of the English predicate's best link."""

    @property
    def roleset(self) -> str:
        return self.english.evoker.roleset


def arrivals(pair: SentencePair) -> Iterator[Arrival]:
    """Projects the predicates again, so the pair's French frames, and any check of them, play no part."""
    if pair.french is None or pair.english is None:
        return
    frames = pair.english.span_frames
    request = ProjectRequest(
        method="fcfa" if pair.method == "fcfa" else "projection",
        french=pair.french.words,
        english=pair.english.words,
        frames=tuple(SpanFrame(evoker=frame.evoker) for frame in frames),
        links=pair.links,
        trust_links=True,
    )
    for frame, trace in zip(frames, project(request).predicates, strict=True):
        if trace.frame:
            evoker = trace.frame.evoker
            lemma = pair.french.words[evoker.predicate].lemma.lower()
            score = max(link.score for link in pair.links if link.english == frame.evoker.predicate)
            yield Arrival(frame, lemma, evoker.predicate, evoker.light_verb, score)
