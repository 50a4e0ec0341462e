"""What release 0.1.0 stored: jobs with their results, corrections, samples and deliveries."""

import json
import shutil
from pathlib import Path

import pytest
from typer.testing import CliRunner

from rolecast.cli.main import app
from rolecast_formats.bilingual import read_bilingual
from support.destinations import SECRET, recording
from support.processes import wait_until

RELEASED = Path(__file__).parents[2] / "released"


@pytest.fixture
def gateway(open_gateway, tmp_path):
    with open_gateway(ROLECAST_DATA_DIR=shutil.copytree(RELEASED / "data", tmp_path / "data")) as client:
        yield client


@pytest.fixture
def delivered(tmp_path):
    """A job with a labelled sample, which had reached `detector` and not yet `stance`."""
    return shutil.copytree(RELEASED / "delivered", tmp_path / "delivered")


def holds(now, then):
    if isinstance(then, dict):
        return all(holds(now[key], value) for key, value in then.items())
    if isinstance(then, list):
        return len(now) == len(then) and all(map(holds, now, then))
    return now == then


@pytest.mark.parametrize("name", ["jsonl", "bilingual"])
def test_a_job_gives_all_that_it_gave_and_framenet_names_too(gateway, name):
    [job] = gateway.get("/v1/jobs").json()["jobs"]
    assert (job["status"], job["checked"], job["min_confidence"]) == ("done", True, 0)
    lines = gateway.get(f"/v1/jobs/{job['id']}/results?format={name}").text.splitlines()
    then = (RELEASED / f"results.{name}").read_text("utf-8").splitlines()
    assert holds(list(map(json.loads, lines)), list(map(json.loads, then)))
    assert "Killing.Killer" in lines[0]


def test_its_idempotency_key_still_names_the_job(gateway):
    [job] = gateway.get("/v1/jobs").json()["jobs"]
    files = {"file": ("corpus.csv", (RELEASED / "corpus.csv").read_bytes())}
    assert (
        gateway.post("/v1/jobs", files=files, headers={"Idempotency-Key": "first"}).json()["id"] == job["id"]
    )


def test_a_typed_correction_is_found_again(gateway):
    [subject] = gateway.get("/v1/corrections/typed").json()
    review = gateway.post("/v1/review", json={"subject": subject}).json()
    assert review["account"]["document"]["sentences"][0]["frames"][0]["roleset"] == "back.01"


def test_its_bilingual_file_says_that_it_was_checked_and_whose_english_it_has():
    pairs = read_bilingual(RELEASED / "results.bilingual")
    assert [(each.checked, each.english_given) for each in pairs] == [(True, True), (True, False)]


def test_samples_and_answers_are_as_they_were_and_a_delivery_goes_on(open_gateway, delivered):
    then = json.loads((RELEASED / "delivered.json").read_bytes())
    with recording() as recorder:
        destinations = {
            "stance": {"url": recorder.url, "secret": SECRET},
            "detector": {"kind": "sentences", "url": recorder.url, "domain": "politics"},
        }
        with open_gateway(
            ROLECAST_DATA_DIR=delivered, ROLECAST_DESTINATIONS=json.dumps(destinations)
        ) as gateway:
            job = f"/v1/jobs/{then['undelivered']['job']}"
            wait_until(lambda: {each["state"] for each in gateway.get(job).json()["deliveries"]} == {"done"})
            now = {path: gateway.get(job + path).json() for path in then["answers"]}
    assert holds(now, then["answers"])
    assert holds(recorder.propositions, then["undelivered"]["propositions"])
    assert recorder.accepted[0]["id"] == then["undelivered"]["id"]


def test_a_sample_keeps_its_score(delivered):
    result = CliRunner().invoke(app, ["evaluate", "sample"], env={"ROLECAST_DATA_DIR": str(delivered)})
    assert "model against A: F1 66.7" in result.stdout
