"""Puts each projected frame on the right French word, or drops it."""

from collections.abc import Sequence

from rolecast_core.rolesets import is_auxiliary
from rolecast_projector.draft import Draft
from rolecast_projector.pair import Pair


def auxiliary_frame(draft: Draft, pair: Pair) -> None:
    """English PropBank gives frames to auxiliaries and light verbs; the French scheme does not."""
    if is_auxiliary(draft.evoker.roleset):
        reason = f"{draft.evoker.roleset} marks an auxiliary or a light verb, which has no roles."
        draft.record("auxiliary-frame", reason, drops_frame=True)


def lexical_verb(draft: Draft, pair: Pair) -> None:
    """In "a menti" and "doit partir", the second verb is the predicate."""
    for _ in ("auxiliary", "modal"):
        predicate = draft.evoker.predicate
        verb = pair.french.helped_verb(predicate)
        if verb is not None and pair.french.is_verb(verb):
            reason = f"{pair.quote(predicate)} only serves {pair.quote(verb)}, which is the predicate."
            draft.change_evoker("lexical-verb", reason, predicate=verb, source="repaired")


def light_verb(draft: Draft, pair: Pair) -> None:
    """In "fait confiance", the noun has the meaning and the verb only carries it."""
    assert draft.english is not None
    tree, noun, english = pair.french, draft.evoker.predicate, draft.english.evoker
    if tree.words[noun].lemma in tree.grammar.light_verbs:
        targets = pair.targets(english.predicate)
        noun = next((child for child in tree.children(noun, "obj") if child in targets), noun)
    verb = tree.light_verb_of(noun)
    is_an_event = pair.english.is_verb(english.predicate) or english.light_verb is not None
    if verb is not None and (is_an_event or noun == tree.bare_object(verb)):
        reason = f"{pair.quote(verb)} is a light verb, and {pair.quote(noun)} has the meaning."
        draft.change_evoker("light-verb", reason, predicate=noun, light_verb=verb, source="repaired")


def not_a_predicate(draft: Draft, pair: Pair) -> None:
    if pair.french.words[draft.verb].upos not in ("VERB", "AUX", "NOUN", "ADJ"):
        reason = f"{pair.quote(draft.verb)} is no verb, noun or adjective, so it is not a predicate."
        draft.record("not-a-predicate", reason, drops_frame=True)


def one_frame_a_verb(drafts: Sequence[Draft], pair: Pair) -> None:
    """Where two English predicates reach one French verb, the one that was there unaided and surest stays."""

    def precedence(draft: Draft) -> tuple[bool, bool, float]:
        return draft.evoker.light_verb is None, draft.evoker.source != "projected", -draft.evoker.confidence

    taken: set[int] = set()
    for draft in sorted((each for each in drafts if each.frame), key=precedence):
        if draft.evoking_words & taken:
            reason = f"{pair.quote(draft.verb)} already has a frame from a surer English predicate."
            draft.record("one-frame-a-verb", reason, drops_frame=True)
        taken |= draft.evoking_words


PREDICATE_REPAIRS = (auxiliary_frame, lexical_verb, light_verb, not_a_predicate)
