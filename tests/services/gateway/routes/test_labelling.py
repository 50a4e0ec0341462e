import json
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from rolecast_formats.registry import FORMATS
from support.processes import PATIENCE, wait_until

SENTENCE = "Nous soutenons votre projet."
JSON, PLAIN = "application/json", "text/plain"


def post(gateway, body, kind, query=""):
    return gateway.post(f"/v1/label{query}", content=body, headers={"Content-Type": kind} if kind else {})


def test_a_plain_sentence_comes_back_as_labelled_conllu(gateway):
    answer = post(gateway, SENTENCE, PLAIN)
    assert "Roleset=support.01|ArgSpans=ARG0:1-1,ARG1:3-4" in answer.text
    assert answer.text == gateway.post("/v1/label", json={"text": SENTENCE}).text


def test_every_format_is_served_with_its_media_type(gateway):
    body = {"text": SENTENCE, "english": "We support your project."}
    for name, output in FORMATS.items():
        answer = gateway.post("/v1/label", params={"format": name}, json=body)
        assert (answer.status_code, answer.headers["Content-Type"]) == (200, output.media_type)
        assert answer.content.startswith((b"PK", b"PAR1")) or "soutenons" in answer.text


def test_the_author_and_the_date_come_from_the_body_or_its_meta(gateway):
    body = {"text": SENTENCE, "method": "direct", "author": "@lina", "meta": {"date": "3 mai 2020"}}
    answer = gateway.post("/v1/label?format=json", json=body).json()
    assert (answer["author"], answer["date"]) == ("lina", "2020-05-03")


def test_an_alias_table_may_be_larger_than_a_request(open_gateway):
    aliases = "".join(f"Parti {n},@compte{n}\n" for n in range(200))
    with open_gateway(ROLECAST_MAX_REQUEST_BYTES=1000) as gateway:
        files = {"file": ("a.txt", SENTENCE), "aliases": ("aliases.csv", aliases)}
        assert gateway.post("/v1/jobs", files=files, data={"method": "direct"}).status_code == 202


def test_the_id_the_translation_and_the_meta_are_used(gateway):
    body = {"text": SENTENCE, "english": "We back your project.", "id": 2**63 + 1, "meta": {"a": [1]}}
    document = gateway.post("/v1/label?format=json", json=body).json()
    assert (document["id"], document["meta"]) == (str(2**63 + 1), {"a": [1]})
    assert document["sentences"][0]["english"] == body["english"]


def test_the_author_and_the_aliases_reach_the_propositions(gateway):
    body = {"text": "Je soutiens Paul.", "method": "direct", "meta": {"par": "marie"}, "author_field": "par"}
    answer = gateway.post("/v1/label?format=propositions", json=body | {"aliases": {"Paul Roux": ["Paul"]}})
    entities = {role: filler["entity"] for role, filler in answer.json()["arguments"].items()}
    assert entities == {"ARG0": "marie", "ARG1": "Paul Roux"}


def test_options_may_be_in_the_query_and_the_body_wins(gateway):
    assert post(gateway, "We sleep.", PLAIN, "?format=json&lang=en").json()["lang"] == "en"
    body = json.dumps({"text": SENTENCE, "method": "direct"})
    assert post(gateway, body, JSON, "?format=json&method=fcfa").json()["method"] == "direct"


@pytest.mark.parametrize(
    ("body", "kind"),
    [
        ("Léa dort.".encode(), "Text/Plain"),
        ("Léa dort.".encode("cp1252"), 'text/plain; charset="Windows-1252"'),
        ('{"text": "Léa dort."}'.encode("utf-8-sig"), "application/json; charset=utf-8"),
    ],
)
def test_a_body_is_read_in_its_declared_encoding(gateway, body, kind):
    assert post(gateway, body, kind, "?format=json&method=direct").json()["text"] == "Léa dort."


