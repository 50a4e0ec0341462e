"""95% intervals, from drawing whole documents again with replacement. The draws are seeded."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal, get_args

import numpy as np
from numpy.typing import ArrayLike, NDArray

from rolecast.evaluation.counts import Counts

Measure = Literal["precision", "recall", "f1"]


@dataclass(frozen=True)
class Estimate:
    value: float
    low: float
    high: float

    @classmethod
    def around(cls, value: float, drawn: ArrayLike) -> "Estimate":
        measured = np.extract(~np.isnan(drawn), drawn)
        return cls(value, *(np.percentile(measured, [2.5, 97.5]).tolist() if measured.size else [value] * 2))

    def __str__(self) -> str:
        return f"{self.value:.1f} [{self.low:.1f}, {self.high:.1f}]"


@dataclass(frozen=True)
class Scores:
    precision: Estimate
    recall: Estimate
    f1: Estimate
    counts: Counts

    def figures(self, prefix: str = "") -> dict[str, float]:
        values = {"Precision": self.precision.value, "Recall": self.recall.value, "F1": self.f1.value}
        values |= {"F1, 95% low": self.f1.low, "F1, 95% high": self.f1.high}
        return {prefix + name: value for name, value in values.items()}


def scores(documents: Sequence[Counts]) -> Scores:
    total, drawn = sum(documents, Counts()), _drawn(documents)
    precision, recall, f1 = (Estimate.around(getattr(total, name), each) for name, each in drawn.items())
    return Scores(precision, recall, f1, total)


def differences(one: Sequence[Counts], other: Sequence[Counts]) -> dict[Measure, Estimate]:
    """One less the other, on the same documents in the same order. Each draw is scored for both."""
    if len(one) != len(other):
        raise ValueError("A paired difference needs the same documents on both sides.")
    ours, theirs, drawn, rival = sum(one, Counts()), sum(other, Counts()), _drawn(one), _drawn(other)
    return {
        name: Estimate.around(getattr(ours, name) - getattr(theirs, name), drawn[name] - rival[name])
        for name in drawn
    }


def draws(size: int) -> Iterator[NDArray[np.intp]]:
    """How often each document is drawn. It depends only on their number, which is what pairs two runs."""
    chance = np.random.default_rng(0)
    return (np.bincount(chance.integers(size, size=size), minlength=size) for _ in range(1000))


def _drawn(documents: Sequence[Counts]) -> dict[Measure, NDArray[np.float64]]:
    """NaN for a draw that has nothing to measure, as happens to a rare role."""
    rows = [(each.right, each.predicted, each.reference) for each in documents]
    table = np.array(rows, float).reshape(-1, 3)
    right, predicted, reference = np.array([times @ table for times in draws(len(documents))]).T
    wholes = zip(get_args(Measure), (predicted, reference, (predicted + reference) / 2), strict=True)
    return {name: 100 * right / np.where(whole > 0, whole, np.nan) for name, whole in wholes}
