import json

import pytest
from fastapi import FastAPI
from fastapi.responses import StreamingResponse
from fastapi.testclient import TestClient

from rolecast_service.logs import JsonFormatter
from rolecast_service.scaffold import equip


@pytest.fixture
def client(caplog, monkeypatch):
    caplog.set_level("INFO", "rolecast_service")
    monkeypatch.setattr(caplog.handler, "formatter", JsonFormatter("test"))
    app = equip(FastAPI())

    @app.get("/fail/{word}")
    def fail(word: str):
        raise ValueError(word)

    @app.get("/stream")
    def stream():
        return StreamingResponse(str(1 / number) for number in (1, 0))

    return TestClient(app, base_url="http://localhost")


def test_a_failure_is_a_problem_whose_log_has_the_request_id_and_none_of_the_users_words(client, caplog):
    answer = client.get("/fail/rutabaga?q=rutabaga")
    failure, answered = map(json.loads, caplog.text.splitlines())
    assert (answer.status_code, answer.headers["Content-Type"]) == (500, "application/problem+json")
    assert answer.json()["request_id"] == failure["request_id"] == answer.headers["X-Request-ID"]
    assert (failure["error"], failure["stack"][-1].split()[-1]) == ("ValueError", "fail")
    assert (answered["route"], answered["status"]) == ("/fail/{word}", 500)
    assert "rutabaga" not in caplog.text


@pytest.mark.parametrize(
    ("offered", "is_kept"), [("run-7.a", True), ("two words", False), ("a" * 129, False)]
)
def test_a_callers_request_id_is_kept_if_it_is_a_plain_token(client, offered, is_kept):
    answer = client.get("/healthz", headers={"X-Request-ID": offered})
    assert (answer.headers["X-Request-ID"] == offered) == is_kept


def test_a_stream_that_fails_does_not_end_as_if_it_were_whole(client):
    with pytest.raises(ZeroDivisionError):
        client.get("/stream")
