"""Each projector as one function, from both sides' words and the English frames to the French frames."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Literal, NamedTuple

from projectors.mbert import NAME, MultilingualBert, mutual_links
from projectors.voting import count_votes, project_by_votes, winning_links
from rolecast.assembly import load_stage
from rolecast_core.document import Link
from rolecast_core.settings import Settings
from rolecast_core.spans import SpanFrame
from rolecast_core.stages import AlignRequest, ProjectRequest
from rolecast_core.trace import repaired_links
from rolecast_formats.bilingual import Side
from rolecast_projector.predicate_repairs import light_verb, one_frame_a_verb
from rolecast_projector.projector import project
from rolecast_projector.rules import RULES, Rules

Name = Literal["voting", "fcfa-mbert", "fcfa", "projection", "any-predicate"]
Sides = tuple[Side, Side]
"""The English and the French."""

_VOTING_LAYER = 12
_PUBLISHED_FCFA_LAYER = 8
_RULES = {
    "fcfa": Rules(),
    "projection": RULES,
    "any-predicate": replace(RULES, predicates=(light_verb, one_frame_a_verb)),
}


class Projected(NamedTuple):
    frames: Sequence[SpanFrame]
    links: tuple[Link, ...]


class Contestant(NamedTuple):
    aligner: str
    run: Callable[[Sequence[Sides]], list[Projected]]


def load(name: Name, settings: Settings) -> Contestant:
    if name == "voting":
        return Contestant(NAME, partial(_vote, MultilingualBert(_VOTING_LAYER)))
    if name == "fcfa-mbert":
        return Contestant(NAME, partial(_published_fcfa, MultilingualBert(_PUBLISHED_FCFA_LAYER)))
    aligner = load_stage("aligner", settings)

    def run(batch: Sequence[Sides]) -> list[Projected]:
        alignments = aligner([AlignRequest(english=one.words, french=other.words) for one, other in batch])
        return [_walk(_RULES[name], sides, each.links) for sides, each in zip(batch, alignments, strict=True)]

    return Contestant(aligner.models["aligner"], run)


def _vote(bert: MultilingualBert, batch: Sequence[Sides]) -> list[Projected]:
    return [
        Projected(project_by_votes(english.span_frames, french.words, ballots), winning_links(ballots))
        for (english, french), ballots in zip(batch, map(count_votes, bert.similarities(batch)), strict=True)
    ]


def _published_fcfa(bert: MultilingualBert, batch: Sequence[Sides]) -> list[Projected]:
    alignments = map(mutual_links, bert.similarities(batch))
    return [_walk(Rules(), sides, links) for sides, links in zip(batch, alignments, strict=True)]


def _walk(rules: Rules, sides: Sides, links: tuple[Link, ...]) -> Projected:
    english, french = sides
    request = ProjectRequest(
        method="projection",
        french=french.words,
        english=english.words,
        frames=english.span_frames,
        links=links,
    )
    projection = project(request, rules)
    frames = [trace.frame for trace in projection.predicates if trace.frame]
    frames.sort(key=lambda frame: frame.evoker.predicate)
    return Projected(frames, tuple(repaired_links(links, projection.link_steps)))