@pytest.mark.parametrize(
    ("body", "kind", "query", "status", "code", "cause"),
    [
        ("", PLAIN, "", 422, "empty-text", "empty"),
        ('{"text": " \\n"}', JSON, "", 422, "empty-text", "empty"),
        ("", JSON, "", 422, "invalid-request", "text: Field required"),
        ('{"text": ', JSON, "", 400, "unreadable-body", "line 1 column 9"),
        ('{"text": "\\ud800"}', JSON, "", 400, "unreadable-body", "JSON"),
        ('{"text": "a", "meta": {"b": NaN}}', JSON, "", 400, "unreadable-body", "JSON"),
        ("[" * 100_000, JSON, "", 400, "unreadable-body", "nesting"),
        ('["a"]', JSON, "", 422, "invalid-request", "body"),
        ('{"text": "a", "method": "magic"}', JSON, "", 422, "invalid-request", "'fcfa'"),
        ('{"text": "a", "methode": "fcfa"}', JSON, "", 422, "invalid-request", "methode"),
        ("a", PLAIN, "?method=magic", 422, "invalid-request", "'fcfa'"),
        ("a", PLAIN, "?format=xml", 422, "invalid-request", "'conllu'"),
        ("é".encode("cp1252"), PLAIN, "", 400, "unreadable-body", "charset="),
        ("a", "text/plain; charset=none", "", 400, "unreadable-body", "none"),
        ("a", "application/x-www-form-urlencoded", "", 415, "unsupported-media-type", "text/plain"),
        ("a", None, "", 415, "unsupported-media-type", "missing"),
        ("a" * 100_001, PLAIN, "", 413, "too-large", "ROLECAST_MAX_DOCUMENT_CHARS"),
        ("a" * 1_000_001, PLAIN, "", 413, "too-large", "ROLECAST_MAX_REQUEST_BYTES"),
        ([b"a" * 600_000] * 2, PLAIN, "", 413, "too-large", "ROLECAST_MAX_REQUEST_BYTES"),
    ],
    ids=lambda value: ascii(value)[:24],
)
def test_bad_input_gets_a_problem_that_names_the_cause(gateway, body, kind, query, status, code, cause):
    answer = post(gateway, body, kind, query)
    assert answer.headers["Content-Type"] == "application/problem+json"
    assert (answer.status_code, answer.json()["status"], answer.json()["code"]) == (status, status, code)
    assert cause in answer.json()["detail"]


def test_the_deepest_meta_that_is_accepted_can_be_written(gateway):
    body = '{"text": "Il dort.", "method": "direct", "meta": ' + '{"a":' * 199 + "1" + "}" * 200
    for name in FORMATS:
        assert post(gateway, body, JSON, f"?format={name}").status_code == 200


def test_only_an_upload_may_be_larger_than_a_request(open_gateway):
    files = {"file": ("texts.txt", "Il dort." + "\n" * 3000)}
    with open_gateway(ROLECAST_MAX_REQUEST_BYTES=1000) as gateway:
        assert gateway.post("/v1/jobs", files=files, data={"method": "direct"}).status_code == 202
        assert gateway.post("/v1/allennlp/predict", files=files).status_code in (413, 415)


def test_past_the_queues_bound_requests_get_429_while_the_other_routes_answer(pipeline, open_gateway):
    released, bound = threading.Event(), 48

    class Stalled:
        probe = pipeline.probe

        def label(self, records, options):
            released.wait(PATIENCE)
            return pipeline.label(records, options)

    with (
        open_gateway(Stalled(), ROLECAST_MAX_PENDING_REQUESTS=bound) as gateway,
        ThreadPoolExecutor(bound) as pool,
    ):
        held = [pool.submit(post, gateway, "Il dort.", PLAIN, "?method=direct") for _ in range(bound)]
        depth = f'rolecast_queue_depth{{server="gateway"}} {bound}.0'
        wait_until(lambda: depth in gateway.get("/metrics").text, "a full queue")
        refused = post(gateway, SENTENCE, PLAIN)
        others = [gateway.get(path).status_code for path in ("/healthz", "/v1/jobs")]
        released.set()
        assert {each.result().status_code for each in held} == {200}
    assert (refused.status_code, refused.json()["code"], refused.headers["Retry-After"]) == (429, "busy", "1")
    assert others == [200, 200]
