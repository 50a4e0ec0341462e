"""The findings of a study, as `rolecast parallelism --json` gives them. Figures are in percent."""

from collections.abc import Mapping
from dataclasses import dataclass

from rolecast.corpora.parallelism.shifts import ShiftKind
from rolecast.corpora.parallelism.study import Example, Grouping, Row, Study
from rolecast.evaluation.counts import Counts

_SHOWN_INSTEAD = 3


@dataclass(frozen=True)
class Kept:
    english: int
    french: int
    kept: int
    precision: float | None
    """Of the English ones, the share that the French has too. None when there are none."""
    recall: float | None
    """Of the French ones, the share that the English has too."""


@dataclass(frozen=True)
class Figures:
    frames: Kept
    paired: int
    roles: Kept
    instead: dict[str, int]


@dataclass(frozen=True)
class Shifts:
    count: int
    examples: list[Example]


@dataclass(frozen=True)
class Report:
    pairs: int
    machine_translated: int
    left_out: int
    """Lines that lack a side."""
    models: dict[str, str]
    overall: dict[str, Figures]
    literal: int
    """The linked frames that show no shift."""
    shifts: dict[ShiftKind, Shifts]
    by_role: dict[str, Kept]
    by: dict[Grouping, dict[str, Figures]]
    """The most frequent first."""


def report_of(study: Study, left_out: int, models: Mapping[str, str]) -> Report:
    def by_frequency(rows: Mapping[str, Row]) -> list[str]:
        return sorted(
            rows, key=lambda name: (-rows[name].frames.predicted - rows[name].frames.reference, name)
        )

    return Report(
        pairs=study.pairs,
        machine_translated=study.machine_translated,
        left_out=left_out,
        models=dict(models),
        overall={"roleset": _figures(study.by_roleset), "framenet_frame": _figures(study.by_framenet)},
        literal=study.by_roleset.paired - study.shifts.total(),
        shifts={kind: Shifts(study.shifts[kind], examples) for kind, examples in study.examples.items()},
        by_role={role: _kept(study.roles[role]) for role in sorted(study.roles)},
        by={
            grouping: {name: _figures(rows[name]) for name in by_frequency(rows)}
            for grouping, rows in study.groups.items()
        },
    )


def _figures(row: Row) -> Figures:
    return Figures(
        _kept(row.frames), row.paired, _kept(row.roles), dict(row.instead.most_common(_SHOWN_INSTEAD))
    )


def _kept(counts: Counts) -> Kept:
    precision = round(counts.precision, 1) if counts.predicted else None
    recall = round(counts.recall, 1) if counts.reference else None
    return Kept(counts.predicted, counts.reference, counts.right, precision, recall)
