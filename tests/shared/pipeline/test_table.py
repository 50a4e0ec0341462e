import json
import subprocess
import sys

import httpx
import pytest

from rolecast_core.settings import Settings
from rolecast_pipeline.routes import CORE_STAGES, Route
from support import added_stage
from support.processes import ROOT, environment, free_port, wait_until

COMMAND = [sys.executable, "-m", added_stage.__name__]


@pytest.fixture
def env():
    path = f"{ROOT / 'tests'}:{environment().get('PYTHONPATH', '')}"
    return {"PYTHONPATH": path, "HF_HUB_OFFLINE": 1}


def test_one_row_and_one_package_make_a_stage_that_labels(env):
    run = subprocess.run(
        [*COMMAND, "label", "-", "--format", "jsonl"],
        input="Elle lit un livre",
        env=environment(env),
        capture_output=True,
        text=True,
    )
    document = json.loads(run.stdout)
    assert document["models"] == {"labeller": "second-word-fr"}
    assert document["sentences"][0]["frames"][0]["predicate"]["text"] == "lit"


def test_its_service_its_url_and_its_readiness_follow(env, processes):
    stage_port, port = free_port(), free_port()
    url, env["ROLECAST_SECOND_WORD_URL"] = f"http://127.0.0.1:{port}", f"http://127.0.0.1:{stage_port}"
    processes.start([*COMMAND, "serve", "--port", port], env)
    wait_until(lambda: "ROLECAST_SECOND_WORD_URL" in httpx.get(f"{url}/readyz").text)
    processes.start([*COMMAND, "serve", "second-word", "--port", stage_port], env)
    wait_until(lambda: httpx.get(f"{url}/readyz").is_success)
    answer = httpx.post(f"{url}/v1/label?format=json", json={"text": "Elle lit un livre"})
    assert "second-word-fr" in answer.text


def test_a_route_cannot_run_a_stage_before_what_it_needs():
    with pytest.raises(ValueError, match="projector stage needs"):
        Route("projection", CORE_STAGES[::-1], lambda *_: [])


def test_a_misspelt_setting_is_refused():
    with pytest.raises(TypeError, match="modle_dir"):
        Settings(modle_dir="x")
