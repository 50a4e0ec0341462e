"""All that one labelling run of a French reference shows."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import get_args

from rolecast.evaluation.bootstrap import Scores, scores
from rolecast.evaluation.calibration import Calibration, argument_outcomes, calibration, frame_outcomes
from rolecast.evaluation.causes import Cause
from rolecast.evaluation.counts import Counts
from rolecast.evaluation.mistakes import Kind, Mistake, find_mistakes
from rolecast.evaluation.roles import score_document, score_roles, score_rolesets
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


@dataclass(frozen=True)
class FrenchReport:
    documents: int
    failed: list[dict[str, object]]
    """Their arguments count as missed."""
    models: dict[str, str]
    overall: Scores
    rolesets_right: float
    nouns: Scores | None
    """With adjectives. None where the reference has no such frame."""
    noun_rolesets_right: float | None
    roles: dict[str, Scores]
    causes: dict[Cause, dict[Kind, int]]
    argument_calibration: Calibration
    frame_calibration: Calibration
    curve: list[CurvePoint]
    errors: list[Mistake]
    by_document: list[tuple[Counts, Counts]]
    """Roles and rolesets, for a paired comparison."""


def french_report(
    references: Sequence[OffsetDocument], explanations: Iterable[Explanation], min_confidence: float = 0.0
) -> FrenchReport:
    """`min_confidence` is the one that the explanations were made with, where the curve starts."""
    failed: list[dict[str, object]] = []
    models, by_document, by_role, nouns, arguments, frames, errors = {}, [], [], [], [], [], []
    noun_rolesets = Counts()
    curve = {floor: list[Counts]() for floor in (min_confidence, *FLOORS) if floor >= min_confidence}
    for reference, explanation in zip(references, explanations, strict=True):
        document = explanation.document
        failed += [{"id": reference.id, "error": document.error}] if document.error else []
        models.update(document.models)
        by_document.append((score_document(reference, document), score_rolesets(reference, document)))
        by_role.append(score_roles(reference, document))
        nouns.append(score_document(reference, document, nouns=True))
        noun_rolesets += score_rolesets(reference, document, nouns=True)
        arguments += argument_outcomes(reference, document)
        frames += frame_outcomes(reference, document)
        errors += find_mistakes(reference, explanation)
        for floor, counts in curve.items():
            counts.append(score_document(reference, _at_least(explanation, floor)))
    kinds, roles = Counter((error.cause, error.kind) for error in errors), sorted(set().union(*by_role))
    return FrenchReport(
        documents=len(references),
        failed=failed,
        models=models,
        overall=scores([each for each, _ in by_document]),
        rolesets_right=sum((each for _, each in by_document), Counts()).precision,
        nouns=scores(nouns) if any(each.reference for each in nouns) else None,
        noun_rolesets_right=noun_rolesets.precision if noun_rolesets.predicted else None,
        roles={role: scores([each.get(role, Counts()) for each in by_role]) for role in roles},
        causes={cause: {kind: kinds[cause, kind] for kind in get_args(Kind)} for cause in get_args(Cause)},
        argument_calibration=calibration(arguments),
        frame_calibration=calibration(frames),
        curve=[CurvePoint(floor, scores(counts)) for floor, counts in curve.items()],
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
