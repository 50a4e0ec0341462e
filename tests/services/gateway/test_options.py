"""The check and the minimum confidence, by every way in."""

import json

import pytest

from rolecast.assembly import build_pipeline
from rolecast_core.settings import Settings
from support.processes import wait_until

PAIR = {"text": "Hier, Paul a tué une mouche.", "english": "Yesterday, Paul killed a fly."}


def labels(document):
    return [each for frame in document["sentences"][0]["frames"] for each in (frame, *frame["arguments"])]


@pytest.fixture
def floor(gateway):
    """Just above the least sure label of the pair, without the check."""
    document = gateway.post("/v1/label?format=json", json=PAIR | {"check": False}).json()
    lowest = min(each["confidence"] for each in labels(document))
    assert lowest < 1
    return round(lowest + 0.0005, 4)


def test_a_body_a_query_and_a_job_drop_the_same_labels_and_say_how_they_were_made(gateway, floor):
    options = {"check": False, "min_confidence": floor}
    by_body = gateway.post("/v1/label?format=json", json=PAIR | options).json()
    by_query = gateway.post("/v1/label", params=options | {"format": "json"}, json=PAIR).json()
    pairs = {"file": ("pairs.tsv", "\t".join(PAIR.values()).encode())}
    job = gateway.post("/v1/jobs", files=pairs, data=options | {"input_format": "parallel"}).json()
    wait_until(lambda: gateway.get(f"/v1/jobs/{job['id']}").json()["ended"], "the job")
    [by_job] = gateway.get(f"/v1/jobs/{job['id']}/results?format=json").json()
    assert by_body == by_query == by_job
    assert all(each["confidence"] >= floor for each in labels(by_body))
    assert [(each["checked"], each["min_confidence"]) for each in (by_body, job)] == [(False, floor)] * 2
    run = gateway.post("/v1/label", json=PAIR | options).text.split("# rolecast = ")[1].splitlines()[0]
    assert json.loads(run).items() >= {"checked": False, "min_confidence": floor}.items()


@pytest.mark.parametrize("form", ["text", "html", "json"])
def test_the_explanation_says_what_was_dropped(gateway, floor, form):
    shown = gateway.post(
        f"/v1/explain?format={form}", json=PAIR | {"check": False, "min_confidence": floor}
    ).text
    assert f"is below the minimum of {floor}" in shown
    assert "unchecked" in shown


@pytest.mark.parametrize("value", ["80", "-0.1", "nan", "high"])
def test_a_minimum_that_is_no_probability_is_refused_by_name(gateway, value):
    for answer in (
        gateway.post("/v1/label", params={"min_confidence": value}, json=PAIR),
        gateway.post("/v1/jobs", files={"file": ("a.txt", b"Il dort.")}, data={"min_confidence": value}),
    ):
        assert answer.status_code == 422
        assert "min_confidence" in answer.json()["detail"]


def test_a_correction_keeps_the_options_of_its_text_and_takes_the_new_framenet_names(gateway):
    subject = PAIR | {"check": False, "min_confidence": 0.1}
    before = gateway.post("/v1/review", json={"subject": subject}).json()
    assert "Killing" in before["account"]["sentences"][0]["predicates"][0]["framenet"]["V"]
    drawing = {"roleset": "eat.01", "arguments": [{"role": "ARG0", "start": 2, "end": 3}]}
    after = gateway.post(
        "/v1/corrections", json={"subject": subject, "edits": {0: {"frames": {4: drawing}}}}
    ).json()
    frame, agent = labels(after["account"]["document"])[:2]
    assert ("Ingestion" in frame["framenet"], "Ingestion.Ingestor" in agent["framenet"]) == (True, True)
    assert (after["notice"], after["account"]["departures"]) == (
        None,
        ["unchecked", "minimum confidence 0.1"],
    )
    assert gateway.get("/v1/corrections/typed").json() == [subject | {"lang": "fr", "method": "projection"}]
    assert gateway.post("/v1/review", json={"subject": PAIR}).json()["saved"] is None


def test_a_wrong_option_in_the_query_is_refused_even_if_the_body_has_a_right_one(open_gateway):
    with open_gateway(build_pipeline(Settings())) as gateway:
        answer = gateway.post("/v1/label?min_confidence=7", json={"text": "Il part.", "min_confidence": 0.5})
    assert (answer.status_code, "min_confidence" in answer.json()["detail"]) == (422, True)
