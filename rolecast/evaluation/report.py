"""All that one labelling run of a French reference shows."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import chain
from typing import get_args

from rolecast.evaluation.bootstrap import Scores, scores
from rolecast.evaluation.calibration import argument_outcomes, calibration, frame_outcomes
from rolecast.evaluation.causes import Cause
from rolecast.evaluation.counts import Counts
from rolecast.evaluation.mistakes import Kind, find_mistakes
from rolecast.evaluation.roles import Comparison, compare
from rolecast_core.document import Document
from rolecast_core.offsets import OffsetDocument
from rolecast_core.trace import Explanation
from rolecast_pipeline.pipeline import sentence_of
from rolecast_pipeline.threshold import without_doubtful

FLOORS = (0.3, 0.5, 0.6, 0.7, 0.8, 0.9, 0.95, 0.99)


@dataclass(frozen=True)
class CurvePoint:
    min_confidence: float
    scores: Scores


class FrenchReport:
    """Its attributes are the fields of `--json`, but for `compared`, which a paired comparison needs."""

    def __init__(self, runs: Iterable[tuple[OffsetDocument, Explanation]], min_confidence: float) -> None:
        self.models: dict[str, str] = {}
        self.failed, self.errors, self.compared, nouns = [], [], list[Comparison](), []
        curve = {floor: list[Counts]() for floor in (min_confidence, *FLOORS) if floor >= min_confidence}
        for reference, explanation in runs:
            ours = explanation.document
            self.models.update(ours.models)
            self.failed += [{"id": reference.id, "error": ours.error}] if ours.error else []
            self.errors += find_mistakes(reference, explanation)
            self.compared.append(compare(reference, ours))
            nouns.append(compare(reference, ours, nouns=True).counts)
            for floor, counts in curve.items():
                counts.append(compare(reference, _at_least(explanation, floor)).counts)
        by_role = [each.by_role for each in self.compared]
        found, roles = Counter((each.cause, each.kind) for each in self.errors), sorted(set().union(*by_role))
        self.documents = len(self.compared)
        self.overall = scores([each.counts for each in self.compared])
        self.rolesets_right = sum((each.rolesets for each in self.compared), Counts()).precision
        self.nouns = scores(nouns) if any(each.reference for each in nouns) else None
        self.roles = {role: scores([each.get(role, Counts()) for each in by_role]) for role in roles}
        self.causes = {why: {kind: found[why, kind] for kind in get_args(Kind)} for why in get_args(Cause)}
        self.argument_calibration = calibration(chain(*map(argument_outcomes, self.compared)))
        self.frame_calibration = calibration(chain(*map(frame_outcomes, self.compared)))
        self.curve = [CurvePoint(floor, scores(counts)) for floor, counts in curve.items()]


def _at_least(explanation: Explanation, floor: float) -> Document:
    """What `--min-confidence` would have given, by the pipeline's own code."""
    ours = explanation.document
    sentences = (sentence_of(without_doubtful(trace, floor), ours.text) for trace in explanation.sentences)
    return ours.model_copy(update={"sentences": tuple(sentences)})
