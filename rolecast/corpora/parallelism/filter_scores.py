"""Scores the filters against a reference: a frame is right when it has that roleset on that word."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import get_args

import numpy as np
from numpy.typing import NDArray

from rolecast.corpora.parallelism.filters import FilterName, FrameFilter
from rolecast.corpora.parallelism.sense_counts import SenseCounts
from rolecast.evaluation import bootstrap
from rolecast.evaluation.bootstrap import Estimate, Scores
from rolecast.evaluation.counts import Counts
from rolecast.evaluation.roles import pair_frames
from rolecast_core.document import Document
from rolecast_core.offsets import OffsetDocument
from rolecast_formats.bilingual import sentence_pairs

_RESAMPLES = 1000


@dataclass(frozen=True)
class Judged:
    """A projected frame."""

    right: bool
    probability: float
    kept_by: frozenset[str]


@dataclass(frozen=True)
class JudgedDocument:
    frames: tuple[Judged, ...]
    expected: int

    def counts(self, name: str) -> Counts:
        kept = [frame.right for frame in self.frames if name in frame.kept_by]
        return Counts(sum(kept), len(kept), self.expected)


@dataclass(frozen=True)
class FilterScores:
    counted_pairs: int
    models: dict[str, str]
    filters: dict[str, Scores]
    recall_at_best_frame_precision: Estimate
    """Our filter's, at the lowest threshold that gives it that precision."""
    gain: Estimate
    """That recall, less BestFrame's."""
    greatest_gain: Estimate
    """The recall with no filter, less BestFrame's. A filter adds no frame, so none can gain more."""


def score_filters(labelled: Sequence[tuple[OffsetDocument, Document]], counts: SenseCounts) -> FilterScores:
    documents = [judge_document(reference, document, counts) for reference, document in labelled]
    tallies = {
        name: [each.counts(name) for each in documents] for name in ("none", *get_args(FilterName)[::-1])
    }
    recall, gain = recall_at_best_frame_precision(documents)
    return FilterScores(
        counted_pairs=counts.pairs,
        models={kind: name for _, document in labelled for kind, name in document.models.items()},
        filters={name: bootstrap.scores(each) for name, each in tallies.items()},
        recall_at_best_frame_precision=recall,
        gain=gain,
        greatest_gain=bootstrap.difference(tallies["none"], tallies["best-frame"], "recall"),
    )


def judge_document(reference: OffsetDocument, document: Document, counts: SenseCounts) -> JudgedDocument:
    """Frames that no English frame brought are left out, for every filter alike."""
    judged = []
    filters = [FrameFilter(name, counts, counted_itself=False) for name in get_args(FilterName)]
    for sentence, pair in zip(document.sentences, sentence_pairs(document), strict=True):
        matches = pair_frames(reference.frames, sentence.frames)
        right = [got for expected, got in matches if expected and got and expected.roleset == got.roleset]
        by_filter = {each.name: each.judge(pair) for each in filters}
        for at, (frame, ours) in enumerate(zip(sentence.frames, by_filter["occurrence"], strict=True)):
            if ours.probability is not None:
                keepers = (name for name, verdicts in by_filter.items() if verdicts[at].objection is None)
                judged.append(Judged(frame in right, ours.probability, frozenset(("none", *keepers))))
    return JudgedDocument(tuple(judged), len(reference.frames))


def recall_at_best_frame_precision(documents: Sequence[JudgedDocument]) -> tuple[Estimate, Estimate]:
    """With its gain over BestFrame. Each draw of documents finds its own precision and its own threshold."""
    ranked = sorted(
        ((frame, owner) for owner, document in enumerate(documents) for frame in document.frames),
        key=lambda each: -each[0].probability,
    )
    owners = np.array([owner for _, owner in ranked], int)
    right = np.array([frame.right for frame, _ in ranked], bool)
    best = np.array(["best-frame" in frame.kept_by for frame, _ in ranked], bool)
    # No threshold parts two frames that are equally likely.
    cuts = np.diff([*(frame.probability for frame, _ in ranked), -1.0]) < 0
    expected = np.array([document.expected for document in documents])

    def measured(times_drawn: NDArray[np.intp]) -> tuple[float, float]:
        weights, whole = times_drawn[owners], max(times_drawn @ expected, 1)
        found, kept = np.cumsum(weights * right), np.cumsum(weights)
        best_found, best_kept = weights @ (best & right), weights @ best
        most = found[cuts & (found * best_kept >= best_found * kept)].max(initial=0)
        return float(100 * most / whole), float(100 * (most - best_found) / whole)

    size, chance = len(documents), np.random.default_rng(0)
    draws = [
        measured(np.bincount(chance.integers(size, size=size), minlength=size)) for _ in range(_RESAMPLES)
    ]
    recall, gain = map(_estimate, measured(np.ones(size, np.intp)), zip(*draws, strict=True))
    return recall, gain


def _estimate(value: float, draws: Iterable[float]) -> Estimate:
    return Estimate(value, *np.percentile(list(draws), [2.5, 97.5]).tolist())
