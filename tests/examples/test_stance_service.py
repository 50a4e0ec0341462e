import json
from datetime import UTC, datetime, timedelta

import pytest
from fastapi.testclient import TestClient
from standardwebhooks import Webhook

from stance_example.service import create_app
from support.destinations import SECRET

ARGUMENTS = {
    "ARG0": {"text": "Je", "start": 0, "end": 2, "entity": "alice", "pronoun": True},
    "ARG1": {"text": r"le $\frac$ 🌍", "start": 11, "end": 23},
}
PROPOSITION = {"key": "k", "id": "1", "sentence": "", "english_lemma": "support", "arguments": ARGUMENTS}
PROPOSITION |= {"status": "asserted", "actor_role": "ARG0"}
BATCH = {"type": "propositions", "job": "j", "propositions": [PROPOSITION]}
NOTICE = {"type": "job.ended", "job": "j", "status": "done", "done": 1, "total": 1}


@pytest.fixture
def send(tmp_path):
    client = TestClient(create_app(SECRET, tmp_path))

    def post(message, secret=SECRET, age=timedelta()):
        body, time = json.dumps(message), datetime.now(UTC) - age
        headers = {
            "webhook-id": "m",
            "webhook-timestamp": str(int(time.timestamp())),
            "webhook-signature": Webhook(secret).sign("m", time, body),
        }
        return client.post("/deliveries", content=body, headers=headers).status_code

    return post


def test_a_batch_that_comes_twice_counts_once_and_any_text_is_drawn(send, tmp_path):
    assert [send(BATCH), send(BATCH), send(NOTICE)] == [204] * 3

    assert len((tmp_path / "j.jsonl").read_text().splitlines()) == 1
    assert (tmp_path / "j.png").read_bytes().startswith(b"\x89PNG")


def test_a_corrected_document_replaces_what_came_before(send, tmp_path):
    corrected = {"type": "document.corrected", "job": "j", "replaces": "k", "propositions": []}
    assert [send(BATCH), send(corrected), send(NOTICE)] == [204] * 3

    assert (tmp_path / "j.jsonl").read_text() == ""


def test_a_message_with_a_wrong_or_old_signature_is_refused_and_not_kept(send, tmp_path):
    assert [send(BATCH, secret=b"another key"), send(BATCH, age=timedelta(hours=1))] == [401, 401]

    assert send(NOTICE) == 204
    assert (tmp_path / "j.jsonl").read_text() == ""
