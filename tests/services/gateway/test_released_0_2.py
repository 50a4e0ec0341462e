"""What release 0.2.0 stored, against what its own server answered. No model is needed to read it."""

import json
import shutil
from copy import deepcopy
from pathlib import Path

import pytest

from rolecast.assembly import build_pipeline
from rolecast_core.settings import Settings
from support.destinations import SECRET, recording
from support.processes import wait_until

RELEASED = Path(__file__).parents[2] / "released" / "0.2.0"
THEN = json.loads((RELEASED / "answers.json").read_bytes())
JOBS = {name: f"/v1/jobs/{job}" for name, job in THEN["jobs"].items()}


def kept(now, then):
    """`now` without what later releases added."""
    if isinstance(now, dict) and isinstance(then, dict):
        return {key: kept(now[key], value) for key, value in then.items() if key in now}
    if isinstance(now, list) and isinstance(then, list) and len(now) == len(then):
        return list(map(kept, now, then))
    return now


def lines(text):
    return [json.loads(line) for line in text.splitlines()]


@pytest.fixture
def opened(open_gateway, tmp_path):
    def open_folder(name="data", **variables):
        folder = shutil.copytree(RELEASED / name, tmp_path / name)
        return open_gateway(build_pipeline(Settings()), ROLECAST_DATA_DIR=folder, **variables)

    return open_folder


def test_jobs_results_failures_samples_and_answers_are_as_they_were(opened):
    then = {path: answer for path, answer in THEN["answers"].items() if path != JOBS["delivered"]}
    del then["/v1/corrections"]
    then = deepcopy(then)
    # Élise and élise are now one person, and a correction now reaches the copy of its text.
    then[JOBS["sampled"] + "/samples"][0][1]["labelled"] = {"Élise": [0, 1]}
    results = then[JOBS["projection"] + "/results?format=jsonl"]
    results[3]["sentences"] = results[0]["sentences"]
    with opened() as gateway:
        now = {path: lines(gateway.get(path).raise_for_status().text) for path in then}
    assert kept(now, then) == then


def test_every_correction_that_was_exported_still_is(opened):
    with opened() as gateway:
        now = {each["text"]: each for each in lines(gateway.get("/v1/corrections").text)}
    assert now
    for then in THEN["answers"]["/v1/corrections"]:
        assert kept(now[then["text"]]["frames"], then["frames"]) == then["frames"]


@pytest.mark.parametrize("review", [each for each in THEN["reviews"] if "job" in each["subject"]])
def test_a_correction_still_holds_what_the_person_did(opened, review):
    with opened() as gateway:
        now = gateway.post("/v1/review", json={"subject": review["subject"]}).json()
    assert kept(now["saved"], review["saved"]) == review["saved"]


def test_a_delivery_goes_on_with_the_batch_that_was_refused(opened):
    with recording() as recorder:
        destinations = {
            "stance": {"url": recorder.url, "secret": SECRET},
            "detector": {"kind": "sentences", "url": recorder.url, "domain": "covid"},
        }
        with opened(ROLECAST_DESTINATIONS=json.dumps(destinations)) as gateway:
            wait_until(
                lambda: all(
                    each["state"] == "done" for each in gateway.get(JOBS["delivered"]).json()["deliveries"]
                )
            )
    first, refused = recorder.accepted[0], THEN["stance"]["refused"]
    assert first["id"] == refused["id"]
    assert [each["id"] for each in first["propositions"]] == [each["id"] for each in refused["propositions"]]
    assert all(message["job"] == first["job"] for message in recorder.accepted)


def test_relabelling_keeps_a_jobs_corrections(open_gateway, tmp_path):
    with open_gateway(ROLECAST_DATA_DIR=shutil.copytree(RELEASED / "data", tmp_path / "data")) as gateway:
        job = gateway.post(f"{JOBS['direct']}/relabel").headers["Location"]
        wait_until(lambda: gateway.get(job).json()["status"] == "done")
        first, _ = lines(gateway.get(f"{job}/results?format=jsonl").text)
    frames = first["sentences"][0]["frames"]
    assert ("reject.01", "corrected") in [(each["roleset"], each["source"]) for each in frames]
