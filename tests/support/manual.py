"""Reads the examples of a Markdown page, and runs them as a reader would."""

import json
import re
import subprocess
import sys
import textwrap
from dataclasses import dataclass
from pathlib import Path

from support.processes import PATIENCE

RUNNABLE = ("sh", "python")

_BLOCK = re.compile(
    r"(?:^[ \t]*<!-- (?P<mark>[\w-]+):? ?(?P<detail>[^\n]*?) ?-->\n+)?"
    r"^(?P<indent>[ \t]*)```(?P<language>[^\n]*)\n(?P<code>.*?)^(?P=indent)```$",
    re.MULTILINE | re.DOTALL,
)

# An error status must fail the example. Curl refuses this option beside a --fail of the example's own.
_SHELL = """
set -aeo pipefail
curl() { if [[ " $* " =~ \\ (-[a-zA-Z]*f[a-zA-Z]*|--fail)\\  ]]; then command curl "$@"
else command curl --fail-with-body "$@"; fi; }
source "$1"
env -0 > "$2"
"""

_PYTHON = """
import contextlib, io, json, os, sys, traceback
replies, names = os.fdopen(os.dup(1), "w"), {"__name__": "__main__"}
os.dup2(2, 1)
for line in sys.stdin:
    printed, error = io.StringIO(), None
    try:
        with contextlib.redirect_stdout(printed):
            exec(compile(json.loads(line), "<example>", "exec"), names)
    except BaseException:
        error = traceback.format_exc()
    print(json.dumps([printed.getvalue(), error]), file=replies, flush=True)
"""


@dataclass(frozen=True)
class Block:
    line: int
    language: str
    code: str
    mark: str | None
    detail: str

    @property
    def runs(self):
        return self.language in RUNNABLE and self.mark not in ("tested-by", "not-run")


def blocks_of(markdown):
    return [
        Block(
            markdown.count("\n", 0, found.start("code")),
            found["language"].strip(),
            textwrap.dedent(found["code"]),
            found["mark"],
            found["detail"] or "",
        )
        for found in _BLOCK.finditer(markdown)
    ]


def matches(expected, printed):
    """Whitespace aside. In what is expected, ... stands for anything."""
    parts = ("".join(part.split()) for part in expected.split("..."))
    return re.fullmatch(".*?".join(map(re.escape, parts)), "".join(printed.split())) is not None


def run_examples(markdown, folder, environment):
    """Raises an AssertionError at the first example that does not do what the page says."""
    with _Reader(folder, environment) as reader:
        printed = None
        for block in blocks_of(markdown):
            if block.runs:
                printed, error = reader.run(block)
                if block.mark == "fails":
                    assert error, f"The example at line {block.line} should fail:\n{block.code}"
                    printed += error
                else:
                    assert not error, (
                        f"The example at line {block.line} fails:\n{block.code}\n{printed}\n{error}"
                    )
            elif block.mark == "output":
                assert printed is not None, f"The output at line {block.line} follows no example that runs."
                assert matches(block.code, printed), f"The output at line {block.line} is really:\n{printed}"
            elif block.language in RUNNABLE:
                printed = None


class _Reader:
    """Variables and names carry over from one block to the next."""

    def __init__(self, folder, environment):
        self._scratch = Path(folder) / ".example"
        self._environment = {**environment, "PWD": str(folder)}
        self._python = None

    def __enter__(self):
        return self

    def __exit__(self, *error):
        if self._python:
            self._python.kill()
            self._python.communicate()

    def run(self, block):
        """What it printed, and its error if it failed."""
        return self._run_shell(block.code) if block.language == "sh" else self._run_python(block.code)

    def _run_shell(self, code):
        script, variables = self._scratch.with_suffix(".sh"), self._scratch.with_suffix(".env")
        script.write_text(code)
        command = ["bash", "-c", _SHELL, "bash", script, variables]
        ended = subprocess.run(
            command, stdin=subprocess.DEVNULL, capture_output=True, timeout=2 * PATIENCE, **self._place
        )
        if ended.returncode:
            return ended.stdout, ended.stderr or f"Exit status {ended.returncode}"
        self._environment = dict(each.split("=", 1) for each in variables.read_text().split("\0") if each)
        return ended.stdout, None

    def _run_python(self, code):
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        self._python = self._python or subprocess.Popen(
            [sys.executable, "-c", _PYTHON], **pipes, **self._place
        )
        print(json.dumps(code), file=self._python.stdin, flush=True)
        return json.loads(self._python.stdout.readline())

    @property
    def _place(self):
        return {"cwd": self._environment["PWD"], "env": self._environment, "encoding": "utf-8"}
