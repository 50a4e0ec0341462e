"""Scores the filters against a reference's verbs: a frame is right when it has that roleset on that word."""

from collections.abc import Sequence
from typing import NamedTuple, get_args

import numpy as np
from numpy.typing import NDArray

from rolecast.corpora.parallelism.filters import FilterName, FrameFilter
from rolecast.corpora.parallelism.sense_counts import SenseCounts
from rolecast.evaluation.bootstrap import Estimate, Scores, differences, draws, scores
from rolecast.evaluation.counts import Counts
from rolecast.evaluation.roles import compare
from rolecast_core.document import Document
from rolecast_core.offsets import OffsetDocument, offset_frame
from rolecast_formats.bilingual import sentence_pairs


class Judged(NamedTuple):
    """A projected frame."""

    right: bool
    probability: float
    kept_by: frozenset[str]


class JudgedDocument(NamedTuple):
    frames: Sequence[Judged]
    expected: int

    def counts(self, name: str) -> Counts:
        kept = [frame.right for frame in self.frames if name in frame.kept_by]
        return Counts(sum(kept), len(kept), self.expected)


def score_filters(documents: Sequence[JudgedDocument]) -> tuple[dict[str, Scores], dict[str, Estimate]]:
    """Each filter's scores, and what ours gains over BestFrame. None can gain more than no filter does."""
    tallies = {
        name: [each.counts(name) for each in documents] for name in ("none", *get_args(FilterName)[::-1])
    }
    recall, gain = recall_at_best_frame_precision(documents)
    most = differences(tallies["none"], tallies["best-frame"])["recall"]
    gains = {"recall_at_best_frame_precision": recall, "gain": gain, "greatest_gain": most}
    return {name: scores(each) for name, each in tallies.items()}, gains


def judge_document(reference: OffsetDocument, document: Document, counts: SenseCounts) -> JudgedDocument:
    """Frames that no English frame brought are left out, for every filter alike."""
    judged, scored = [], {got: wanted for wanted, got in compare(reference, document).frames}
    for sentence, pair in zip(document.sentences, sentence_pairs(document), strict=True):
        verdicts = {name: FrameFilter(name, counts, False).judge(pair) for name in get_args(FilterName)}
        for at, frame in enumerate(map(offset_frame, sentence.frames)):
            probability, wanted = verdicts["occurrence"][at].probability, scored.get(frame)
            if probability is not None and frame in scored:
                keepers = {name for name, each in verdicts.items() if each[at].objection is None}
                is_right = wanted is not None and wanted.roleset == frame.roleset
                judged.append(Judged(is_right, probability, frozenset({"none", *keepers})))
    return JudgedDocument(judged, len(reference.frames))


def recall_at_best_frame_precision(documents: Sequence[JudgedDocument]) -> tuple[Estimate, Estimate]:
    """With its gain over BestFrame. Each draw of documents finds its own precision and its own threshold."""
    frames = ((frame, owner) for owner, document in enumerate(documents) for frame in document.frames)
    ranked = sorted(frames, key=lambda each: -each[0].probability)
    table = [(owner, frame.right, "best-frame" in frame.kept_by) for frame, owner in ranked]
    owners, right, best = np.array(table, int).reshape(-1, 3).T
    # No threshold parts two frames that are equally likely.
    cuts = np.diff([*(frame.probability for frame, _ in ranked), -1.0]) < 0
    expected = np.array([document.expected for document in documents])

    def measured(times_drawn: NDArray[np.intp]) -> tuple[float, float]:
        weights, whole = times_drawn[owners], max(times_drawn @ expected, 1)
        found, kept = np.cumsum(weights * right), np.cumsum(weights)
        best_found, best_kept = weights @ (best & right), weights @ best
        most = found[cuts & (found * best_kept >= best_found * kept)].max(initial=0)
        return float(100 * most / whole), float(100 * (most - best_found) / whole)

    drawn = zip(*map(measured, draws(len(documents))), strict=True)
    recall, gain = map(Estimate.around, measured(np.ones(len(documents), np.intp)), drawn)
    return recall, gain
