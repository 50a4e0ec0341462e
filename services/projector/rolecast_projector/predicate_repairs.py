"""Puts each projected frame on the right French word, or drops it."""

from collections.abc import Sequence

from rolecast_core.rolesets import is_auxiliary
from rolecast_projector.draft import Draft, for_each_frame
from rolecast_projector.pair import Pair
from rolecast_projector.syntax import bare_object, helped_verb, is_verb, light_verb_of


@for_each_frame
def auxiliary_frame(draft: Draft, pair: Pair) -> None:
    """English PropBank gives frames to auxiliaries and light verbs; the French scheme does not."""
    roleset = draft.evoker.roleset
    if is_auxiliary(roleset):
        draft.record(
            "auxiliary-frame",
            f"{roleset} marks an auxiliary or a light verb, which has no roles.",
            drops_frame=True,
        )


@for_each_frame
def lexical_verb(draft: Draft, pair: Pair) -> None:
    """In "a menti" and "doit partir", the second verb is the predicate."""
    for _ in ("auxiliary", "modal"):
        predicate = draft.evoker.predicate
        verb = helped_verb(pair.french, predicate)
        if verb is not None and is_verb(pair.french, verb):
            reason = f"{pair.quote(predicate)} only serves {pair.quote(verb)}, which is the predicate."
            draft.change_evoker("lexical-verb", reason, predicate=verb, source="repaired")


@for_each_frame
def light_verb(draft: Draft, pair: Pair) -> None:
    """In "fait confiance", the noun has the meaning and the verb only carries it."""
    tree, noun = pair.french, draft.evoker.predicate
    if tree.words[noun].lemma in tree.grammar.light_verbs:
        targets = pair.targets(draft.english.evoker.predicate)
        noun = next((child for child in tree.children(noun, "obj") if child in targets), noun)
    verb = light_verb_of(tree, noun)
    english = draft.english.evoker
    is_an_event = is_verb(pair.english, english.predicate) or english.light_verb is not None
    if verb is not None and (is_an_event or noun == bare_object(tree, verb)):
        reason = f"{pair.quote(verb)} is a light verb, and {pair.quote(noun)} has the meaning."
        draft.change_evoker("light-verb", reason, predicate=noun, light_verb=verb, source="repaired")


@for_each_frame
def not_a_predicate(draft: Draft, pair: Pair) -> None:
    if pair.french.words[draft.verb].upos not in ("VERB", "AUX", "NOUN", "ADJ"):
        reason = f"{pair.quote(draft.verb)} is no verb, noun or adjective, so it is not a predicate."
        draft.record("not-a-predicate", reason, drops_frame=True)


def one_frame_a_verb(drafts: Sequence[Draft], pair: Pair) -> None:
    """Where two English predicates reach one French verb, the one that was there unaided and surest stays."""
    taken: set[int] = set()
    alive = [draft for draft in drafts if draft.frame]
    for draft in sorted(
        alive,
        key=lambda each: (
            each.evoker.light_verb is None,
            each.evoker.source != "projected",
            -each.evoker.confidence,
        ),
    ):
        words = draft.evoking_words
        if words & taken:
            reason = f"{pair.quote(draft.verb)} already has a frame from a surer English predicate."
            draft.record("one-frame-a-verb", reason, drops_frame=True)
        else:
            taken |= words
