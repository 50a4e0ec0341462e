"""Hindi-English through the same routes, jobs, formats and corrections as French."""

import csv
import io
import json

import pytest

from rolecast_formats.registry import FORMATS
from support.processes import free_port, wait_until

TWEET = {"text": "police ne driver ko arrest nhi kiya 😂", "lang": "hi-en"}
ROLES = {"ARG0": "police ne", "ARG1": "driver ko", "ARGM-PRX": "arrest", "ARGM-NEG": "nhi"}


def roles(document):
    [frame] = document["sentences"][0]["frames"]
    assert (frame["roleset"], frame["framenet"]) == (None, [])
    return {each["role"]: each["text"] for each in frame["arguments"]}


@pytest.fixture
def job(gateway):
    files = {"file": ("tweets.txt", TWEET["text"].encode())}
    job = gateway.post("/v1/jobs", files=files, data={"lang": "hi-en"}).json()["id"]
    wait_until(lambda: gateway.get(f"/v1/jobs/{job}").json()["ended"], "the job")
    return job


def test_a_job_gives_every_format_as_one_text_does(gateway, job):
    written = {name: gateway.get(f"/v1/jobs/{job}/results?format={name}").text for name in FORMATS}
    for name in written.keys() - {"json", "xlsx"}:
        assert written[name] == gateway.post(f"/v1/label?format={name}", json=TWEET).text
    assert roles(json.loads(written["jsonl"])) == ROLES
    assert "[ARGM-PRX: arrest]" in written["allennlp"]
    assert json.loads(written["bilingual"])["hindi_english"]["text"] == TWEET["text"]
    [row] = csv.DictReader(io.StringIO(written["csv"]))
    assert (row["ARG0"], row["roleset"], row["negated"].lower()) == ("police ne", "", "true")


def test_claims_count_a_light_verb_with_its_noun_and_its_polarity(gateway, job):
    [row] = map(json.loads, gateway.get(f"/v1/jobs/{job}/claims?format=jsonl").text.splitlines())
    found = [row[name] for name in ("lemma", "polarity", "holder", "status")]
    assert found == ["arrest karna", "negative", None, None]


@pytest.mark.parametrize(
    ("text", "negated", "modality"),
    [("main kal nahi aa sakta", True, ["can"]), ("mujhe ghar jaana chahiye", False, ["should"])],
)
def test_a_proposition_has_its_negation_its_modal_and_its_speaker(gateway, text, negated, modality):
    body = {"text": text, "lang": "hi-en", "meta": {"author": "Asha"}}
    proposition = json.loads(gateway.post("/v1/label?format=propositions", json=body).text.splitlines()[0])
    assert (proposition["negated"], proposition["english_modality"]) == (negated, modality)
    assert "Asha" in [each["entity"] for each in proposition["arguments"].values()]


@pytest.mark.parametrize("form", ["text", "html"])
def test_the_explanation_shows_languages_normal_forms_and_reasons(gateway, form):
    [sentence] = gateway.post("/v1/explain", json=TWEET).json()["sentences"]
    assert [(word["lang"], word["norm"]) for word in sentence["words"][4:6]] == [
        ("en", "arrest"),
        ("hi", "nahi"),
    ]
    reason = sentence["predicates"][0]["words"][0]["reason"]
    shown = gateway.post(f"/v1/explain?format={form}", json=TWEET).text
    for expected in ("Normal form", "nahi", reason["rule"]):
        assert expected in shown


def test_a_correction_takes_hindi_roles_and_no_roleset_and_is_not_exported_as_french(gateway, job):
    def correct(**drawing):
        body = {"subject": {"job": job, "position": 0}, "edits": {0: {"frames": {6: drawing}}}}
        return gateway.post("/v1/corrections", json=body)

    assert "no roleset" in correct(roleset="arrest.01").json()["detail"]
    assert "not a role" in correct(arguments=[{"role": "ARGM-MOD", "start": 0, "end": 1}]).json()["detail"]
    assert correct(arguments=[{"role": "ARG2-GOL", "start": 2, "end": 4}]).json()["notice"] is None
    assert roles(gateway.get(f"/v1/jobs/{job}/results?format=jsonl").json()) == {"ARG2-GOL": "driver ko"}
    assert gateway.get("/v1/corrections").json()["lang"] == "hi-en"


def test_readiness_covers_the_stage_once_it_has_a_url(open_gateway, hindi_url):
    with open_gateway(ROLECAST_HINDI_ENGLISH_URL=hindi_url) as gateway:
        assert wait_until(lambda: gateway.get("/readyz").is_success, "readiness")
    with open_gateway(ROLECAST_HINDI_ENGLISH_URL=f"http://127.0.0.1:{free_port()}") as gateway:
        assert "hindi-english" in gateway.get("/readyz").json()["detail"]
