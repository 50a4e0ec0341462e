"""From propositions to stances: who feels what about what, and how firmly that is believed."""

import math
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

from stance_example.lexicon import ACTIONS, ATTITUDES, CERTAIN, MODALS, OBLIGATIONS, REPORTS, SIDES
from stance_example.messages import Filler, Proposition

UNNAMED_SPEAKER = "(the author)"

_OPENING = re.compile(r"^(?:(?:à|aux?|contre|de|des|du|les?|la|une?)\s+|[dl]['’])+", re.IGNORECASE)


@dataclass(frozen=True)
class Stance:
    holder: str
    target: str
    belief: float
    sentiment: float
    document: str
    sentence: str

    @property
    def attitude(self) -> float:
        """Above 0 the holder supports the target, and below 0 opposes it."""
        return self.belief / CERTAIN * self.sentiment


def belief(negated: bool, modals: Iterable[str]) -> float:
    return (-CERTAIN if negated else CERTAIN) * math.prod(MODALS.get(modal, 1) for modal in modals)


def stances(propositions: Iterable[Proposition]) -> Iterator[Stance]:
    """The propositions of a sentence must be next to each other, as they are when delivered."""
    for _, group in groupby(propositions, lambda each: (each.id, each.sentence)):
        sentence = list(group)
        entities = {filler.entity for each in sentence for filler in each.arguments.values()}
        entities |= {UNNAMED_SPEAKER, *(each.speaker for each in sentence)}
        # A governor's holder may be mere words, such as "ils".
        found = [scored for each in sentence if (scored := _score(each)) and scored[0].holder in entities]
        targets = [target for _, target in found]
        # "Je veux supprimer la taxe" opposes the tax. Its support for abolishing it is the same stance.
        yield from (stance for stance, target in found if not _holds_another(target, targets))


def _score(proposition: Proposition) -> tuple[Stance, Filler] | None:
    reading = (
        None if proposition.question else _attitude(proposition) or _side(proposition) or _plan(proposition)
    )
    if reading is None:
        return None
    holder, target, sentiment = reading
    if holder is None or (target.pronoun and not target.entity):
        return None
    strength = belief(proposition.negated, proposition.english_modality)
    if governor := proposition.governor:
        lemma = governor.english_lemma or ""
        strength *= REPORTS.get(lemma) or math.copysign(1, ATTITUDES.get(lemma, 1))
        strength *= -1 if governor.negated else 1
    name = target.entity or _OPENING.sub("", " ".join(target.text.split()))
    return Stance(holder, name, strength, sentiment, proposition.id, proposition.sentence), target


Reading = tuple[str | None, Filler, float]
"""The holder, the target and the sentiment."""


def _attitude(proposition: Proposition) -> Reading | None:
    """As in "Nous soutenons votre projet"."""
    sentiment, roles = ATTITUDES.get(proposition.english_lemma or ""), proposition.arguments
    if sentiment is None or "ARG1" not in roles:
        return None
    return _caller(proposition) or _name(roles.get("ARG0")), roles["ARG1"], sentiment


def _side(proposition: Proposition) -> Reading | None:
    """As in "Je suis contre cette loi"."""
    roles = proposition.arguments
    if proposition.english_lemma != "be" or "ARG2" not in roles or "ARG1" not in roles:
        return None
    for opening, sentiment in SIDES.items():
        if roles["ARG2"].text.lower().startswith(f"{opening} "):
            target = roles["ARG2"].model_copy(
                update={"text": roles["ARG2"].text[len(opening) :], "entity": None}
            )
            return _name(roles["ARG1"]), target, sentiment
    return None


def _plan(proposition: Proposition) -> Reading | None:
    """As in "J'interdirai le glyphosate" and "Il faut protéger les forêts"."""
    sentiment, roles = ACTIONS.get(proposition.english_lemma or ""), proposition.arguments
    if sentiment is None or "ARG1" not in roles:
        return None
    agent, speaker = _name(roles.get("ARG0")), proposition.speaker or UNNAMED_SPEAKER
    # Declining to do something, as in "Je ne construirai pas ma victoire ainsi", takes no side.
    is_undertaken = agent == speaker and not proposition.negated
    return _caller(proposition) or (agent if is_undertaken else None), roles["ARG1"], sentiment


def _caller(proposition: Proposition) -> str | None:
    """Whoever calls for the action, or against it, holds the stance, whoever is to act."""
    if proposition.governor and proposition.governor.english_lemma in ATTITUDES:
        holder = proposition.governor.holder
        return UNNAMED_SPEAKER if holder and _is_first_person(holder) else holder
    if OBLIGATIONS.intersection(proposition.english_modality):
        return proposition.speaker or UNNAMED_SPEAKER
    return None


def _name(filler: Filler | None) -> str | None:
    if filler is None:
        return None
    return filler.entity or (UNNAMED_SPEAKER if _is_first_person(filler.text) else None)


def _is_first_person(text: str) -> bool:
    return text.lower().rstrip("'’") in ("je", "j", "nous")


def _holds_another(target: Filler, targets: Sequence[Filler]) -> bool:
    return any(target.start < other.start and other.end <= target.end for other in targets)
