"""From propositions to stances: who feels what about what, and how firmly that is believed."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

from stance_example.lexicon import ACTIONS, ATTITUDES, BELIEFS, CERTAIN, SIDES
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


def stances(propositions: Iterable[Proposition]) -> Iterator[Stance]:
    """The propositions of a sentence must be next to each other, as they are when delivered."""
    for _, group in groupby(propositions, lambda each: (each.id, each.sentence)):
        sentence = list(group)
        entities = {filler.entity for each in sentence for filler in each.arguments.values()}
        entities |= {UNNAMED_SPEAKER, *(each.speaker for each in sentence)}
        # A holder may be mere words, such as "ils".
        found = [scored for each in sentence if (scored := _score(each)) and scored[0].holder in entities]
        targets = [target for _, target in found]
        # "Je veux supprimer la taxe" opposes the tax. Its support for abolishing it is the same stance.
        yield from (stance for stance, target in found if not _holds_another(target, targets))


def _score(proposition: Proposition) -> tuple[Stance, Filler] | None:
    if proposition.status not in BELIEFS:
        return None
    holder, target, sentiment = _feeling(proposition) or (None, None, 0)
    if holder is None or target is None or (target.pronoun and not target.entity):
        return None
    belief = BELIEFS[proposition.status] * (1 if proposition.polarity == "positive" else -1)
    name = target.entity or _OPENING.sub("", " ".join(target.text.split()))
    return Stance(holder, name, belief, sentiment, proposition.id, proposition.sentence), target


def _feeling(proposition: Proposition) -> tuple[str | None, Filler, float] | None:
    """Who feels it, about what, and the sentiment."""
    lemma, roles = proposition.english_lemma or "", proposition.arguments
    is_own = not (proposition.speaker or proposition.quoted)
    holder = proposition.holder or (UNNAMED_SPEAKER if is_own else None)
    doer = roles.get(proposition.actor_role or "")
    is_speaker = doer and is_own and doer.text.lower().rstrip("'’") in ("je", "j", "nous")
    actor = UNNAMED_SPEAKER if is_speaker else doer.entity if doer else None
    # Whoever calls for an act, or against it, holds the stance, whoever is to act.
    caller = holder if proposition.status == "wanted" else None
    if lemma in ATTITUDES and "ARG1" in roles:
        return caller or actor, roles["ARG1"], ATTITUDES[lemma]
    if lemma in ACTIONS and "ARG1" in roles:
        # Declining to do something, as in "Je ne construirai pas ma victoire ainsi", takes no side.
        is_undertaken = actor == holder and proposition.polarity == "positive"
        return caller or (actor if is_undertaken else None), roles["ARG1"], ACTIONS[lemma]
    for opening, sentiment in SIDES.items() if lemma == "be" and "ARG2" in roles else ():
        if (side := roles["ARG2"]).text.lower().startswith(f"{opening} "):
            return (
                actor,
                side.model_copy(update={"text": side.text[len(opening) :], "entity": None}),
                sentiment,
            )
    return None


def _holds_another(target: Filler, targets: Sequence[Filler]) -> bool:
    return any(target.start < other.start and other.end <= target.end for other in targets)
