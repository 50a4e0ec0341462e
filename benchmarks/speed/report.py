"""From measurements to the table of figures, each beside its target."""

from collections.abc import Iterator, Mapping
from typing import Literal

from rolecast.evaluation.bootstrap import differences
from rolecast.evaluation.counts import Counts
from rolecast_core.document import Frozen, Method
from speed.measurements import BaselinePass, Measurements, Profile, Scores, Throughput, Timing
from speed.texts import Genre


class Row(Frozen):
    name: str
    figures: dict[str, float]
    """By what each was measured on. Empty if a part that it needs did not run."""
    form: str
    bound: Literal["at least", "at most"] | None = None
    target: float | None = None
    reached: bool | None = None
    remark: str = ""


def rows_of(measured: Measurements) -> list[Row]:
    return [*_targets(measured), *(row for row in _details(measured) if row.figures)]


def markdown(rows: list[Row]) -> str:
    lines = ["| What, on distinct texts, with no cache | Measured | Target | Reached |", "|---|---|---|---|"]
    for row in rows:
        figures = ", ".join(f"{on} {row.form.format(figure)}".strip() for on, figure in row.figures.items())
        remark = f" ({row.remark})" if row.remark else ""
        target = f"{row.bound} {row.form.format(row.target)}" if row.bound else ""
        reached = {True: "yes", False: "**no**", None: ""}[row.reached]
        lines.append(f"| {row.name} | {figures or 'not measured'}{remark} | {target} | {reached} |")
    return "\n".join(lines)


def _goal(
    name: str, figures: Mapping[str, float], form: str, bound: Literal["at least", "at most"], target: float
) -> Row:
    """It is reached only where every figure reaches it."""
    held = [figure >= target if bound == "at least" else figure <= target for figure in figures.values()]
    reached = all(held) if held else None
    return Row(name=name, figures=dict(figures), form=form, bound=bound, target=target, reached=reached)


def _targets(measured: Measurements) -> Iterator[Row]:
    baseline, direct, start_up = measured.baseline, measured.direct, measured.start_up
    projected = measured.projection.passes if measured.projection else {}
    rate = {"": projected["tweets"].rate} if projected else {}
    yield _goal("Tweets a second, by `projection`", rate, "{:.1f}", "at least", 12)
    yield _goal("`projection` against the baseline", _faster(projected, baseline), "{:.1f}×", "at least", 5)
    faster = _faster(direct.passes if direct else None, baseline)
    yield _goal("`direct` against the baseline", faster, "{:.1f}×", "at least", 40)
    yield _against_simalign(measured)
    yield _against_limit(measured)
    faster = _faster(measured.job.timings if measured.job else None, projected)
    yield _goal("A job through HTTP stages and RQ, against one process", faster, "{:.0%}", "at least", 0.8)
    slower = _faster(baseline, measured.latency)
    yield _goal("One text's latency, against the baseline's", slower, "{:.2f}×", "at most", 1 / 3)
    share = {"": min(start_up.seconds) / min(start_up.earlier_seconds)} if start_up else {}
    earlier = f"commit {start_up.revision}" if start_up else "an earlier commit"
    yield _goal(f"Start-up to the first label, against {earlier}", share, "{:.2f}×", "at most", 0.5)
    peak = {"": measured.projection.peak_gigabytes} if measured.projection else {}
    yield _goal("Peak memory, by `projection`", peak, "{:.2f} GB", "at most", 2.5)
    methods: dict[Method, Throughput | None] = {"projection": measured.projection, "direct": direct}
    for method in methods:
        yield _f1_lost(method, measured.f1, measured.float32_f1)
    for method, throughput in methods.items():
        profiles = throughput.profiles if throughput else {}
        outside: dict[str, float] = {
            genre: 1 - each.model_seconds / each.seconds for genre, each in profiles.items()
        }
        yield _goal(f"Time outside the models, by `{method}`", outside, "{:.0%}", "at most", 0.1)


def _faster(one: Mapping[Genre, Timing] | None, other: Mapping[Genre, Timing] | None) -> dict[str, float]:
    return {genre: one[genre].times_as_fast_as(other[genre]) for genre in one} if one and other else {}


