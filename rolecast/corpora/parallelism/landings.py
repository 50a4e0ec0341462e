"""Where each English frame lands in the French sentence, by the links alone."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from rolecast_core.spans import Evoker, SpanFrame
from rolecast_core.stages import ProjectRequest
from rolecast_formats.bilingual import SentencePair
from rolecast_projector.projector import project


@dataclass(frozen=True)
class Landing:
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


def landings(pair: SentencePair) -> Iterator[Landing]:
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
        predicates_only=True,
    )
    traces = (trace for trace in project(request).predicates if trace.english)
    for frame, trace in zip(frames, traces, strict=True):
        if trace.frame:
            evoker = trace.frame.evoker
            lemma = pair.french.words[evoker.predicate].lemma.lower()
            score = max(link.score for link in pair.links if link.english == frame.evoker.predicate)
            yield Landing(frame, lemma, evoker.predicate, evoker.light_verb, score)


def landing_of(french: Evoker, pair: SentencePair, landed: Sequence[Landing]) -> Landing | None:
    """What brought one of the pair's French frames. None if no English frame did."""
    if pair.french is None or pair.english is None or french.source in ("model", "corrected"):
        return None
    words = {french.predicate, french.light_verb} - {None}
    for each in landed:
        if each.roleset == french.roleset and words & {each.position, each.light_verb}:
            return each
    # Under FCFA an argument can keep a surer predicate off the word, and so let in a rival.
    lemma = pair.french.words[french.predicate].lemma.lower()
    rivals = (
        Landing(frame, lemma, french.predicate, french.light_verb, link.score)
        for frame in pair.english.span_frames
        for link in pair.links
        if frame.evoker.roleset == french.roleset
        and link.english == frame.evoker.predicate
        and link.french in words
    )
    return next(rivals, None)
