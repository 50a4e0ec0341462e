"""Repairs the links before FCFA walks them."""

from collections.abc import Iterator, Sequence

from rolecast_core.document import Link
from rolecast_core.spans import SpanFrame
from rolecast_core.trace import LinkStep

from rolecast_projector.pair import Pair

_FUNCTION_TAGS = frozenset({"DET", "ADP", "CCONJ", "SCONJ", "PUNCT"})
_NEAR = 4


def repair_links(pair: Pair, frames: Sequence[SpanFrame]) -> list[LinkStep]:
    return [*_stray_function_words(pair), *_unlinked_predicates(pair, frames)]


def _stray_function_words(pair: Pair) -> Iterator[LinkStep]:
    """Any "the" looks like any "le", so such a link counts only near the link of the word it serves."""
    for position, word in enumerate(pair.english.words):
        parent = pair.english.parent(position)
        anchors = pair.targets(parent) if parent is not None else []
        for link in pair.links_of(position) if word.upos in _FUNCTION_TAGS and anchors else ():
            serves_anchor = pair.french.parent(link.french) in anchors
            if not serves_anchor and all(abs(link.french - anchor) > _NEAR for anchor in anchors):
                reason = (
                    f"“{word.form}” is linked to {pair.quote(link.french)}, far from the word that it serves."
                )
                yield LinkStep(rule="stray-function-word", reason=reason, link=link, action="removed")


def _unlinked_predicates(pair: Pair, frames: Sequence[SpanFrame]) -> Iterator[LinkStep]:
    """An unlinked English verb goes to the unlinked French verb that governs its arguments."""
    for frame in frames:
        predicate = frame.evoker.predicate
        if pair.targets(predicate) or pair.english.words[predicate].upos != "VERB":
            continue
        governors = [
            parent
            for argument in frame.arguments
            for target in pair.targets(argument.head)
            if (parent := pair.french.parent(target)) is not None
            if pair.french.words[parent].upos == "VERB" and not pair.sources(parent)
        ]
        if governors:
            verb = max(governors, key=governors.count)
            link = Link(
                english=predicate, french=verb, score=round(0.5 * governors.count(verb) / len(governors), 3)
            )
            reason = f"“{pair.english.words[predicate].form}” has no link, and its arguments depend on {pair.quote(verb)}."
            yield LinkStep(rule="unlinked-predicate", reason=reason, link=link, action="added")
