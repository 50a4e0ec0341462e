"""Sorts the differences between two linked frames into Padó's four kinds of shift."""

import re
from typing import Literal, NamedTuple

from rolecast.corpora.parallelism.counterparts import Counterparts
from rolecast.corpora.parallelism.landings import Occurrence
from rolecast_core.rolesets import NUMBERED_ROLES, Roleset, lemma_of, rolesets

ShiftKind = Literal["grammatical", "mild-modification", "serious-modification", "mutation"]

_WORD_CLASSES = {"VERB": "a verb", "AUX": "a verb", "NOUN": "a noun", "ADJ": "an adjective"}
# Chosen by found pairs of news sentences.
_CLOSE_LINK = 0.85
_LOOSE_LINK = 0.6


class Shift(NamedTuple):
    kind: ShiftKind
    reason: str


def shift_of(found: Counterparts) -> Shift | None:
    """None for a literal translation, and for a frame that has no counterpart."""
    english, french = found.english, found.french
    if english is None or french is None:
        return None
    if english.roleset == french.roleset:
        change = _grammatical_change(english, french, found)
        return Shift("grammatical", change) if change else None
    source, target = (rolesets().get(each.roleset) for each in (english, french))
    is_loose = found.score < _LOOSE_LINK
    if source and target:
        if _differ_by_a_cause(source, target) and _object_is_subject(english, french, found) and not is_loose:
            return Shift("serious-modification", "Only one side names a cause of the change.")
        if kinship := _kinship(source, target):
            return Shift("mild-modification", kinship)
    if found.score >= _CLOSE_LINK:
        return Shift("mild-modification", f"The aligner finds the words very close ({found.score:.2f}).")
    if is_loose:
        return Shift("mutation", f"The rolesets are unrelated, and the link is loose ({found.score:.2f}).")
    if any(one.role in NUMBERED_ROLES for one, _ in found.linked_arguments):
        return Shift("serious-modification", "The rolesets are unrelated, but said of the same thing.")
    return Shift("mutation", "The rolesets are unrelated, and not said of the same thing.")


def _grammatical_change(english: Occurrence, french: Occurrence, found: Counterparts) -> str | None:
    if _word_class(english) != _word_class(french):
        return f"Word class: {_word_class(english)} in English, {_word_class(french)} in French."
    if {_voice(english), _voice(french)} == {"active", "passive"}:
        return f"Voice: {_voice(english)} in English, {_voice(french)} in French."
    for source, target in found.linked_arguments:
        is_early = source.start < english.verb
        has_moved = source.role == target.role in NUMBERED_ROLES and is_early != (target.start < french.verb)
        # An object pronoun always comes before a French verb, which is no choice of the translator's.
        if has_moved and french.tree.words[target.head].upos != "PRON":
            sides = ("before", "after") if is_early else ("after", "before")
            return f"Word order: {source.role} is {sides[0]} the English predicate, {sides[1]} the French."
    return None


def _word_class(found: Occurrence) -> str:
    name = _WORD_CLASSES.get(found.word.upos, "another word")
    return name if found.frame.evoker.light_verb is None else f"{name} with a light verb"


def _voice(found: Occurrence) -> str | None:
    """None where the clause does not show it, as with a bare participle."""
    if found.tree.children(found.verb, "aux:pass", "nsubj:pass", "expl:pass", "obl:agent"):
        return "passive"
    return "active" if found.tree.children(found.verb, "nsubj", "obj") else None


def _differ_by_a_cause(one: Roleset, other: Roleset) -> bool:
    """Only one has an agent. "Be" has none, but names no change either."""
    first, second = (not {"PAG", "CAU"}.isdisjoint(each.functions.values()) for each in (one, other))
    return first != second and "be" not in (lemma_of(one.id), lemma_of(other.id))


def _object_is_subject(english: Occurrence, french: Occurrence, found: Counterparts) -> bool:
    """As "prices" is in "raises prices" and "les prix montent"."""
    return any(
        {english.tree.words[source.head].deprel, french.tree.words[target.head].deprel}
        in ({"obj", "nsubj"}, {"nsubj:pass", "nsubj"})
        for source, target in found.linked_arguments
    )


def _kinship(one: Roleset, other: Roleset) -> str | None:
    """How the frame files show two rolesets to be near-synonyms."""
    if frames := sorted(one.framenet.keys() & other.framenet.keys()):
        return f"Both link to the FrameNet frame {frames[0]}."
    if classes := sorted({*one.verbnet} & {*other.verbnet}):
        return f"Both are in the VerbNet class {classes[0]}."
    for defined, word in ((one, lemma_of(other.id)), (other, lemma_of(one.id))):
        if word in defined.aliases:
            return f"Both are senses of “{word}”."
        # "Be" and "have" are in too many definitions to tell anything.
        pattern = rf"\b{re.escape(word.replace('_', ' '))}\b"
        if word not in ("be", "have") and re.search(pattern, defined.meaning):
            return f"The frame files define {defined.id} as “{defined.meaning}”."
    return None
