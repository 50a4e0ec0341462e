"""The repairs, in the order in which they run. Each leaves its name in the trace, with hyphens."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from rolecast_core.spans import SpanFrame
from rolecast_core.trace import LinkStep
from rolecast_projector import completions, link_repairs, noun_repairs, predicate_repairs, span_repairs
from rolecast_projector.draft import Draft, Sketch
from rolecast_projector.pair import Pair


@dataclass(frozen=True)
class Rules:
    links: Sequence[Callable[[Pair, Sequence[SpanFrame]], Iterable[LinkStep]]] = ()
    predicates: Sequence[Callable[[Sequence[Draft], Pair], None]] = ()
    spans: Sequence[Callable[[Sequence[Draft], Pair], None]] = ()
    noun_spans: Sequence[Callable[[Sequence[Draft], Pair], None]] = ()
    """In place of `spans`, for frames on nouns and adjectives."""
    nouns: Sequence[Callable[[Sequence[Draft], Pair], None]] = ()
    """For those frames too, after the check."""
    completions: Sequence[Callable[[list[Sketch], Pair], None]] = ()
    """They run only where the check does not, since it does their work better."""


RULES = Rules(
    links=(link_repairs.stray_function_word, link_repairs.fused_modal, link_repairs.unlinked_predicate),
    predicates=(
        predicate_repairs.auxiliary_frame,
        predicate_repairs.lexical_verb,
        predicate_repairs.light_verb,
        predicate_repairs.not_a_predicate,
        predicate_repairs.one_frame_a_verb,
    ),
    spans=(
        span_repairs.loose_piece,
        span_repairs.negation,
        span_repairs.own_clause,
        span_repairs.whole_constituent,
        span_repairs.conflict,
    ),
    noun_spans=(span_repairs.loose_piece, noun_repairs.own_phrase, span_repairs.conflict),
    nouns=(noun_repairs.no_core_argument,),
    completions=(
        completions.copula_frame,
        completions.fixed_roleset,
        completions.hidden_negation,
        completions.modal,
        completions.modifier,
        completions.subject,
        completions.complement,
    ),
)
