"""Lays out the scores of `rolecast evaluate`, for a person or as JSON."""

from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING

from pydantic_core import to_json

if TYPE_CHECKING:
    from rolecast.evaluation.bootstrap import Estimate, Scores
    from rolecast.evaluation.calibration import CalibrationScore
    from rolecast.evaluation.report import FrenchReport
    from rolecast_gateway.review.samples import SampleReport

MEASURES = ("Precision", "Recall", "F1")


def json_text(value: object) -> str:
    return to_json(value, indent=2).decode()


def figures_text(figures: Mapping[str, float]) -> str:
    width = max(map(len, figures))
    return "\n".join(f"{name:<{width}}  {figure:5.1f}" for name, figure in figures.items())


def table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    cells = [list(map(str, row)) for row in (header, *rows)]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    return "\n".join(
        "  ".join([name.ljust(widths[0]), *map(str.rjust, figures, widths[1:])]).rstrip()
        for name, *figures in cells
    )


def estimates(scores: "Scores") -> tuple["Estimate", ...]:
    return scores.precision, scores.recall, scores.f1


def models_text(models: Mapping[str, str]) -> str:
    return "Models: " + (", ".join(f"{kind} {name}" for kind, name in models.items()) or "none ran")


def french_text(report: "FrenchReport") -> str:
    roles = {"All": report.overall, **report.roles, "Nouns, adjectives": report.nouns}.items()
    scored = ([role, at.counts.reference, at.counts.predicted, *estimates(at)] for role, at in roles if at)
    curve = (
        [f"{at.min_confidence:g}", at.scores.counts.predicted, *estimates(at.scores)] for at in report.curve
    )
    causes = (
        [cause, total, f"{total / max(len(report.errors), 1):.0%}", *kinds.values()]
        for cause, kinds in report.causes.items()
        if (total := sum(kinds.values())) or cause not in ("threshold", "failed")
    )
    blocks = [
        f"Documents: {report.documents:,}, of which {len(report.failed):,} failed and count as missed\n"
        + models_text(report.models),
        table(["Role", "Expected", "Got", *MEASURES], scored),
        table(["Cause", "Errors", "Share", *report.causes["translation"]], causes),
        _calibration("arguments", report.argument_calibration),
        _calibration("frames", report.frame_calibration),
        table(["Min. confidence", "Got", *MEASURES], curve),
    ]
    return "\n\n".join(blocks)


def sample_text(report: "SampleReport") -> str:
    if report.model is None:
        return "  Nobody has finished a text yet."
    rows = [("model", report.model)]
    rows += [(f"model against {name}", score) for name, score in report.model_by_person.items()]
    rows += [(f"agreement of {' and '.join(each.people)}", each.score) for each in report.agreement]
    lines = []
    for name, score in rows:
        bounds = "95% interval {:.1f} to {:.1f}".format(*score.interval) if score.interval else "no interval"
        rest = f"precision {score.precision:.1f}, recall {score.recall:.1f}, texts {score.documents}"
        lines.append(f"  {name}: F1 {score.f1:.1f} ({bounds}), {rest}")
    if not report.agreement:
        lines.append("  Agreement needs two people who have labelled the same texts.")
    return "\n".join(lines)


def _calibration(name: str, found: "CalibrationScore") -> str:
    if found.error is None:
        return f"Expected calibration error, {name}: there are none"
    rows = (
        [f"{at.low:.1f} to {at.high:.1f}", at.labels, f"{at.confidence:.3f}", f"{at.right:.3f}"]
        for at in found.bins
    )
    bins = table(["Confidence", "Labels", "Mean", "Right"], rows)
    return f"Expected calibration error, {name}: {found.error:.3f}\n{bins}"
