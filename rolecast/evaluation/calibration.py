"""How near `confidence` is to the chance of being right."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from statistics import fmean
from typing import NamedTuple

from rolecast.evaluation.roles import compare
from rolecast_core.document import Document
from rolecast_core.offsets import OffsetDocument

BINS = 10


class Outcome(NamedTuple):
    confidence: float
    right: bool


@dataclass(frozen=True)
class Bin:
    low: float
    high: float
    labels: int
    confidence: float
    """The mean."""
    right: float
    """The share, from 0 to 1."""


@dataclass(frozen=True)
class Calibration:
    error: float | None
    """The expected calibration error, from 0 to 1. None where there is no label."""
    labels: int
    bins: tuple[Bin, ...]
    """Those that hold a label."""


def argument_outcomes(reference: OffsetDocument, predicted: Document) -> list[Outcome]:
    """For the very arguments that precision counts."""
    return [
        Outcome(argument.confidence, is_right)
        for each in compare(reference, predicted)
        for arguments, is_right in ((each.right, True), (each.spurious, False))
        for argument in arguments
    ]


def frame_outcomes(reference: OffsetDocument, predicted: Document) -> list[Outcome]:
    """A frame is right when the reference has a frame on that word, whatever its roleset."""
    return [
        Outcome(each.got.confidence, each.expected is not None)
        for each in compare(reference, predicted)
        if each.got
    ]


def calibration(outcomes: Iterable[Outcome]) -> Calibration:
    """The gap between mean confidence and the share right, in bins of equal width, weighted by their size."""
    binned = defaultdict(list)
    for outcome in outcomes:
        binned[min(int(outcome.confidence * BINS), BINS - 1)].append(outcome)
    bins = tuple(
        Bin(
            low=at / BINS,
            high=(at + 1) / BINS,
            labels=len(held),
            confidence=fmean(each.confidence for each in held),
            right=fmean(each.right for each in held),
        )
        for at, held in sorted(binned.items())
    )
    labels = sum(each.labels for each in bins)
    gaps = sum(each.labels * abs(each.confidence - each.right) for each in bins)
    return Calibration(gaps / labels if labels else None, labels, bins)
