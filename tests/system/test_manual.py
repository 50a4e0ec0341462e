"""Every example of the README and the manual is run, or names the test that covers it, or says why none can.

A line before a fenced block marks it: `<!-- fails -->`, `<!-- output -->` (what the block before printed),
`<!-- tested-by: FILE::TEST -->` or `<!-- not-run: WHY -->`. Marked or not, its commands must exist.
"""

import ast
import importlib
import json
import os
import re
import shlex
import shutil
import subprocess
import sys
from functools import cache
from itertools import pairwise
from pathlib import Path

import pytest
import typer

from rolecast.cli.main import app
from rolecast_core.settings import EnvironmentSettings, url_variable
from rolecast_pipeline.table import STAGES
from stance_example.service import create_app
from support.destinations import SECRET
from support.manual import RUNNABLE, blocks_of, run_examples
from support.processes import ROOT, Processes, environment
from support.threads import serving

PAGES = sorted(
    page for pattern in ("README.md", "docs/**/*.md", "examples/*/README.md") for page in ROOT.glob(pattern)
)
ILLUSTRATIONS = ("text", "conllu", "yaml", "toml", "csv", "mermaid")


def each_of(pages):
    return pytest.mark.parametrize("page", pages, ids=lambda page: str(page.relative_to(ROOT)))


@pytest.fixture(scope="module")
def gateway_url(stage_env, tmp_path_factory):
    """With the destinations that the manual names."""
    folder = tmp_path_factory.mktemp("manual")
    with serving(create_app(SECRET, folder)) as example, Processes(folder) as processes:
        destinations = {
            "stance": {"url": f"{example}/deliveries", "secret": SECRET},
            "detector": {"kind": "sentences", "url": example, "domain": "politics"},
        }
        settings = {"ROLECAST_DESTINATIONS": json.dumps(destinations), "ROLECAST_DATA_DIR": folder}
        yield processes.serve(env=stage_env | settings).url


@each_of([page for page in PAGES if any(block.runs for block in blocks_of(page.read_text()))])
def test_examples_do_what_the_page_says(page, gateway_url, stage_env, tmp_path):
    shutil.copy(Path(__file__).with_name("manual") / "tweets.csv", tmp_path)
    (tmp_path / ".venv").symlink_to(sys.prefix)
    for folder in ("examples", "data"):
        (tmp_path / folder).symlink_to(ROOT / folder)
    markdown = re.sub(r"(localhost|127\.0\.0\.1):8000", gateway_url.removeprefix("http://"), page.read_text())
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    run_examples(markdown, tmp_path, environment(stage_env | {"ROLECAST_URL": gateway_url, "PATH": path}))


@each_of(PAGES)
def test_every_block_is_sound_whether_or_not_it_runs(page):
    faults = [
        f"line {block.line}: {fault}" for block in blocks_of(page.read_text()) for fault in faults_of(block)
    ]
    assert faults == []


@each_of(PAGES)
def test_every_setting_named_exists(page):
    named = {
        name.partition("__")[0] for name in re.findall(r"ROLECAST_[A-Z0-9_]*[A-Z0-9]\b", page.read_text())
    }
    assert named - known_settings() == set()


@each_of(PAGES)
def test_every_relative_link_leads_to_a_file(page):
    prose = re.sub(r"```.*?```|`[^`\n]*`", "", page.read_text(), flags=re.DOTALL)
    links = re.findall(r"\]\((?!\w+:)([^)#]+)[^)]*\)", prose)
    assert [link for link in links if not (page.parent / link).exists()] == []


@pytest.mark.parametrize(
    "markdown",
    [
        "```sh\nfalse | cat\necho reached\n```",
        "```python\nassert 1 == 2\n```",
        "<!-- fails -->\n```sh\ntrue\n```",
        "```sh\nN=1\n```\n```sh\necho $N\n```\n<!-- output -->\n```text\n2\n```",
        "```sh\ncurl $ROLECAST_URL/no-such-route\n```",
    ],
)
def test_a_wrong_example_fails_its_run(markdown, gateway_url, tmp_path):
    with pytest.raises(AssertionError, match="at line"):
        run_examples(markdown, tmp_path, environment({"ROLECAST_URL": gateway_url}))


@pytest.mark.parametrize(
    "markdown",
    [
        "```\nuntagged\n```",
        '```json\n{"cut": ...}\n```',
        "<!-- tested-by: tests/system/test_manual.py::test_nothing -->\n```sh\ntrue\n```",
        "<!-- not-run: slow -->\n```sh\nX=1 .venv/bin/rolecast jobs submit a.csv --no-such-option\n```",
        "<!-- not-run: slow -->\n```sh\nrolecast jobs sumbit\n```",
        "<!-- not-run: slow -->\n```sh\nmake no-such-target\n```",
        "<!-- not-run: slow -->\n```sh\ndocker compose -f no-such.yml up\n```",
        "<!-- not-run -->\n```sh\ntrue\n```",
    ],
)
def test_a_wrong_example_is_found_without_running_it(markdown):
    [block] = blocks_of(markdown)
    assert list(faults_of(block))


