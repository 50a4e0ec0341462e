"""95% intervals, from drawing whole documents again with replacement. The draws are seeded."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, get_args

import numpy as np
from numpy.typing import NDArray

from rolecast.evaluation.counts import Counts

Measure = Literal["precision", "recall", "f1"]

_RESAMPLES = 1000


@dataclass(frozen=True)
class Estimate:
    value: float
    low: float
    high: float

    def __str__(self) -> str:
        return f"{self.value:.1f} [{self.low:.1f}, {self.high:.1f}]"


@dataclass(frozen=True)
class Scores:
    precision: Estimate
    recall: Estimate
    f1: Estimate
    counts: Counts


def scores(documents: Sequence[Counts]) -> Scores:
    total, draws = sum(documents, Counts()), _resampled(documents)
    return Scores(
        _around(total.precision, _measured(draws, "precision")),
        _around(total.recall, _measured(draws, "recall")),
        _around(total.f1, _measured(draws, "f1")),
        total,
    )


def estimate(documents: Sequence[Counts], measure: Measure = "f1") -> Estimate:
    return _around(getattr(sum(documents, Counts()), measure), _measured(_resampled(documents), measure))


def difference(one: Sequence[Counts], other: Sequence[Counts], measure: Measure = "f1") -> Estimate:
    """One less the other, on the same documents in the same order. Each draw is scored for both."""
    if len(one) != len(other):
        raise ValueError("A paired difference needs the same documents on both sides.")
    value = getattr(sum(one, Counts()), measure) - getattr(sum(other, Counts()), measure)
    return _around(value, _measured(_resampled(one), measure) - _measured(_resampled(other), measure))


def differences(one: Sequence[Counts], other: Sequence[Counts]) -> dict[Measure, Estimate]:
    return {measure: difference(one, other, measure) for measure in get_args(Measure)}


def _resampled(documents: Sequence[Counts]) -> NDArray[np.float64]:
    """Each draw's totals. The draws depend only on the number of documents, which is what pairs them."""
    table = np.array([(each.right, each.predicted, each.reference) for each in documents], float)
    chance, size = np.random.default_rng(0), len(documents)
    times_drawn = (np.bincount(chance.integers(size, size=size), minlength=size) for _ in range(_RESAMPLES))
    return np.array([times @ table.reshape(size, 3) for times in times_drawn])


def _measured(draws: NDArray[np.float64], measure: Measure) -> NDArray[np.float64]:
    """NaN for a draw that has nothing to measure, as happens to a rare role."""
    right, predicted, reference = draws.T
    whole = {"precision": predicted, "recall": reference, "f1": (predicted + reference) / 2}[measure]
    figures: NDArray[np.float64] = 100 * right / np.where(whole > 0, whole, np.nan)
    return figures


def _around(value: float, draws: NDArray[np.float64]) -> Estimate:
    measured = draws[~np.isnan(draws)]
    low, high = np.percentile(measured, [2.5, 97.5]).tolist() if measured.size else (value, value)
    return Estimate(value, low, high)
