"""Installed outside the checkout, where the command line has its network cut."""

import json
import re
import shutil
import subprocess
from typing import get_args

import httpx
import pytest

from rolecast_core.document import Method
from rolecast_core.settings import url_variable
from rolecast_pipeline.table import STAGES
from support.installs import build_wheel, environment_with
from support.processes import PATIENCE, ROOT, environment, free_port, wait_until

TEXT = "Nous soutenons votre projet."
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


def assert_all_of_it_runs(programs, run_offline, processes, folder):
    rolecast = programs / "rolecast"
    where = run_offline(programs / "python", "-c", "import rolecast; print(rolecast.__file__)")
    assert str(folder) in where
    (folder / "texts.txt").write_text("Paul soutient votre projet.\n")
    assert "Paul" in run_offline(rolecast, "claims", "texts.txt", "--method", "direct")

    port = free_port()
    local = dict.fromkeys([*map(url_variable, STAGES), "PYTHONPATH"])
    with httpx.Client(base_url=f"http://127.0.0.1:{port}", timeout=PATIENCE) as http:
        server = [rolecast, "serve", "--port", port]
        processes.start(server, local, is_up=lambda: http.get("/readyz").is_success).wait_until_up()
        for method in get_args(Method):
            answer = http.post("/v1/label?format=json", json={"text": TEXT, "method": method})
            assert "support.01" in rolesets(answer.text)
        files = re.findall(r'(?:src|href)="([^"#:]+\.(?:js|css))', http.get("/").text)
        assert {http.get(file).status_code for file in files} == {200}
        job = "/v1/jobs/" + http.post("/v1/jobs", files={"file": ("texts.txt", TEXT)}).json()["id"]
        wait_until(lambda: http.get(job).json()["ended"], "the job")
        assert "support.01" in rolesets(http.get(f"{job}/results?format=jsonl").text)


def rolesets(document):
    return [frame["roleset"] for frame in json.loads(document)["sentences"][0]["frames"]]


def test_the_wheel_runs_every_method_claims_the_page_and_a_job(tmp_path, run_offline, processes):
    programs = environment_with(tmp_path / "venv", ["rolecast"], build_wheel(tmp_path / "wheel"))
    pulled = run_offline(programs / "rolecast", "models", "pull")
    assert [line.split("\t")[0] for line in pulled.splitlines()] == ["encoder", "translator"]
    assert rolesets(run_offline(programs / "rolecast", "label", "--text", TEXT, "--format", "jsonl"))
    assert_all_of_it_runs(programs, run_offline, processes, tmp_path)


def test_so_does_an_install_from_a_git_url(tmp_path, run_offline, processes):
    repository = tmp_path / "repository"
    shutil.copytree(ROOT, repository, ignore=shutil.ignore_patterns(".git", ".venv", ".tools", ".*_cache"))
    git = ["git", "-C", repository, "-c", "user.name=test", "-c", "user.email=test@localhost"]
    for command in (["init"], ["add", "."], ["commit", "--no-verify", "--no-gpg-sign", "-m", "All"]):
        subprocess.run([*git, *command], check=True, capture_output=True)
    programs = environment_with(tmp_path / "venv", ["rolecast"], f"git+{repository.as_uri()}")
    assert_all_of_it_runs(programs, run_offline, processes, tmp_path)