def faults_of(block):
    if block.mark not in (None, "fails", "output", "tested-by", "not-run"):
        yield f"{block.mark} is not a mark"
    if block.mark in ("tested-by", "not-run") and not block.detail:
        yield f"{block.mark} says nothing"
    if block.mark == "tested-by":
        yield from (f"there is no {test}" for test in block.detail.split() if not is_a_test(test))
    try:
        if block.language == "sh":
            subprocess.run(["bash", "-n"], input=block.code, text=True, capture_output=True, check=True)
            for command in commands_of(block.code):
                yield from command_faults(command)
        elif block.language == "python":
            ast.parse(block.code)
        elif block.language in ("json", "jsonl") and block.mark != "output":
            for value in block.code.splitlines() if block.language == "jsonl" else [block.code]:
                json.loads(value)
        elif block.language not in (*RUNNABLE, *ILLUSTRATIONS, "json", "jsonl"):
            yield f"the tag {block.language!r} says neither that the block runs nor that it illustrates"
    except (subprocess.CalledProcessError, SyntaxError, ValueError) as error:
        yield f"it does not parse: {error}"


def is_a_test(name):
    file, _, function = name.partition("::")
    return (ROOT / file).is_file() and f"\ndef {function}(" in (ROOT / file).read_text()


def commands_of(script):
    script = re.sub(r"<<-?\s*'?(\w+)'?\n.*?^\1$", "", script, flags=re.DOTALL | re.MULTILINE)
    script = re.sub(r"(?m)(^|\s)#[^'\"\n]*$|^#.*$", "", script.replace("\\\n", " "))
    words = shlex.shlex(script, posix=True, punctuation_chars="();|&\n")
    words.whitespace, words.whitespace_split, words.commenters = " \t", True, ""
    command = []
    for word in (*words, ";"):
        if word and set(word) <= set("();|&\n"):
            yield command
            command = []
        elif command or not re.match(r"\w+=", word):
            command.append(word)


def command_faults(command):
    match [Path(word).name for word in command[:1]] + command[1:]:
        case ["rolecast", *words]:
            yield from rolecast_faults(words)
        case ["make", *words]:
            targets = re.findall(r"^([\w-]+):", (ROOT / "Makefile").read_text(), re.MULTILINE)
            yield from (f"make has no {word}" for word in words if word not in targets and "=" not in word)
        case ["docker", *words]:
            files = [file for option, file in pairwise(words) if option == "-f"]
            yield from (f"there is no {file}" for file in files if "." in file and not (ROOT / file).exists())
        case ["python", script, *_] if (
            script.endswith(".py") and "/" in script and not (ROOT / script).exists()
        ):
            yield f"there is no {script}"


def rolecast_faults(words):
    command = typer.main.get_command(app)
    while words and not words[0].startswith("-") and hasattr(command, "commands"):
        if not (command := command.get_command(None, words[0])):
            yield f"rolecast has no command {words[0]}"
            return
        words = words[1:]
    options = {"--help"} | {name for each in command.params for name in (*each.opts, *each.secondary_opts)}
    given = (word.partition("=")[0] for word in words if re.match(r"--?[a-z]", word))
    yield from (f"rolecast {command.name} has no {option}" for option in given if option not in options)


@cache
def known_settings():
    """The fields of the settings classes, and what the client, Compose and make read themselves."""
    for source in (
        *ROOT.glob("rolecast/**/*.py"),
        *ROOT.glob("shared/**/*.py"),
        *ROOT.glob("services/**/*.py"),
    ):
        if "(EnvironmentSettings):" in source.read_text():
            parts = source.relative_to(ROOT).with_suffix("").parts
            first = next(at for at, part in enumerate(parts) if part.startswith("rolecast"))
            importlib.import_module(".".join(parts[first:]))
    fields = {
        f"ROLECAST_{name}".upper()
        for each in EnvironmentSettings.__subclasses__()
        for name in each.model_fields
    }
    readers = [
        ROOT / "rolecast/client/session.py",
        ROOT / "Makefile",
        ROOT / "docker-compose.yml",
        *ROOT.glob("deploy/*.yml"),
    ]
    fields |= set(map(url_variable, STAGES))
    return fields | {name for file in readers for name in re.findall(r"ROLECAST_\w+", file.read_text())}
