import io
import json
import threading
from concurrent.futures import ThreadPoolExecutor

from rolecast.client import Client
from support.destinations import SECRET, recording
from support.processes import PATIENCE, free_port, wait_until

CORPUS = "".join(f"Marie a acheté {count} livres.\n" for count in range(2, 8)).encode()


def hang_at(recorder, number):
    """The request of this number is taken and never answered. Gives it once it has come, and its release."""
    taken, released = [], threading.Event()

    def reply(message):
        if len(recorder.requests) == number - 1 and not taken:
            taken.append(message)
            released.wait(PATIENCE)
            return 503, {}, b""
        return 200, {}, json.dumps({"heard": message.get("text")}).encode()

    recorder.reply = reply
    return taken, released


def test_delivery_goes_on_where_it_was_when_the_gateway_was_killed(processes, stage_env):
    with recording() as subscriber, recording() as detector:
        destinations = {
            "stance": {"url": subscriber.url, "secret": SECRET, "batch_size": 2},
            "detector": {"kind": "sentences", "url": detector.url, "domain": "books"},
        }
        (batch, release_batch), (question, release_question) = hang_at(subscriber, 2), hang_at(detector, 3)
        gateway = processes.serve(env=stage_env | {"ROLECAST_DESTINATIONS": json.dumps(destinations)})
        with Client(gateway.url) as client, ThreadPoolExecutor() as pool:
            job = client.submit(io.BytesIO(CORPUS), deliver=list(destinations))
            assert client.wait(job.id, timeout=PATIENCE).done == 6
            wait_until(lambda: batch and question, "a message to be out to each destination")
            watched = threading.Event()
            waiting = pool.submit(
                client.wait, job.id, deliveries=True, timeout=PATIENCE, on_status=lambda _: watched.set()
            )
            watched.wait(PATIENCE)

            gateway.kill()
            release_batch.set()
            release_question.set()
            gateway.restart()

            assert [each.delivered for each in waiting.result().deliveries] == [6, 6]
            assert subscriber.accepted[1] == batch[0]
            assert [each["id"] for each in subscriber.propositions] == [
                each.id for each in client.propositions(job.id)
            ]
            assert subscriber.accepted[-1]["type"] == "job.ended"
            sentences = [
                each for document in client.answers(job.id, "detector") for each in document.sentences
            ]
            assert [each.answer["heard"] for each in sentences] == [each.english for each in sentences]
            assert [each["text"] for each in detector.accepted] == [each.english for each in sentences]


def test_a_job_is_labelled_while_its_destination_is_down_and_delivered_when_it_returns(processes, stage_env):
    port = free_port()
    settings = {
        "ROLECAST_DESTINATIONS__STANCE__URL": f"http://127.0.0.1:{port}",
        "ROLECAST_DESTINATIONS__STANCE__SECRET": SECRET,
        "ROLECAST_DELIVERY_MAX_BACKOFF_SECONDS": 1,
    }
    with Client(processes.serve(env=stage_env | settings).url) as client:
        job = client.submit(io.BytesIO(CORPUS), method="direct", deliver="stance")
        assert client.wait(job.id, timeout=PATIENCE).done == 6
        wait_until(lambda: client.job(job.id).deliveries[0].state == "retrying", "the outage to show")

        with recording(port) as subscriber:
            client.wait(job.id, deliveries=True, timeout=PATIENCE)
    assert len(subscriber.propositions) == 6