def _against_simalign(measured: Measurements) -> Row:
    ours, theirs = measured.aligner, measured.simalign
    faster = {"": ours.times_as_fast_as(theirs)} if ours and theirs else {}
    row = _goal("The aligner against SimAlign, at no worse an error rate", faster, "{:.1f}×", "at least", 3)
    if not (ours and theirs):
        return row
    remark = f"error rate {ours.error_rate:.1f}% against {theirs.error_rate:.1f}%"
    return row.model_copy(
        update={"reached": row.reached and ours.error_rate <= theirs.error_rate, "remark": remark}
    )


def _against_limit(measured: Measurements) -> Row:
    shares: dict[str, float] = {}
    remark = ""
    if direct := measured.direct:
        best = direct.limit.operations_per_second
        shares = {
            genre: direct.limit.operations[genre] / best / each.seconds
            for genre, each in direct.passes.items()
        }
        remark = f"{best / 1e9:.0f} billion {direct.limit.precision} operations a second"
    return _goal("`direct` against the limit", shares, "{:.0%}", "at least", 0.6).model_copy(
        update={"remark": remark}
    )


def _f1_lost(method: Method, default: Scores | None, plain: Scores | None) -> Row:
    def counts(side: Scores, genre: Genre) -> list[Counts]:
        return [Counts(*each) for each in side[method][genre]]

    lost = (
        {genre: differences(counts(plain, genre), counts(default, genre))["f1"] for genre in default[method]}
        if default and plain
        else {}
    )
    row = _goal(
        f"F1 lost against float32, by `{method}`",
        {genre: each.value for genre, each in lost.items()},
        "{:.2f}",
        "at most",
        0.5,
    )
    intervals = " and ".join(f"[{each.low:.1f}, {each.high:.1f}]" for each in lost.values())
    return row.model_copy(update={"remark": intervals and f"95% intervals {intervals}"})


def _details(measured: Measurements) -> Iterator[Row]:
    """The figures behind the ratios, and those that size a deployment."""
    projection, direct, job, start_up = measured.projection, measured.direct, measured.job, measured.start_up
    timed: dict[str, Mapping[Genre, Timing]] = {
        "by `projection`": projection.passes if projection else {},
        "by `direct`": direct.passes if direct else {},
        "by the baseline": measured.baseline or {},
        "in a job": job.timings if job else {},
    }
    for way, timings in timed.items():
        rates: dict[str, float] = {genre: each.rate for genre, each in timings.items()}
        counts = " and ".join(str(each.texts) for each in timings.values())
        yield Row(name=f"Texts a second, {way}", figures=rates, form="{:.2f}", remark=f"{counts} texts")
    waits: dict[str, float] = {genre: 1 / each.rate for genre, each in (measured.latency or {}).items()}
    yield Row(name="One text's latency", figures=waits, form="{:.2f} s")
    aligners = {"Rolecast": measured.aligner, "SimAlign": measured.simalign}
    yield Row(
        name="Pairs aligned a second",
        figures={name: each.rate for name, each in aligners.items() if each},
        form="{:.1f}",
    )
    if start_up:
        seconds = {"now": min(start_up.seconds), start_up.revision: min(start_up.earlier_seconds)}
        yield Row(name="Start-up to the first label", figures=seconds, form="{:.1f} s")
    staged: dict[str, Mapping[Genre, Profile | BaselinePass]] = {
        "by `projection`": projection.profiles if projection else {},
        "by `direct`": direct.profiles if direct else {},
        "by the baseline": measured.baseline or {},
    }
    for way, profiles in staged.items():
        for genre, each in profiles.items():
            shares = {stage: seconds / each.seconds for stage, seconds in each.stage_seconds.items()}
            yield Row(name=f"Each stage's share, {way}, on {genre}", figures=shares, form="{:.0%}")
    if direct:
        yield Row(name="Peak memory, by `direct`", figures={"": direct.peak_gigabytes}, form="{:.2f} GB")
    if job:
        yield Row(name="Peak memory of each service, in a job", figures=job.peak_gigabytes, form="{:.2f} GB")
        yield Row(
            name="A job's disk, for each tweet", figures={"": job.bytes_per_tweet / 1000}, form="{:.1f} kB"
        )
