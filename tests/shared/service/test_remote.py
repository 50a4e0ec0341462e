"""How a stage's faults reach its caller. The stages here exist to cause them."""

import socket
import threading
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager

import httpx
import pytest

from rolecast_core.errors import BadInput, ModelError, RolecastError, StageUnavailable
from rolecast_core.settings import Settings
from rolecast_core.stages import TranslationRequest
from rolecast_core.trace import Translation
from rolecast_pipeline.table import STAGES
from rolecast_service.context import request_scope
from rolecast_service.errors import StageBusy, StageCrashed, StageLoading
from rolecast_service.remote import RemoteStage
from rolecast_service.stage_app import create_stage_app
from support.processes import PATIENCE, wait_until
from support.threads import serving

BATCH = [TranslationRequest(text="Bonjour")]


class Faulty:
    def __init__(self, before=lambda: None):
        self.models = {}
        self._before = before

    def __call__(self, batch):
        self._before()
        return [Translation(text=item.text) for item in batch]


def raising(error):
    def fail():
        raise error

    return Faulty(fail)


def remote(url):
    return RemoteStage(STAGES["translator"], Settings(translator_url=url))


def served(stage, name="translator", **where):
    return serving(create_stage_app(STAGES[name], stage), **where)


@contextmanager
def closed_port():
    with socket.socket() as bound:
        bound.bind(("127.0.0.1", 0))
        yield f"http://127.0.0.1:{bound.getsockname()[1]}"


def error_of(stage):
    with pytest.raises(RolecastError) as caught:
        stage(BATCH)
    return caught.value


def test_a_refused_connection_names_the_stage_and_is_no_crash():
    with closed_port() as url:
        error = error_of(remote(url))
    assert (type(error), error.stage) == (StageUnavailable, "translator")


def test_a_connection_dropped_after_the_request_is_a_crash():
    with socket.create_server(("127.0.0.1", 0)) as server, ThreadPoolExecutor() as pool:
        outcome = pool.submit(error_of, remote(f"http://127.0.0.1:{server.getsockname()[1]}"))
        with server.accept()[0] as connection:
            connection.recv(1)
        assert type(outcome.result()) is StageCrashed


def test_a_stage_that_never_answers_a_batch_counts_as_crashed(monkeypatch):
    monkeypatch.setenv("ROLECAST_STAGE_TIMEOUT_SECONDS", "0.1")
    with socket.create_server(("127.0.0.1", 0)) as server:
        assert type(error_of(remote(f"http://127.0.0.1:{server.getsockname()[1]}"))) is StageCrashed


def test_a_url_without_a_scheme_names_its_setting():
    assert "ROLECAST_TRANSLATOR_URL" in str(error_of(remote("localhost")))


def test_a_url_of_another_stage_is_refused():
    with served(Faulty(), "parser") as url:
        error = error_of(remote(url))
    assert type(error) is StageUnavailable
    assert "is not this stage" in str(error)


class Particular(BadInput):
    code = "particular"


@pytest.mark.parametrize("sent", [Particular("Why."), ModelError("Why.")])
def test_a_stages_own_error_keeps_its_code(sent):
    with served(raising(sent)) as url:
        error = error_of(remote(url))
    assert error.failure == sent.failure
    assert isinstance(error, ModelError) == isinstance(sent, ModelError)


def test_an_unexpected_failure_is_left_for_the_pipeline_to_blame_on_a_document():
    with served(raising(KeyError("word"))) as url:
        error = error_of(remote(url))
    assert (type(error), error.code) == (RolecastError, "internal-error")
    assert "KeyError" in str(error)


def test_the_secret_is_needed(monkeypatch):
    monkeypatch.setenv("ROLECAST_SERVICE_SECRET", "right")
    with served(Faulty()) as url:
        assert remote(url)(BATCH)[0].text == "Bonjour"
        monkeypatch.setenv("ROLECAST_SERVICE_SECRET", "wrong")
        error = error_of(remote(url))
    assert type(error) is StageUnavailable
    assert "ROLECAST_SERVICE_SECRET" in str(error)


def test_a_loading_stage_is_alive_but_not_ready_and_callers_wait_for_it():
    loading = Future()
    with served(loading) as url, ThreadPoolExecutor() as pool:
        answers = pool.submit(remote(url), BATCH)
        assert httpx.get(f"{url}/healthz").status_code == 200
        with pytest.raises(StageLoading):
            remote(url).check()
        loading.set_result(Faulty())
        assert answers.result()[0].text == "Bonjour"


def test_a_full_queue_answers_429_while_health_answers_and_jobs_cannot_fill_it(monkeypatch):
    monkeypatch.setenv("ROLECAST_MAX_PENDING_REQUESTS", "1")
    monkeypatch.setenv("ROLECAST_STAGE_WAIT_SECONDS", "0")
    released = threading.Event()

    def as_a_job(url):
        with request_scope("job", background=True):
            return remote(url)(BATCH)

    with served(Faulty(lambda: released.wait(PATIENCE))) as url, ThreadPoolExecutor() as pool:
        held = []
        for call in (as_a_job, lambda url: remote(url)(BATCH)):
            held.append(pool.submit(call, url))
            depth = f'rolecast_queue_depth{{server="translator"}} {len(held)}.0'
            wait_until(lambda depth=depth: depth in httpx.get(f"{url}/metrics").text, "a place to be taken")
        refused = httpx.post(f"{url}/v1/stages/translator", json={"items": [{"text": "a"}]})
        error, health = error_of(remote(url)), httpx.get(f"{url}/healthz")
        released.set()
        assert [each.result()[0].text for each in held] == ["Bonjour"] * 2
    assert (refused.status_code, refused.headers["Retry-After"], health.status_code) == (429, "1", 200)
    assert type(error) is StageBusy


def test_calls_spread_over_a_scaled_stages_replicas_and_pass_over_a_dead_one(monkeypatch):
    monkeypatch.setenv("ROLECAST_ALLOWED_HOSTS", "scaled")
    resolve, reached = socket.getaddrinfo, set()

    def replicas(host, *rest, **options):
        addresses = ["127.0.0.1", "127.0.0.2", "127.0.0.3"] if host == "scaled" else [host]
        return [entry for address in addresses for entry in resolve(address, *rest, **options)]

    monkeypatch.setattr(socket, "getaddrinfo", replicas)
    with served(Faulty(lambda: reached.add(1))) as url, socket.socket() as dead:
        port = httpx.URL(url).port
        dead.bind(("127.0.0.3", port))
        with served(Faulty(lambda: reached.add(2)), host="127.0.0.2", port=port):
            for _ in range(30):
                remote(f"http://scaled:{port}")(BATCH)
    assert reached == {1, 2}
