"""`make bench`: Rolecast side by side with the published pipeline, SimAlign and the hardware's limit."""

import os
import pkgutil
import time
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from typing import Annotated

import typer

from rolecast_core.document import Frozen
from rolecast_core.errors import RolecastError
from rolecast_core.settings import Settings
from speed.machine import Machine, this_machine
from speed.measurements import Measurements
from speed.report import Row, markdown, rows_of
from speed.texts import Data, Genre, Skipped, read_corpora

PARTS = {
    "baseline": "speed.baseline:measure",
    "projection": "speed.one_process:projection",
    "job": "speed.job:measure",
    "direct": "speed.one_process:direct",
    "latency": "speed.one_process:latency",
    "aligner": "speed.aligners:rolecast",
    "simalign": "speed.aligners:simalign",
    "start_up": "speed.start_up:measure",
    "f1": "speed.f1:default",
    "float32_f1": "speed.f1:float32",
}
"""Named and not imported, so that a part's process holds no other part's libraries."""

_FIRST_RELEASE = "cd84913"


class Run(Frozen):
    machine: Machine
    invented: list[Genre]
    rows: list[Row]
    measurements: Measurements
    seconds: dict[str, float]
    skipped: dict[str, str]
    failed: dict[str, str]


def main(
    parts: Annotated[
        list[str] | None, typer.Argument(help=f"Of {', '.join(PARTS)}.", show_default="all")
    ] = None,
    data: Annotated[
        Path | None, typer.Option(exists=True, file_okay=False, help="Laid out as docs/speed.md says.")
    ] = None,
    revision: Annotated[str, typer.Option(help="The commit to compare start-up with.")] = _FIRST_RELEASE,
    scale: Annotated[float, typer.Option(min=0, help="Multiplies the number of timed texts.")] = 1,
    json: Annotated[Path, typer.Option(dir_okay=False, help="Gets every measurement.")] = Path("bench.json"),
) -> None:
    if unknown := [part for part in parts or () if part not in PARTS]:
        raise typer.BadParameter(f"There is no part {unknown[0]}. The parts are {', '.join(PARTS)}.")
    try:
        corpora = read_corpora(data, scale)
    except RolecastError as error:
        raise typer.BadParameter(str(error), param_hint="--data") from error
    _level_the_field()
    run = _run(parts or list(PARTS), Data(data, corpora, revision))
    print(_text(run))
    json.write_text(run.model_dump_json(indent=1))
    raise typer.Exit(1 if run.failed else 0)


def _level_the_field() -> None:
    """Every part gets the same CPUs, and no help from a GPU or from a stage that is served elsewhere."""
    if threads := Settings().threads:
        os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[:threads])
        os.environ["OMP_NUM_THREADS"] = str(threads)
    for name in [name for name in os.environ if name.startswith("ROLECAST_")]:
        if name.endswith(("_URL", "_KEY", "_SECRET", "_DESTINATIONS")):
            del os.environ[name]
    os.environ |= {
        "ROLECAST_DEVICE": "cpu",
        "HF_HUB_DISABLE_PROGRESS_BARS": "1",
        "TRANSFORMERS_VERBOSITY": "error",
    }


def _run(parts: list[str], data: Data) -> Run:
    machine = this_machine()
    results, seconds, skipped, failed = {}, {}, {}, {}
    for part in dict.fromkeys(parts):
        typer.echo(f"Measuring {part}", err=True)
        began = time.monotonic()
        try:
            with ProcessPoolExecutor(1, get_context("spawn")) as process:
                results[part] = process.submit(_measure, part, data).result()
        except Skipped as reason:
            skipped[part] = str(reason)
        except Exception as error:  # The other parts' minutes must not be lost.
            typer.echo(error.__cause__, err=True)
            failed[part] = repr(error)
        seconds[part] = time.monotonic() - began
    measurements = Measurements.model_validate(results)
    return Run(
        machine=machine,
        invented=[genre for genre, corpus in data.corpora.items() if corpus.is_invented],
        rows=rows_of(measurements),
        measurements=measurements,
        seconds=seconds,
        skipped=skipped,
        failed=failed,
    )


def _measure(part: str, data: Data) -> object:
    return pkgutil.resolve_name(PARTS[part])(data)


def _text(run: Run) -> str:
    notes = [f"Hardware: {run.machine}."]
    if throughput := run.measurements.projection or run.measurements.direct:
        notes += [f"Models: {', '.join(dict.fromkeys(throughput.models.values()))}."]
    if run.invented:
        notes += [f"The {' and '.join(run.invented)} are a few invented texts. Give DATA for real ones."]
    notes += [f"Skipped {part}: {reason}." for part, reason in run.skipped.items()]
    notes += [f"FAILED {part}: {error}" for part, error in run.failed.items()]
    notes += [f"The run took {sum(run.seconds.values()):.0f} s."]
    return "\n".join([markdown(run.rows), "", *(f"- {note}" for note in notes)])


if __name__ == "__main__":
    typer.run(main)
