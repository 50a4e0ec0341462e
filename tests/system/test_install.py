"""Installed outside the checkout, with the network cut."""

import json
import shutil
import subprocess

import pytest

from rolecast_core.settings import url_variable
from rolecast_pipeline.table import STAGES
from support.installs import build_wheel, environment_with
from support.processes import ROOT, environment

# It ends the process, since a library could catch an exception and carry on from its cache.
NO_NETWORK = """
import os, sys

def refuse(event, arguments):
    if event in ("socket.connect", "socket.getaddrinfo", "socket.gethostbyname"):
        os.write(2, f"Used the network: {arguments}".encode())
        os._exit(70)

sys.addaudithook(refuse)
"""


@pytest.fixture
def run_offline(tmp_path):
    (tmp_path / "hooks").mkdir()
    (tmp_path / "hooks" / "sitecustomize.py").write_text(NO_NETWORK)
    variables = dict.fromkeys([*map(url_variable, STAGES), "HF_HUB_OFFLINE"])
    variables["PYTHONPATH"] = tmp_path / "hooks"

    def run(*argv):
        done = subprocess.run(argv, cwd=tmp_path, env=environment(variables), capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
        return done.stdout

    return run


def roles(output):
    [frame] = json.loads(output)["sentences"][0]["frames"]
    return frame["roleset"], {argument["role"]: argument["text"] for argument in frame["arguments"]}


LABEL = ("label", "--text", "Nous soutenons votre projet.", "--format", "jsonl")
EXPECTED = ("support.01", {"ARG0": "Nous", "ARG1": "votre projet"})


def test_the_wheel_labels_a_sentence_with_no_network(tmp_path, run_offline):
    programs = environment_with(tmp_path / "venv", ["gateway", "models"], build_wheel(tmp_path / "wheel"))
    assert str(tmp_path) in run_offline(
        programs / "python", "-c", "import rolecast; print(rolecast.__file__)"
    )
    pulled = run_offline(programs / "rolecast", "models", "pull")
    assert [line.split("\t")[0] for line in pulled.splitlines()] == ["encoder", "translator"]
    assert roles(run_offline(programs / "rolecast", *LABEL)) == EXPECTED


def test_an_install_from_a_git_url_labels_a_sentence(tmp_path, run_offline):
    repository = tmp_path / "repository"
    shutil.copytree(ROOT, repository, ignore=shutil.ignore_patterns(".git", ".venv", ".tools", ".*_cache"))
    git = ["git", "-C", repository, "-c", "user.name=test", "-c", "user.email=test@localhost"]
    for command in (["init"], ["add", "."], ["commit", "--no-verify", "--no-gpg-sign", "-m", "All"]):
        subprocess.run([*git, *command], check=True, capture_output=True)
    programs = environment_with(tmp_path / "venv", ["rolecast"], f"git+{repository.as_uri()}")
    assert roles(run_offline(programs / "rolecast", *LABEL, "--method", "direct")) == EXPECTED
