import base64
import hmac
import itertools
import logging
import sqlite3
import threading
from contextlib import closing

import pytest

from rolecast_claims.propositions import propositions
from rolecast_gateway.delivery.ledger import LEDGER_SCHEMA, Ledger
from rolecast_gateway.review.corrections import Corrections, subject_of
from support.built import clause, correct, finished_job
from support.destinations import SECRET, recording
from support.processes import PATIENCE, free_port, wait_until

ACCEPT = (200, {}, b"")
CLAUSES = [clause("Léa aide Paul"), clause("Zoé aide Paul")]


def subscriber(url, **settings):
    return {"url": f"{url}/in", "secret": SECRET, **settings}


def expected(job):
    documents = (document for _, document in job.results())
    every = (each for document in documents for each in propositions(document, job.request.attribution))
    return [each.model_dump(mode="json") for each in every]


def received(recorder):
    return [{name: each[name] for name in each if name != "key"} for each in recorder.propositions]


def test_every_proposition_comes_once_in_batches_and_then_the_notice(jobs, recorder):
    job = jobs.create("stance", texts=[*jobs.texts, jobs.texts[0]])
    jobs.deliver(stance=subscriber(recorder.url, batch_size=2))
    status = jobs.until(job, "done")

    *batches, notice = recorder.accepted
    assert sorted(received(recorder), key=lambda each: each["id"]) == expected(job)
    assert {each["speaker"] for each in recorder.propositions} == {"alice"}
    assert [len(batch["propositions"]) for batch in batches] == [2, 2, 2]
    assert len({each["key"] for each in recorder.propositions}) == status.delivered == 6
    summary = {"type": "job.ended", "job": job.id, "status": "done", "total": 5, "done": 5, "failed": 0}
    assert notice == summary | {"delivered": 6, "id": notice["id"]}


def test_every_message_is_signed_over_its_id_time_and_body(jobs, recorder):
    job = jobs.create("stance")
    jobs.deliver(stance=subscriber(recorder.url, authorization="Bearer token"))
    jobs.until(job, "done")

    assert len(recorder.requests) == 2
    for request in recorder.requests:
        signed = f"{request.json['id']}.{request.headers['webhook-timestamp']}.".encode() + request.body
        signature = base64.b64encode(hmac.digest(base64.b64decode(SECRET), signed, "sha256")).decode()
        assert request.headers["webhook-signature"] == f"v1,{signature}"
        assert request.headers["webhook-id"] == request.json["id"]
        assert (request.path, request.headers["Authorization"]) == ("/in", "Bearer token")


def test_results_go_out_while_the_job_runs_in_whatever_order_they_finish(jobs, recorder):
    job = jobs.create("stance", finished=False)
    jobs.deliver(stance=subscriber(recorder.url))
    jobs.finish(job, slice(3, None))
    wait_until(lambda: jobs.status(job).delivered)

    assert [each["lemma"] for each in recorder.propositions] == ["refuser"]
    assert jobs.status(job).state == "sending"
    jobs.finish(job)
    assert jobs.until(job, "done").delivered == len(expected(job))


def test_a_batch_sent_again_is_the_same_even_after_more_results_and_a_restart(jobs, recorder):
    recorder.reply = lambda message: (503, {}, b"")
    job = jobs.create("stance", finished=False)
    jobs.finish(job, slice(1))
    jobs.deliver(stance=subscriber(recorder.url))
    status = jobs.until(job, "retrying")
    assert (status.delivered, status.last_error) == (0, "The destination answered 503 Service Unavailable.")

    jobs.finish(job)
    jobs.stop()
    recorder.reply = lambda message: ACCEPT
    jobs.deliver(stance=subscriber(recorder.url))
    status = jobs.until(job, "done")

    assert recorder.accepted[0] == recorder.requests[0].json
    assert received(recorder) == expected(job)
    assert (status.failed_attempts, status.last_error, status.next_attempt) == (0, None, None)


@pytest.mark.parametrize("refusal", [302, 400, 401, 404, 500])
def test_no_refusal_drops_a_batch_or_the_notice(jobs, recorder, refusal):
    replies = itertools.cycle([(refusal, {"Location": "/elsewhere"}, b""), ACCEPT])
    recorder.reply = lambda message: next(replies)
    job = jobs.create("stance")
    jobs.deliver(stance=subscriber(recorder.url))
    jobs.until(job, "done")

    assert received(recorder) == expected(job)
    assert [request.json for request in recorder.requests[::2]] == recorder.accepted
    assert {request.path for request in recorder.requests} == {"/in"}


