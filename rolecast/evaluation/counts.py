"""Scores as counts that add."""

from collections import defaultdict
from collections.abc import Iterable, Set
from dataclasses import dataclass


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

    @classmethod
    def share(cls, *outcomes: bool) -> "Counts":
        """Its precision, recall and F1 are all the share that is right."""
        return cls(sum(outcomes), len(outcomes), len(outcomes))

    def __add__(self, other: "Counts") -> "Counts":
        return Counts(
            self.right + other.right, self.predicted + other.predicted, self.reference + other.reference
        )

    @property
    def outcomes(self) -> tuple[int, int, int]:
        """The true positives, the false positives and the false negatives."""
        return self.right, self.predicted - self.right, self.reference - self.right

    @property
    def precision(self) -> float:
        return percent(self.right, self.predicted)

    @property
    def recall(self) -> float:
        return percent(self.right, self.reference)

    @property
    def f1(self) -> float:
        return percent(2 * self.right, self.predicted + self.reference)


def summed(counts: Iterable[tuple[str, Counts]]) -> dict[str, Counts]:
    """By name, in the order in which the names first come."""
    sums: dict[str, Counts] = defaultdict(Counts)
    for name, each in counts:
        sums[name] += each
    return dict(sums)
