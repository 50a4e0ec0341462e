"""Scores as counts that add."""

import random
from collections.abc import Sequence, Set
from dataclasses import dataclass

_RESAMPLES = 1000


def percent(part: float, whole: float) -> float:
    return 100 * part / whole if whole else 0.0


@dataclass(frozen=True)
class Counts:
    right: int = 0
    predicted: int = 0
    reference: int = 0

    @classmethod
    def of(cls, reference: Set[object], predicted: Set[object]) -> "Counts":
        return cls(len(reference & predicted), len(predicted), len(reference))

    def __add__(self, other: "Counts") -> "Counts":
        return Counts(
            self.right + other.right, self.predicted + other.predicted, self.reference + other.reference
        )

    @property
    def precision(self) -> float:
        return percent(self.right, self.predicted)

    @property
    def recall(self) -> float:
        return percent(self.right, self.reference)

    @property
    def f1(self) -> float:
        return percent(2 * self.right, self.predicted + self.reference)


def f1_interval(documents: Sequence[Counts]) -> tuple[float, float]:
    """A 95% bootstrap interval, from resampling whole documents."""
    chance = random.Random(0)
    scores = sorted(sum(chance.choices(documents, k=len(documents)), Counts()).f1 for _ in range(_RESAMPLES))
    return scores[_RESAMPLES // 40], scores[-1 - _RESAMPLES // 40]