def test_the_pause_grows_with_each_failure(jobs, recorder):
    recorder.reply = lambda message: (503, {}, b"") if len(recorder.requests) < 3 else ACCEPT
    job = jobs.create("stance")
    jobs.deliver(backoff=0.3, stance=subscriber(recorder.url))
    jobs.until(job, "done")

    times = [request.time for request in recorder.requests]
    assert all(times[at + 1] - times[at] >= 0.75 * 0.3 * 2**at for at in range(3))


def test_retry_after_holds_back_every_job_of_the_destination(jobs, recorder):
    recorder.reply = lambda message: ACCEPT if recorder.requests else (429, {"Retry-After": 1}, b"")
    both = jobs.create("stance"), jobs.create("stance")
    jobs.deliver(stance=subscriber(recorder.url))
    for job in both:
        jobs.until(job, "done")

    assert recorder.requests[1].time - recorder.requests[0].time >= 1


def test_a_job_that_is_refused_holds_up_no_other(jobs, recorder):
    refused, other = jobs.create("stance"), jobs.create("stance")
    recorder.reply = lambda message: (422, {}, b"") if message["job"] == refused.id else ACCEPT
    jobs.deliver(stance=subscriber(recorder.url))

    assert jobs.until(other, "done").delivered == len(expected(other))
    assert jobs.until(refused, "retrying").delivered == 0


def test_destinations_that_hang_or_are_down_hold_up_no_other(jobs, recorder):
    released, port = threading.Event(), free_port()
    with recording() as hanging:
        hanging.reply = lambda message: released.wait(PATIENCE) and ACCEPT
        job = jobs.create("hanging", "down", "well")
        down = subscriber(f"http://127.0.0.1:{port}")
        jobs.deliver(hanging=subscriber(hanging.url), down=down, well=subscriber(recorder.url))

        jobs.until(job, "done", "well")
        assert jobs.until(job, "retrying", "down").last_error == "The destination cannot be reached."
        assert jobs.status(job, "hanging").delivered == 0
        released.set()
        with recording(port) as back:
            jobs.until(job, "done", "down")
            jobs.until(job, "done", "hanging")
    assert received(back) == received(hanging) == received(recorder)


def test_a_smaller_batch_size_frees_a_batch_that_was_too_large(jobs, recorder):
    recorder.reply = lambda message: (413, {}, b"") if len(message.get("propositions", ())) > 2 else ACCEPT
    job = jobs.create("stance")
    jobs.deliver(stance=subscriber(recorder.url))
    jobs.until(job, "retrying")
    jobs.deliver(stance=subscriber(recorder.url, batch_size=2))
    jobs.until(job, "done")

    assert received(recorder) == expected(job)


def test_a_retried_job_delivers_its_new_results_and_a_second_notice(jobs, recorder):
    job = jobs.create("stance", finished=False)
    jobs.finish(job, failing=[jobs.texts[-1]])
    jobs.deliver(stance=subscriber(recorder.url))
    jobs.until(job, "done")
    job.retry()
    assert jobs.status(job).state == "sending"
    jobs.finish(job)
    jobs.until(job, "done")

    notices = [message for message in recorder.accepted if message["type"] == "job.ended"]
    assert [notice["failed"] for notice in notices] == [1, 0]
    assert notices[0]["id"] != notices[1]["id"]
    assert received(recorder) == expected(job)


def held(recorder):
    """What a subscriber has in the end, if it does as the manual says."""
    kept = {}
    for message in recorder.accepted:
        if replaced := message.get("replaces"):
            kept = {key: each for key, each in kept.items() if not key.startswith(replaced)}
        kept = {each["key"]: each for each in message.get("propositions", ())} | kept
    return sorted((each["id"], each["roleset"]) for each in kept.values())


