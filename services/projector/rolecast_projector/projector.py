"""The projector stage."""

from collections.abc import Mapping, Sequence

from rolecast_core.stages import Labelling, Projection, ProjectRequest
from rolecast_core.trace import PredicateTrace, Step, apply, repaired_links, supplied
from rolecast_core.tree import Tree
from rolecast_projector.check import check_frame, follow_light_verb
from rolecast_projector.divergences import find_divergence
from rolecast_projector.draft import Draft, Sketch
from rolecast_projector.fcfa import project_frame
from rolecast_projector.pair import Pair
from rolecast_projector.rules import RULES, Rules
from rolecast_projector.syntax import GrammarTree


class Projector:
    @property
    def models(self) -> Mapping[str, str]:
        return {}

    def __call__(self, batch: Sequence[ProjectRequest]) -> list[Projection]:
        return [project(request) for request in batch]


def project(request: ProjectRequest, rules: Rules = RULES) -> Projection:
    if request.method == "fcfa":
        rules = Rules()
    french, english = GrammarTree(request.french, request.lang), Tree(request.english)
    pair = Pair(french, english, request.links)
    link_rules = () if request.trust_links else rules.links
    link_steps = tuple(step for rule in link_rules for step in rule(pair, request.frames))
    if link_steps:
        pair = Pair(french, english, repaired_links(request.links, link_steps))
    drafts = [project_frame(frame, pair) for frame in request.frames]
    for draft in drafts:
        draft.stage = "repair"
    for rule in rules.predicates:
        rule(drafts, pair)
    if request.predicates_only:
        return Projection(link_steps=link_steps, predicates=tuple(draft.trace() for draft in drafts))
    for rule in rules.spans:
        rule(drafts, pair)
    if request.labelling and request.method == "projection":
        extra = _check(drafts, request.labelling, pair)
        traces = [*(draft.trace() for draft in drafts), *extra]
    else:
        sketches: list[Sketch] = [*drafts]
        for completion in rules.completions:
            completion(sketches, pair)
        traces = [sketch.trace() for sketch in sketches]
    return Projection(
        link_steps=link_steps, predicates=tuple(_name_divergence(trace, pair, request) for trace in traces)
    )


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


def _name_divergence(trace: PredicateTrace, pair: Pair, request: ProjectRequest) -> PredicateTrace:
    if trace.frame is None or (found := find_divergence(trace.frame, pair, request.frames)) is None:
        return trace
    name, reason = found
    evoker = trace.frame.evoker.model_copy(update={"divergences": (name,)})
    step = Step(stage=trace.steps[-1].stage, rule=f"{name}-divergence", reason=reason, evoker=evoker)
    return trace.model_copy(update={"steps": (*trace.steps, step), "frame": apply(trace.frame, step)})
