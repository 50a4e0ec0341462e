"""The projector stage: FCFA, then the repairs, then the check or else the completions."""

from collections.abc import Mapping, Sequence

from rolecast_core.stages import Projection, ProjectRequest
from rolecast_core.trace import repaired_links
from rolecast_projector.check import GIVEN, TRANSLATED, check_frames, lost_frames
from rolecast_projector.completions import complete
from rolecast_projector.divergences import name_divergence
from rolecast_projector.draft import Draft
from rolecast_projector.fcfa import project_frame
from rolecast_projector.link_repairs import LINK_REPAIRS
from rolecast_projector.noun_repairs import NOUN_REPAIRS, no_core_argument
from rolecast_projector.pair import Pair
from rolecast_projector.predicate_repairs import PREDICATE_REPAIRS, one_frame_a_verb
from rolecast_projector.span_repairs import SPAN_REPAIRS
from rolecast_projector.syntax import ClauseTree, GrammarTree


class Projector:
    @property
    def models(self) -> Mapping[str, str]:
        return {}

    def __call__(self, batch: Sequence[ProjectRequest]) -> list[Projection]:
        return [project(request) for request in batch]


def project(request: ProjectRequest) -> Projection:
    repairs = request.method == "projection"
    pair = Pair(GrammarTree(request.french, request.lang), ClauseTree(request.english), request.links)
    link_repairs = LINK_REPAIRS if repairs and not request.trust_links else ()
    link_steps = tuple(step for rule in link_repairs for step in rule(pair, request.frames))
    if link_steps:
        pair = Pair(pair.french, pair.english, repaired_links(request.links, link_steps))
    drafts = [project_frame(frame, pair) for frame in request.frames]
    if repairs:
        for draft in drafts:
            draft.stage = "repair"
            draft.follow(PREDICATE_REPAIRS, pair)
        one_frame_a_verb(drafts, pair)
    if not request.predicates_only:
        drafts += _settle_arguments(drafts, request, pair) if repairs else []
        for draft in drafts:
            name_divergence(draft, pair, request.frames)
    return Projection(link_steps=link_steps, predicates=tuple(draft.trace() for draft in drafts))


def _settle_arguments(drafts: Sequence[Draft], request: ProjectRequest, pair: Pair) -> list[Draft]:
    """Returns the frames that are added on the way."""
    verbal = [draft for draft in drafts if draft.frame and pair.french.is_verb(draft.verb)]
    nominal = [draft for draft in drafts if draft.frame and not pair.french.is_verb(draft.verb)]
    for draft in verbal:
        draft.follow(SPAN_REPAIRS, pair)
    for draft in nominal:
        draft.follow(NOUN_REPAIRS, pair)
    if request.labelling:
        check_frames(drafts, request.labelling, pair, GIVEN if request.english_given else TRANSLATED)
    for draft in nominal:
        draft.follow([no_core_argument], pair)
    # The check does the completions' work better.
    return lost_frames(drafts, request.labelling, pair) if request.labelling else complete(verbal, pair)
