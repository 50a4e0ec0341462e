"""Lays out a study of parallelism for a person."""

from collections.abc import Iterator, Mapping
from itertools import islice

from rolecast.cli.evaluate_text import models_text, table
from rolecast.corpora.parallelism.shifts import ShiftKind
from rolecast.corpora.parallelism.study import Evoked, Grouping, Kept, Parallelism, Study
from rolecast.evaluation.counts import percent

_GROUPINGS: dict[Grouping, str] = {
    "french_lemma": "French lemma",
    "english_lemma": "English lemma",
    "roleset": "Roleset",
    "framenet_frame": "FrameNet frame",
}
_SHIFTS: dict[ShiftKind, str] = {
    "grammatical": "Grammatical: the same roleset, with another voice, word class or word order",
    "mild-modification": "Mild modification: another roleset, but a near-synonym",
    "serious-modification": "Serious modification: a cause gained or lost, or a verb chosen for its argument",
    "mutation": "Mutation: another meaning altogether",
}
_KEPT = ("English", "French", "Kept", "Precision", "Recall")


def report_text(report: Study, top: int) -> str:
    by_roleset, by_framenet = report.overall["roleset"], report.overall["framenet_frame"]
    overall = {
        "Frames, by roleset": by_roleset.frames,
        "Numbered roles of those kept": by_roleset.roles,
        "Frames, by FrameNet frame": by_framenet.frames,
        "Frame elements of those kept": by_framenet.roles,
    }
    parts = [
        f"Pairs: {report.pairs:,}, of which {report.machine_translated:,} were translated by machine. "
        f"Lines left out for lack of a side: {report.left_out:,}.\n{models_text(report.models)}",
        _kept_table("", overall),
        "Precision is the percentage of the English that the French keeps, and recall the other way round.\n"
        "Both sides are model-labelled: a wrong label or link looks like a shift, and lowers both figures.",
        _outcomes(report),
        *(_grouped(title, report.by[grouping], top) for grouping, title in _GROUPINGS.items()),
        _kept_table("Role", report.by_role),
        *_examples(report),
    ]
    return "\n\n".join(parts) + "\n"


def _outcomes(report: Study) -> str:
    overall = report.overall["roleset"]
    counts = {
        "no shift": report.literal,
        **{kind.replace("-", " "): shifts.count for kind, shifts in report.shifts.items()},
        "no French predicate": overall.frames.english - overall.paired,
    }
    rows = ([name, f"{n:,}", f"{percent(n, overall.frames.english):.1f}"] for name, n in counts.items())
    return table(["What became of an English frame", "Frames", "Percent"], rows)


def _kept_table(title: str, rows: Mapping[str, Kept]) -> str:
    return table([title, *_KEPT], ([name, *_cells(kept)] for name, kept in rows.items()))


def _grouped(title: str, rows: Mapping[str, Parallelism], top: int) -> str:
    shown = dict(islice(rows.items(), top))
    header = [f"{title} ({len(shown):,} of {len(rows):,})", *_KEPT, "Roles P", "Roles R"]
    lines = table(header, ([name, *_cells(at.frames), *_cells(at.roles)[-2:]] for name, at in shown.items()))
    instead = ["Instead", *(", ".join(row.commonest(row.instead)) for row in shown.values())]
    return "\n".join(map(str.rstrip, map("{}  {}".format, lines.split("\n"), instead)))


def _cells(kept: Kept) -> list[str]:
    shares = ("-" if share is None else f"{share:.1f}" for share in (kept.precision, kept.recall))
    return [f"{kept.english:,}", f"{kept.french:,}", f"{kept.kept:,}", *shares]


def _examples(report: Study) -> Iterator[str]:
    for kind, shifts in report.shifts.items():
        lines = [f"{_SHIFTS[kind]} ({shifts.count:,})"]
        for example in shifts.examples:
            lines.append(f"  {_named(example.english)} / {_named(example.french)}. {example.reason}")
            lines += [f"    {_one_line(side.text)}" for side in (example.english, example.french)]
        yield "\n".join(lines)


def _named(evoked: Evoked) -> str:
    return f"{_one_line(evoked.predicate)} ({evoked.roleset})"


def _one_line(text: str) -> str:
    return " ".join("".join(each if each.isprintable() else " " for each in text).split())
