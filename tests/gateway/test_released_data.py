"""What release 0.1.0 stored: a job with a correction, a typed correction, and the job's results."""

import json
import shutil
from pathlib import Path

import pytest

from rolecast_core.formats.bilingual import read_bilingual

RELEASED = Path(__file__).parents[1] / "released"


@pytest.fixture
def gateway(open_gateway, tmp_path):
    with open_gateway(ROLECAST_DATA_DIR=shutil.copytree(RELEASED / "data", tmp_path / "data")) as client:
        yield client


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
