"""How near `confidence` is to the chance of being right."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from statistics import fmean

from rolecast.evaluation.roles import Comparison

Outcome = tuple[float, bool]
"""A label's confidence, and whether it is right."""


@dataclass(frozen=True)
class Bin:
    low: float
    high: float
    labels: int
    confidence: float
    right: float


@dataclass(frozen=True)
class CalibrationScore:
    error: float | None
    """The expected calibration error, from 0 to 1. None where there is no label."""
    labels: int
    bins: list[Bin]


def argument_outcomes(compared: Comparison) -> list[Outcome]:
    """For the very arguments that precision counts."""
    right = [(each.confidence, True) for each in compared.right]
    return right + [(each.confidence, False) for each in compared.spurious]


def frame_outcomes(compared: Comparison) -> list[Outcome]:
    """A frame is right when the reference has a frame on that word, whatever its roleset."""
    return [(got.confidence, bool(expected)) for expected, got in compared.frames if got]


def calibration(outcomes: Iterable[Outcome]) -> CalibrationScore:
    """The gap between mean confidence and the share right, in ten bins, weighted by their size."""
    binned = defaultdict(list)
    for outcome in outcomes:
        binned[min(int(outcome[0] * 10), 9)].append(outcome)
    bins = [
        Bin(at / 10, (at + 1) / 10, len(held), *map(fmean, zip(*held, strict=True)))
        for at, held in sorted(binned.items())
    ]
    labels = sum(each.labels for each in bins)
    gaps = sum(each.labels * abs(each.confidence - each.right) for each in bins)
    return CalibrationScore(gaps / labels if labels else None, labels, bins)
