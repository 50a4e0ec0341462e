"""Sorts the differences between two linked frames into Padó's four kinds of shift."""

import re
from dataclasses import dataclass
from typing import Literal

from rolecast.parallelism.counterparts import Counterparts, Reading
from rolecast_core.rolesets import NUMBERED_ROLES, Roleset, lemma_of, rolesets

ShiftKind = Literal["grammatical", "mild-modification", "serious-modification", "mutation"]

_WORD_CLASSES = {"VERB": "a verb", "AUX": "a verb", "NOUN": "a noun", "ADJ": "an adjective"}
_CLOSE_LINK = 0.9


@dataclass(frozen=True)
class Shift:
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
    if source and target and _has_agent(source) != _has_agent(target) and _object_is_subject(found):
        return Shift("serious-modification", "One side names a cause of the change, and the other does not.")
    if source and target and (kinship := _kinship(source, target)):
        return Shift("mild-modification", kinship)
    shares_patient = any(
        one.role in NUMBERED_ROLES[1:] and other.role in NUMBERED_ROLES
        for one, other in found.linked_arguments
    )
    if shares_patient and found.score >= _CLOSE_LINK:
        reason = "The frame files do not relate them, but they are closely linked and said of the same thing."
        return Shift("serious-modification", reason)
    lack = "their link is loose" if shares_patient else "they are not said of the same thing"
    return Shift("mutation", f"The frame files do not relate them, and {lack}.")


def _grammatical_change(english: Reading, french: Reading, found: Counterparts) -> str | None:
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


def _word_class(reading: Reading) -> str:
    name = _WORD_CLASSES.get(reading.word.upos, "another word")
    return name if reading.frame.evoker.light_verb is None else f"{name} with a light verb"


def _voice(reading: Reading) -> str | None:
    """None where the clause does not show it, as with a bare participle."""
    if reading.tree.children(reading.verb, "aux:pass", "nsubj:pass", "expl:pass", "obl:agent"):
        return "passive"
    return "active" if reading.tree.children(reading.verb, "nsubj", "obj") else None


def _has_agent(roleset: Roleset) -> bool:
    return any(function in ("PAG", "CAU") for function in roleset.functions.values())


def _object_is_subject(found: Counterparts) -> bool:
    """As "prices" is in "raises prices" and "les prix montent"."""
    english, french = found.english, found.french
    assert english is not None and french is not None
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
        if word not in ("be", "have") and re.search(
            rf"\b{re.escape(word.replace('_', ' '))}\b", defined.meaning
        ):
            return f"The frame files define {defined.id} as “{defined.meaning}”."
    return None
