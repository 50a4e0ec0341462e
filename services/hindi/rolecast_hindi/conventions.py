"""Brings the labeller's frames into line with Pal and Sharma's scheme."""

from collections.abc import Iterator, Sequence

from rolecast_core.spans import RoleSpan, SpanFrame
from rolecast_core.tree import Tree
from rolecast_hindi.lexicon import Lexicon
from rolecast_hindi.normal_forms import NEGATION

_ROLE = "ARGM-NEG"
_WITHOUT = frozenset({"bina", "bagair"})


def conventional(frames: Sequence[SpanFrame], tree: Tree, lexicon: Lexicon) -> Iterator[SpanFrame]:
    """A phrase serves one verb. Negation is checked, since a wrong or a missed one turns a claim round."""
    negators = {at for at, word in enumerate(tree.words) if _may_negate(word.form, lexicon)}
    pairs = [(frame, each) for frame in frames for each in frame.arguments]
    owners = {
        each.head: (frame, each)
        for frame, each in sorted(pairs, key=lambda pair: pair[1].confidence)
        if each.role != _ROLE or negators.intersection(each.positions)
    }
    for frame in frames:
        at = frame.evoker.predicate - 1
        is_free = at not in owners and all(at not in each.positions for each in frame.arguments)
        # After a verb, "na" asks for agreement.
        follows_verb = at > 0 and tree.words[at - 1].upos in ("VERB", "AUX") and len(tree.words[at].form) < 3
        if at in negators and is_free and tree.words[at].upos == "PART" and not follows_verb:
            sure = frame.evoker.confidence
            owners[at] = frame, RoleSpan(role=_ROLE, start=at, end=at + 1, head=at, confidence=sure)
    for frame in frames:
        kept = [each for owner, each in owners.values() if owner is frame]
        arguments = tuple(
            each.model_copy(update={"start": words.start, "end": words.stop})
            for each in sorted(kept, key=lambda each: each.start)
            if each.head in (words := tree.without_outer_punctuation(each.positions))
        )
        yield frame.model_copy(update={"arguments": arguments})


def _may_negate(word: str, lexicon: Lexicon) -> bool:
    readings = lexicon.readings(word.removeprefix("#"))
    entries = (*lexicon.english_entries(readings), *(match.entry for match in readings.hindi))
    return any(entry.sense == NEGATION or entry.lemma in _WITHOUT for entry in entries)
