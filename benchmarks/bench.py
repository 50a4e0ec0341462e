"""`make bench`: Rolecast side by side with spaCy, its own release 0.2.0 and this CPU's limit. Linux only."""

import os
import subprocess
import sys
import tempfile
import time
import traceback
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from speed import accuracy, throughput, ways_in
from speed.texts import Data, Row, Skipped

_CPU = Path("/proc/cpuinfo")
PARTS: dict[str, Callable[[Data], Iterator[Row]]] = {
    "fast": throughput.against_spacy,
    "syntax": accuracy.against_spacy,
    "roles": accuracy.against_direct,
    "start": ways_in.start,
    "release": throughput.against_release,
    "jobs": ways_in.jobs,
    "ways": ways_in.every_way,
}
SCRIPTS = ("worker_scaling", "job_size", "many_clients", "first_page", "claims_scale", "reading")


def _script(name: str, _: Data) -> Iterator[Row]:
    subprocess.run([sys.executable, Path(__file__).with_name(f"{name}.py")], check=True)
    return iter(())


_EVERY = PARTS | {"scaling": throughput.scaling, "formats": ways_in.formats}
_EVERY |= {name: partial(_script, name) for name in SCRIPTS}


def main(
    parts: Annotated[
        list[str] | None, typer.Argument(help=f"Of {', '.join(_EVERY)}.", show_default=", ".join(PARTS))
    ] = None,
    data: Annotated[
        Path | None, typer.Option(exists=True, file_okay=False, help="Laid out as docs/speed.md says.")
    ] = None,
    scale: Annotated[float, typer.Option(min=0, help="Multiplies the number of timed texts.")] = 1,
) -> None:
    if unknown := [part for part in parts or () if part not in _EVERY]:
        raise typer.BadParameter(f"There is no part {unknown[0]}. The parts are {', '.join(_EVERY)}.")
    _level_the_field()
    cpu = {name.strip(): value for name, _, value in (x.partition(":") for x in _CPU.read_text().split("\n"))}
    flags = [each for each in cpu.get("flags", "").split() if each == "avx2" or "vnni" in each]
    print(f"{throughput.cpus()} CPUs:{cpu.get('model name', '')} {flags}; load {os.getloadavg()[0]:.1f}\n")
    print("| What | Measured | Target | Reached |\n|---|---|---|---|", flush=True)
    notes = []
    with tempfile.TemporaryDirectory() as scratch:
        texts = Data(data, Path(scratch), scale)
        for part in parts or PARTS:
            began, outcome = time.monotonic(), ""
            try:
                for row in _EVERY[part](texts):
                    print(row, flush=True)
            except Skipped as reason:
                outcome = f", skipped: {reason}"
            except Exception as error:  # The other parts' minutes must not be lost.
                traceback.print_exc()
                outcome = f", FAILED: {error!r}"
            notes.append(f"- {part}: {time.monotonic() - began:.0f} s{outcome}")
    notes += [f"- The {genre} are a few invented texts. Give DATA for real ones." for genre in texts.invented]
    print("", *notes, sep="\n")
    raise typer.Exit(any("FAILED" in note for note in notes))


def _level_the_field() -> None:
    """Everything gets the same CPUs, compiled modules, and no help from a GPU or from a stage elsewhere."""
    if threads := os.environ.get("ROLECAST_THREADS"):
        os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[: int(threads)])
    for name in list(os.environ):
        if name.startswith("ROLECAST_") and name.endswith(("_URL", "_KEY", "_SECRET", "_DESTINATIONS")):
            del os.environ[name]
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    os.environ |= {"ROLECAST_DEVICE": "cpu", "HF_HUB_DISABLE_PROGRESS_BARS": "1"}


if __name__ == "__main__":
    typer.run(main)
