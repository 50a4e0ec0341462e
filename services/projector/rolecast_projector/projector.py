"""The projector stage."""

from collections.abc import Mapping, Sequence

from rolecast_core.stages import Labelling, Projection, ProjectRequest
from rolecast_core.trace import PredicateTrace, Step, apply, repaired_links, supplied
from rolecast_core.tree import Tree
from rolecast_projector.check import GIVEN, TRANSLATED, Odds, check_frame, follow_light_verb
from rolecast_projector.divergences import find_divergence
from rolecast_projector.draft import Draft, Sketch
from rolecast_projector.fcfa import project_frame
from rolecast_projector.noun_repairs import is_nominal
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
    nominal = [draft for draft in drafts if is_nominal(draft, pair)]
    verbal = [draft for draft in drafts if not is_nominal(draft, pair)]
    for own_rules, own in ((rules.spans, verbal), (rules.noun_spans, nominal)):
        for rule in own_rules:
            rule(own, pair)
    sketches: list[Sketch] = [*verbal]
    if request.labelling and request.method == "projection":
        _check(drafts, request.labelling, pair, GIVEN if request.english_given else TRANSLATED)
    else:
        for completion in rules.completions:
            completion(sketches, pair)
    for rule in rules.nouns:
        rule([draft for draft in nominal if is_nominal(draft, pair)], pair)
    traces = [sketch.trace() for sketch in (*drafts, *sketches[len(verbal) :])]
    if request.labelling and request.method == "projection":
        traces += _lost(drafts, request.labelling, pair)
    return Projection(
        link_steps=link_steps, predicates=tuple(_name_divergence(trace, pair, request) for trace in traces)
    )


def _check(drafts: Sequence[Draft], labelling: Labelling, pair: Pair, odds: Odds) -> None:
    opinions = {opinion.predicate: opinion for opinion in labelling.opinions}
    own = {frame.evoker.predicate: frame for frame in labelling.frames}
    for draft in drafts:
        if draft.frame:
            draft.stage = "check"
            follow_light_verb(draft, labelling.frames, drafts, pair)
            draft.opinion = own.get(draft.evoker.predicate)
            check_frame(draft, opinions.get(draft.evoker.predicate), pair, odds)


def _lost(drafts: Sequence[Draft], labelling: Labelling, pair: Pair) -> list[PredicateTrace]:
    """The French labeller's frames for the predicates that projection lost."""
    own = {frame.evoker.predicate: frame for frame in labelling.frames}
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
