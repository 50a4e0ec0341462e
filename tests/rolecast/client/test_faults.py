"""The client against a server that misbehaves on cue."""

import io
import json

import httpx
import numpy as np
import pytest

from rolecast.client import (
    Busy,
    ClientError,
    InvalidRequest,
    ServerError,
    Unavailable,
    UnexpectedAnswer,
    Unfinished,
    Unreachable,
)
from rolecast.client.session import Session
from support.processes import free_port

JOB = {"id": "a", "total": 2, "done": 1, "failed": 0, "distinct": 2, "name": "a.txt", "lang": "fr"}
JOB |= {"method": "direct", "created": "2017-03-20T20:00:00Z"}


def job(status):
    return httpx.Response(200, json=JOB | {"status": status})


def problem(status, **headers):
    return httpx.Response(status, json={"code": "the-code", "detail": "The cause."}, headers=headers)


class CutStream(httpx.SyncByteStream, httpx.AsyncByteStream):
    def __iter__(self):
        yield b"# sent_id = 1\n"
        raise httpx.RemoteProtocolError("incomplete chunked read")

    async def __aiter__(self):
        for piece in self:
            yield piece


@pytest.fixture
def pauses(monkeypatch):
    taken = []

    async def pause(_, seconds):
        taken.append(seconds)

    monkeypatch.setattr(Session, "pause", pause)
    return taken


@pytest.fixture
def scripted(connect, pauses):
    def make(*replies, **options):
        requests, remaining = [], iter(replies)

        def answer(request):
            requests.append(request)
            if isinstance(reply := next(remaining), Exception):
                raise reply
            return reply

        return connect(transport=httpx.MockTransport(answer), **options), requests

    return make


def test_passing_faults_are_retried_after_pauses_that_grow_or_are_asked_for(scripted, pauses):
    faults = httpx.ConnectError(""), problem(503), httpx.Response(502), problem(429, **{"Retry-After": "40"})
    client, _ = scripted(*faults, job("done"))

    assert client.job("a").status == "done"
    assert pauses[0] < pauses[1] < pauses[2] < 40 <= pauses[3]


def test_a_submission_whose_answer_is_lost_is_sent_again_whole_under_the_same_key(scripted):
    client, requests = scripted(httpx.ReadError(""), job("queued"), job("queued"))
    for _ in range(2):
        client.submit(io.BytesIO(b"Il pleut."))

    lost, repeated, other = (request.headers["Idempotency-Key"] for request in requests)
    assert lost == repeated != other
    assert all(b"Il pleut." in request.content for request in requests)


@pytest.mark.parametrize(
    ("status", "headers", "attempts", "error"),
    [
        (422, {}, 1, InvalidRequest),
        (500, {}, 1, ServerError),
        (429, {"Retry-After": "3600"}, 1, Busy),
        (503, {}, 3, Unavailable),
    ],
)
def test_an_error_is_raised_once_retrying_cannot_help(scripted, status, headers, attempts, error):
    client, requests = scripted(*(problem(status, **headers) for _ in range(9)), retries=2)
    with pytest.raises(error, match="The cause") as raised:
        client.job("a")
    assert (raised.value.code, len(requests)) == ("the-code", attempts)


def test_waiting_outlasts_an_outage_longer_than_the_retries(scripted):
    client, _ = scripted(job("running"), *[httpx.ConnectError("refused")] * 20, job("done"), retries=1)
    seen = []

    assert client.wait("a", on_status=seen.append).status == "done"
    assert "No server answers" in seen[1].waiting_for


def test_waiting_stops_at_its_timeout(scripted):
    client, _ = scripted(job("running"))
    with pytest.raises(Unfinished, match="still running"):
        client.wait("a", timeout=0)


def test_partial_results_must_be_asked_for(scripted):
    client, _ = scripted(
        *(httpx.Response(200, headers={"Rolecast-Job-Status": "running"}, text="#") for _ in "ab")
    )
    with pytest.raises(Unfinished, match="running"):
        list(client.export("a"))
    assert list(client.export("a", partial=True)) == [b"#"]


def test_a_download_that_is_cut_leaves_the_earlier_file_and_no_other(scripted, tmp_path):
    client, _ = scripted(httpx.Response(200, headers={"Rolecast-Job-Status": "done"}, stream=CutStream()))
    (tmp_path / "out").write_text("earlier")
    with pytest.raises(Unreachable, match="broke off"):
        client.download("a", tmp_path / "out")
    assert {file.name: file.read_text() for file in tmp_path.iterdir()} == {"out": "earlier"}


def test_another_program_at_the_url_is_named_as_the_cause(scripted):
    client, _ = scripted(httpx.Response(200, text="<html>"))
    with pytest.raises(UnexpectedAnswer, match="Rolecast gateway"):
        client.job("a")


def test_no_server_is_named_as_the_cause(connect):
    with pytest.raises(Unreachable, match="rolecast serve"):
        connect(f"http://127.0.0.1:{free_port()}", retries=0).job("a")


@pytest.mark.parametrize(
    ("options", "cause"),
    [({"url": "http://"}, "URL"), ({"url": "localhost:port"}, "URL"), ({"api_key": "clé"}, "API key")],
)
def test_a_wrong_url_or_key_is_refused_at_once(connect, options, cause):
    with pytest.raises(ClientError, match=cause):
        connect(**options)


def test_a_misspelt_option_is_refused_before_anything_is_sent(scripted):
    client, requests = scripted()
    with pytest.raises(TypeError, match=r"'textfield'.*text_field"):
        client.submit(io.BytesIO(b"Il pleut."), textfield="message")
    assert requests == []


def test_an_option_at_its_default_is_not_sent_to_a_server_that_may_not_know_it(scripted):
    client, requests = scripted(httpx.Response(200))
    client.label_as("Oui", "conllu", check=True, min_confidence=0.5)

    sent = {"text": "Oui", "meta": {}, "lang": "fr", "method": "projection", "min_confidence": 0.5}
    assert json.loads(requests[0].content) == sent


@pytest.mark.parametrize("check", [False, 0, None, np.False_])
def test_any_false_value_turns_the_check_off(scripted, check):
    client, requests = scripted(httpx.Response(200))
    client.label_as("Oui", "conllu", check=check)
    assert json.loads(requests[0].content)["check"] is False
