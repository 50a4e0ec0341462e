"""Repairs the links before FCFA walks them."""

from collections.abc import Iterator, Sequence

from rolecast_core.document import Link
from rolecast_core.spans import SpanFrame
from rolecast_core.trace import LinkStep
from rolecast_projector.pair import Pair

_FUNCTION_TAGS = frozenset({"DET", "ADP", "CCONJ", "SCONJ", "PUNCT"})
_NEAR = 4


def stray_function_word(pair: Pair, frames: Sequence[SpanFrame]) -> Iterator[LinkStep]:
    """Any "the" looks like any "le", so such a link counts only near the link of the word it serves."""
    for position, word in enumerate(pair.english.words):
        parent = pair.english.parent(position)
        anchors = pair.targets(parent) if parent is not None else []
        for link in pair.links_of(position) if word.upos in _FUNCTION_TAGS and anchors else ():
            serves_anchor = pair.french.parent(link.french) in anchors
            if not serves_anchor and all(abs(link.french - anchor) > _NEAR for anchor in anchors):
                target = pair.quote(link.french)
                reason = f"“{word.form}” is linked to {target}, far from the word that it serves."
                yield LinkStep(rule="stray-function-word", reason=reason, link=link, action="removed")


def fused_modal(pair: Pair, frames: Sequence[SpanFrame]) -> Iterator[LinkStep]:
    """In "would lower" and "baisserait", the modal comes first and would take the verb from V."""
    fused = {
        link: None
        for frame in frames
        for modal in frame.arguments
        if modal.role == "ARGM-MOD" and pair.english.words[modal.head].upos == "AUX"
        for link in pair.links_of(modal.head)
        if link.french in pair.targets(frame.evoker.predicate)
    }
    for link in fused:
        reason = f"{pair.quote_english(link.english)} is only the ending of {pair.quote(link.french)}."
        yield LinkStep(rule="fused-modal", reason=reason, link=link, action="removed")


def unlinked_predicate(pair: Pair, frames: Sequence[SpanFrame]) -> Iterator[LinkStep]:
    """An unlinked English verb goes to the unlinked French verb that governs its arguments."""
    french = pair.french
    for frame in frames:
        predicate = frame.evoker.predicate
        if pair.targets(predicate) or not pair.english.is_verb(predicate):
            continue
        parents = (french.parent(target) for each in frame.arguments for target in pair.targets(each.head))
        verbs = (french.verb_of(parent) for parent in parents if parent is not None)
        governors = [verb for verb in verbs if french.is_verb(verb) and not pair.sources(verb)]
        if governors:
            verb = max(governors, key=governors.count)
            score = round(0.5 * governors.count(verb) / len(governors), 3)
            link, word = Link(english=predicate, french=verb, score=score), pair.quote_english(predicate)
            reason = f"{word} has no link, and its arguments depend on {pair.quote(verb)}."
            yield LinkStep(rule="unlinked-predicate", reason=reason, link=link, action="added")


LINK_REPAIRS = (stray_function_word, fused_modal, unlinked_predicate)
