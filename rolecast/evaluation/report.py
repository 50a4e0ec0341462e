"""All that one labelling run of a French reference shows."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import get_args

from rolecast.evaluation.bootstrap import Scores, scores
from rolecast.evaluation.calibration import (
    Calibration,
    Outcome,
    argument_outcomes,
    calibration,
    frame_outcomes,
)
from rolecast.evaluation.causes import Cause
from rolecast.evaluation.counts import Counts
from rolecast.evaluation.mistakes import Kind, Mistake, find_mistakes
from rolecast.evaluation.roles import score_document, score_roles, score_rolesets
from rolecast_core.document import Document, Failure
from rolecast_core.offsets import OffsetDocument
from rolecast_core.trace import Explanation
from rolecast_pipeline.pipeline import sentence_of
from rolecast_pipeline.threshold import without_doubtful

FLOORS = (0.3, 0.5, 0.6, 0.7, 0.8, 0.9, 0.95, 0.99)


@dataclass(frozen=True)
class Failed:
    id: str
    error: Failure


@dataclass(frozen=True)
class CurvePoint:
    min_confidence: float
    scores: Scores


@dataclass(frozen=True)
class FrenchReport:
    documents: int
    failed: list[Failed]
    """Their arguments count as missed."""
    models: dict[str, str]
    overall: Scores
    rolesets_right: float
    roles: dict[str, Scores]
    causes: dict[Cause, dict[Kind, int]]
    argument_calibration: Calibration
    frame_calibration: Calibration
    curve: list[CurvePoint]
    errors: list[Mistake]
    by_document: list[Counts] = field(repr=False)
    """For a paired comparison."""


def french_report(
    references: Sequence[OffsetDocument], explanations: Iterable[Explanation], min_confidence: float = 0.0
) -> FrenchReport:
    """`min_confidence` is the one that the explanations were made with, where the curve starts."""
    failed, models, rolesets = [], {}, Counts()
    by_role: list[dict[str, Counts]] = []
    arguments: list[Outcome] = []
    frames: list[Outcome] = []
    errors: list[Mistake] = []
    floors = [min_confidence, *(floor for floor in FLOORS if floor > min_confidence)]
    by_floor = defaultdict(list)
    for reference, explanation in zip(references, explanations, strict=True):
        document = explanation.document
        failed += [Failed(reference.id, document.error)] if document.error else []
        models.update(document.models)
        rolesets += score_rolesets(reference, document)
        by_role.append(score_roles(reference, document))
        arguments += argument_outcomes(reference, document)
        frames += frame_outcomes(reference, document)
        errors += find_mistakes(reference, explanation)
        for floor in floors:
            by_floor[floor].append(score_document(reference, _at_least(explanation, floor)))
    by_document = [sum(roles.values(), Counts()) for roles in by_role]
    kinds = Counter((error.cause, error.kind) for error in errors)
    return FrenchReport(
        documents=len(references),
        failed=failed,
        models=models,
        overall=scores(by_document),
        rolesets_right=rolesets.precision,
        roles={
            role: scores([roles.get(role, Counts()) for roles in by_role])
            for role in sorted(set().union(*by_role))
        },
        causes={cause: {kind: kinds[cause, kind] for kind in get_args(Kind)} for cause in get_args(Cause)},
        argument_calibration=calibration(arguments),
        frame_calibration=calibration(frames),
        curve=[CurvePoint(floor, scores(counts)) for floor, counts in by_floor.items()],
        errors=errors,
        by_document=by_document,
    )


def _at_least(explanation: Explanation, floor: float) -> Document:
    """What `--min-confidence` would have given, by the pipeline's own code."""
    document = explanation.document
    sentences = (
        sentence_of(without_doubtful(trace, floor), document.text) for trace in explanation.sentences
    )
    return document.model_copy(update={"sentences": tuple(sentences)})
