"""Our filter's judgement of one occurrence. It never asks the French labeller."""

from collections import Counter
from math import exp, log
from typing import NamedTuple

from rolecast.parallelism.arrivals import Arrival
from rolecast.parallelism.sense_counts import SenseCounts
from rolecast_core.formats.bilingual import SentencePair


class Clue(NamedTuple):
    weight: float
    doubt: str
    """Why the frame was dropped, when this clue weighed most against it."""


CLUES = {
    "rival": Clue(1.0, "other rolesets are more usual for the lemma"),
    "link": Clue(3.0, "the link between the predicates is weak"),
}
BIAS = 1.0


def evidence(arrival: Arrival, pair: SentencePair, counts: SenseCounts, own: SenseCounts) -> dict[str, float]:
    seen = counts.chosen.get(arrival.lemma, Counter()) - own.chosen.get(arrival.lemma, Counter())
    votes = seen.pop(arrival.roleset, 0)
    return {"rival": log((votes + 1) / (max(seen.values(), default=0) + 1)), "link": arrival.score - 1}


def probability(clues: dict[str, float]) -> float:
    return 1 / (1 + exp(-BIAS - sum(CLUES[name].weight * value for name, value in clues.items())))


def chief_doubt(clues: dict[str, float]) -> str:
    return CLUES[min(clues, key=lambda name: CLUES[name].weight * clues[name])].doubt
