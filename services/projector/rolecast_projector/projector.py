"""The projector stage."""

from collections.abc import Mapping, Sequence

from rolecast_core.stages import Labelling, Projection, ProjectRequest
from rolecast_core.trace import PredicateTrace, Step, apply, repaired_links, supplied
from rolecast_core.tree import Tree
from rolecast_projector.check import check_frame, follow_light_verb
from rolecast_projector.divergences import find_divergences
from rolecast_projector.draft import Draft
from rolecast_projector.fcfa import project_frame
from rolecast_projector.link_repairs import repair_links
from rolecast_projector.pair import Pair
from rolecast_projector.predicate_repairs import keep_one_frame_a_verb, repair_predicate
from rolecast_projector.span_repairs import repair_spans


class Projector:
    @property
    def models(self) -> Mapping[str, str]:
        return {}

    def __call__(self, batch: Sequence[ProjectRequest]) -> list[Projection]:
        return [project(request) for request in batch]


def project(request: ProjectRequest) -> Projection:
    french, english = Tree(request.french), Tree(request.english)
    repairs = request.method == "projection"
    pair = Pair(french, english, request.links)
    link_steps = repair_links(pair, request.frames) if repairs and not request.trust_links else []
    pair = Pair(french, english, repaired_links(request.links, link_steps))
    drafts = [project_frame(frame, pair) for frame in request.frames]
    if repairs:
        _repair(drafts, pair)
    extra = _check(drafts, request.labelling, pair) if repairs and request.labelling else []
    traces = [*(draft.trace() for draft in drafts), *extra]
    return Projection(
        link_steps=tuple(link_steps),
        predicates=tuple(_name_divergences(trace, pair, request) for trace in traces),
    )


def _repair(drafts: Sequence[Draft], pair: Pair) -> None:
    for draft in drafts:
        draft.stage = "repair"
        repair_predicate(draft, pair)
    keep_one_frame_a_verb(drafts, pair)
    for draft in drafts:
        if draft.frame:
            repair_spans(draft, pair)


def _check(drafts: Sequence[Draft], labelling: Labelling, pair: Pair) -> list[PredicateTrace]:
    """Returns the French labeller's frames for the predicates that projection lost."""
    opinions = {opinion.predicate: opinion for opinion in labelling.opinions}
    own = {frame.evoker.predicate: frame for frame in labelling.frames}
    for draft in drafts:
        if draft.frame:
            draft.stage = "check"
            follow_light_verb(draft, labelling.frames, drafts, pair)
            draft.opinion = own.get(draft.evoker.predicate)
            check_frame(draft, opinions.get(draft.evoker.predicate), pair)
    covered = {word for draft in drafts if draft.frame for word in draft.evoking_words}
    return [
        supplied(
            frame, f"No English frame holds on {pair.quote(predicate)}, so the French labeller supplies one."
        )
        for predicate, frame in own.items()
        if covered.isdisjoint((predicate, frame.evoker.light_verb))
    ]


def _name_divergences(trace: PredicateTrace, pair: Pair, request: ProjectRequest) -> PredicateTrace:
    frame, steps = trace.frame, list(trace.steps)
    for name, reason in find_divergences(frame, pair, request.frames).items() if frame else ():
        assert frame is not None
        evoker = frame.evoker.model_copy(update={"divergences": (*frame.evoker.divergences, name)})
        steps.append(Step(stage=steps[-1].stage, rule=f"{name}-divergence", reason=reason, evoker=evoker))
        frame = apply(frame, steps[-1])
    return trace.model_copy(update={"steps": tuple(steps), "frame": frame})
