import json

import pytest

from support.destinations import SECRET, recording
from support.processes import wait_until

CORPUS = {"file": ("tweets.csv", "id,text\n007,Nous soutenons votre projet.\n")}


@pytest.fixture
def recorder():
    with recording() as started:
        yield started


@pytest.fixture
def gateway(open_gateway, recorder):
    destinations = {
        "stance": {"url": recorder.url, "secret": SECRET},
        "detector": {"kind": "sentences", "url": recorder.url, "domain": "covid"},
    }
    with open_gateway(ROLECAST_DESTINATIONS=json.dumps(destinations)) as client:
        yield client


def test_deliveries_show_in_the_status_and_answers_can_be_read(gateway, recorder):
    recorder.reply = lambda message: (200, {}, b'{"stances": ["one"]}')
    job = gateway.post("/v1/jobs", files=CORPUS, data={"deliver": ["stance", "detector"]}).json()
    path = f"/v1/jobs/{job['id']}"

    def deliveries():
        return [
            (each["destination"], each["state"], each["delivered"])
            for each in gateway.get(path).json()["deliveries"]
        ]

    wait_until(lambda: deliveries() == [("stance", "done", 1), ("detector", "done", 1)])
    answers = gateway.get(f"{path}/deliveries/detector/answers")
    assert answers.headers["Rolecast-Delivery-State"] == "done"
    assert (answers.json()["id"], answers.json()["sentences"][0]["answer"]) == ("007", {"stances": ["one"]})
    assert gateway.get(f"{path}/deliveries/stance/answers").json()["code"] == "no-answers"


def test_a_request_cannot_give_a_url(gateway, recorder):
    refusal = gateway.post("/v1/jobs", files=CORPUS, data={"deliver": recorder.url})

    assert (refusal.status_code, refusal.json()["code"]) == (422, "unknown-destination")
    assert "stance, detector" in refusal.json()["detail"]
    assert gateway.get("/v1/jobs").json()["total"] == 0


def test_a_detector_is_refused_for_a_method_that_makes_no_english(gateway):
    refusal = gateway.post("/v1/jobs", files=CORPUS, data={"deliver": "detector", "method": "direct"})

    assert (refusal.status_code, refusal.json()["code"]) == (422, "no-english")
