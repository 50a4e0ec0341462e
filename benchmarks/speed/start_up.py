"""The time from starting `rolecast label --text` to its first label, now and at an earlier commit."""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from rig import ROOT

from speed.measurements import StartUp
from speed.texts import Data, Skipped

_RUNS = 3
"""The fastest counts, since a first run may have to compile modules or convert a model."""
_COMMAND = ["-P", "-c", "from rolecast.cli.main import main; main()", "label", "--text"]


def measure(data: Data) -> StartUp:
    archive = subprocess.run(["git", "archive", "--", data.revision], cwd=ROOT, capture_output=True)
    if archive.returncode:
        raise Skipped(f"this copy's git history lacks {data.revision}")
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run(["tar", "-x"], cwd=folder, input=archive.stdout, check=True)
        earlier, now = zip(
            *([_first_label(Path(folder)), _first_label(ROOT)] for _ in range(_RUNS)), strict=True
        )
    return StartUp(revision=data.revision, earlier_seconds=list(earlier), seconds=list(now))


def _first_label(source: Path) -> float:
    packages = os.pathsep.join(map(str, [source, source / "shared", *source.glob("services/*")]))
    began = time.perf_counter()
    with subprocess.Popen(
        [sys.executable, *_COMMAND, "Nous soutenons votre projet."],
        env=os.environ | {"PYTHONPATH": packages},
        stdout=subprocess.PIPE,
        encoding="utf-8",
    ) as process:
        assert process.stdout
        labelled = [time.perf_counter() - began for line in process.stdout if "Roleset=" in line]
    if process.returncode or not labelled:
        raise RuntimeError(f"The source in {source} gave no label.")
    return labelled[0]
