"""Environments that hold exactly one lock's packages, linked from this one instead of downloaded."""

import subprocess
import sys
import sysconfig
import venv
from importlib.metadata import distribution
from pathlib import Path

from packaging.requirements import Requirement

from support.processes import ROOT


def locked(name):
    """What the lock installs on this platform."""
    requirements = map(Requirement, (ROOT / "locks" / f"{name}.txt").read_text().splitlines())
    return {each.name: each for each in requirements if not each.marker or each.marker.evaluate()}


def build_wheel(folder):
    pip("wheel", "--wheel-dir", folder, ROOT)
    [wheel] = folder.glob("*.whl")
    return wheel


def environment_with(folder, locks, project=None):
    """Gives its `bin` folder."""
    venv.create(folder, symlinks=True)
    packages = Path(sysconfig.get_path("purelib", vars={"base": folder}))
    for name in {name for lock in locks for name in locked(lock)}:
        installed = distribution(name)
        for entry in {file.parts[0] for file in installed.files} - {"..", "__pycache__"}:
            if not (packages / entry).exists():
                (packages / entry).symlink_to(installed.locate_file(entry))
    if project:
        pip("--python", folder / "bin" / "python", "install", "--no-compile", project)
    return folder / "bin"


def pip(*arguments):
    offline = ["--quiet", "--no-deps", "--no-index", "--no-build-isolation"]
    subprocess.run([sys.executable, "-m", "pip", *arguments, *offline], check=True)
