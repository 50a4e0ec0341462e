"""Propositions and AllenNLP's answers over HTTP."""

import json

import pytest

from support.processes import wait_until

TEXT = "Je soutiens #LesVerts."


def holder_and_target(response):
    assert response.status_code == 200, response.text
    arguments = json.loads(response.text)["arguments"]
    return arguments["ARG0"]["entity"], arguments["ARG1"]["entity"]


def test_label_takes_the_author_and_the_aliases(gateway):
    body = {"text": TEXT, "method": "direct", "meta": {"qui": "mairie"}}
    body |= {"author_field": "qui", "aliases": {"EELV": ["Les Verts"]}}
    assert holder_and_target(gateway.post("/v1/label?format=propositions", json=body)) == ("mairie", "EELV")


def test_an_alias_of_two_entities_is_refused(gateway):
    response = gateway.post("/v1/label", json={"text": TEXT, "aliases": {"A": ["@x"], "B": ["#X"]}})
    assert response.status_code == 422
    assert "alias of both" in response.text


def test_a_job_keeps_the_author_and_the_aliases_for_its_results(gateway):
    files = {"file": ("tweets.csv", f"qui,text\nmairie,{TEXT}\n"), "aliases": ("a.csv", "EELV;Les Verts\n")}
    job = gateway.post("/v1/jobs", files=files, data={"author_field": "qui", "method": "direct"}).json()
    url = f"/v1/jobs/{job['id']}"
    wait_until(lambda: gateway.get(url).json()["status"] == "done", "the job to end")
    assert holder_and_target(gateway.get(f"{url}/results?format=propositions")) == ("mairie", "EELV")
    assert ",EELV," in gateway.get(f"{url}/results?format=csv").content.decode()


@pytest.mark.parametrize("sentence", ["Nous soutenons votre projet .", "We support your project ."])
def test_predict_answers_as_allennlp_did_in_either_language(gateway, sentence):
    words = sentence.split()
    assert gateway.post("/v1/allennlp/predict", json={"sentence": sentence}).json() == {
        "verbs": [
            {
                "verb": words[1],
                "description": "[ARG0: {}] [V: {}] [ARG1: {} {}] .".format(*words),
                "tags": ["B-ARG0", "B-V", "B-ARG1", "I-ARG1", "O"],
            }
        ],
        "words": words,
    }


def test_predict_refuses_an_empty_sentence(gateway):
    response = gateway.post("/v1/allennlp/predict", json={"sentence": ""})
    assert (response.status_code, response.json()["code"]) == (422, "empty-text")