def test_a_correction_and_its_undoing_follow_each_copy_that_was_delivered(store, jobs, recorder):
    job = finished_job(store, [*CLAUSES, CLAUSES[0]], deliver=["stance"])
    jobs.deliver(stance=subscriber(recorder.url))
    jobs.until(job, "done")
    model = held(recorder)
    correct(job, 0, "back.01")
    jobs.until(job, "done")
    assert held(recorder) == [("0", "back.01"), ("1", "support.01"), ("2", "back.01")]
    Corrections(job.folder).undo(subject_of(job.result(0)))
    jobs.until(job, "done")

    assert held(recorder) == model
    assert recorder.accepted[-1]["type"] == "job.ended"
    assert len({each["id"] for each in recorder.accepted}) == len(recorder.accepted)


def test_a_correction_changes_the_batches_to_come_and_not_the_one_that_is_out(store, jobs, recorder):
    recorder.reply = lambda message: (503, {}, b"")
    job = finished_job(store, CLAUSES, deliver=["stance"])
    jobs.deliver(stance=subscriber(recorder.url, batch_size=1))
    jobs.until(job, "retrying")
    for position in (0, 1):
        correct(job, position, "back.01")
    recorder.reply = lambda message: ACCEPT
    jobs.until(job, "done")

    assert recorder.accepted[0] == recorder.requests[0].json
    kinds = [each["type"] for each in recorder.accepted]
    assert kinds == ["propositions", "document.corrected", "propositions", "job.ended"]
    assert held(recorder) == [("0", "back.01"), ("1", "back.01")]


def test_a_cancelled_job_delivers_what_it_has_and_says_so(jobs, recorder):
    job = jobs.create("stance", finished=False)
    jobs.finish(job, slice(1))
    job.cancel()
    jobs.deliver(stance=subscriber(recorder.url))

    assert jobs.until(job, "done").delivered == 1
    assert recorder.accepted[-1]["status"] == "cancelled"


def test_a_job_deleted_during_its_delivery_leaves_nothing_behind(jobs, recorder):
    doomed = jobs.create("stance")
    recorder.reply = lambda message: (message["job"] == doomed.id and jobs.store.delete(doomed.id)) or ACCEPT
    jobs.deliver(stance=subscriber(recorder.url))
    wait_until(lambda: recorder.requests)
    later = jobs.create("stance")
    jobs.until(later, "done")

    assert [folder.name for folder in jobs.store.folder.iterdir()] == [later.id]


def test_only_the_jobs_that_name_a_destination_reach_it(jobs, recorder):
    _, unnamed, named = jobs.create(), jobs.create("removed"), jobs.create("stance")
    jobs.deliver(stance=subscriber(recorder.url))
    jobs.until(named, "done")

    assert {message["job"] for message in recorder.accepted} == {named.id}
    assert "no longer name" in jobs.status(unnamed).last_error


def test_neither_the_log_nor_the_status_quotes_the_answer_or_the_url(jobs, recorder, caplog):
    recorder.reply = lambda message: (422, {}, message["propositions"][0]["sentence"].encode())
    job = jobs.create("stance")
    with caplog.at_level(logging.INFO, "rolecast_pipeline"):
        jobs.deliver(stance=subscriber(recorder.url))
        status = jobs.until(job, "retrying")
        shown = status.model_dump_json() + wait_until(lambda: caplog.text)

    assert "422" in caplog.text
    assert "soutenons" not in shown
    assert recorder.url not in shown


def test_a_batch_that_could_not_be_recorded_is_sent_again(jobs, recorder, monkeypatch):
    record, faults = Ledger.record, [sqlite3.OperationalError("database or disk is full")]

    def record_unless_full(ledger, progress):
        if progress.delivered and faults:
            raise faults.pop()
        record(ledger, progress)

    monkeypatch.setattr(Ledger, "record", record_unless_full)
    job = jobs.create("stance")
    jobs.deliver(stance=subscriber(recorder.url))

    assert jobs.until(job, "done").delivered == len(expected(job))
    first, again, _ = recorder.accepted
    assert first == again


def test_a_ledger_of_a_later_release_is_refused_clearly(jobs):
    job = jobs.create("stance")
    with closing(sqlite3.connect(job.folder / "deliveries.sqlite")) as database:
        database.execute(f"PRAGMA user_version = {LEDGER_SCHEMA.version + 1}")
    jobs.deliver()

    assert "Upgrade Rolecast" in jobs.status(job).last_error
