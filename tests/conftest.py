"""Fixtures for every test. With the six ROLECAST_<STAGE>_URL set, they load no model."""

import gc
import os
import signal
import tempfile
import threading
from contextlib import contextmanager

import pytest
from hypothesis import HealthCheck
from hypothesis import settings as hypothesis_settings

from rolecast.assembly import build_pipeline, load_stage
from rolecast_core.settings import Settings, url_variable
from rolecast_pipeline.routes import CORE_STAGES
from rolecast_pipeline.table import STAGES
from support.processes import Processes
from support.stage_host import stage_apps

hypothesis_settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=50,
    suppress_health_check=[HealthCheck.too_slow],
)
hypothesis_settings.load_profile("seeded")

# So that a run that is stopped still ends the processes that it started.
signal.signal(signal.SIGTERM, signal.default_int_handler)

_KEPT = {*map(url_variable, CORE_STAGES), "ROLECAST_CACHE_DIR", "ROLECAST_THREADS", "ROLECAST_DEVICE"}


@pytest.hookimpl(wrapper=True)
def pytest_collection():
    """Collecting imports torch and spaCy, whose objects the garbage collector would scan again and again."""
    gc.disable()
    try:
        return (yield)
    finally:
        gc.freeze()
        gc.enable()


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if "model_settings" in item.fixturenames:
            item.add_marker("models")


def pytest_sessionfinish():
    """A stopped gateway abandons these threads, and Python aborts if it ends with one inside a model."""
    for thread in threading.enumerate():
        if thread.name in ("readiness", "chunk"):
            thread.join(60)


@pytest.fixture(scope="session")
def _data_dirs(tmp_path_factory):
    return tmp_path_factory.mktemp("data")


@pytest.fixture(scope="session", autouse=True)
def _own_settings(_data_dirs):
    """No test may reach the developer's own jobs, Redis or destinations."""
    with pytest.MonkeyPatch.context() as patch:
        for name in {name for name in os.environ if name.startswith("ROLECAST_")} - _KEPT:
            patch.delenv(name)
        patch.setenv("ROLECAST_DATA_DIR", tempfile.mkdtemp(dir=_data_dirs))
        yield


@pytest.fixture(autouse=True)
def _own_data_dir(_data_dirs, monkeypatch):
    monkeypatch.setenv("ROLECAST_DATA_DIR", tempfile.mkdtemp(dir=_data_dirs))


@pytest.fixture(scope="session")
def model_settings(_own_settings):
    """Loaded stages are cached by their settings, so pass these to `load_stage` to share them."""
    return Settings()


@pytest.fixture(scope="session")
def pipeline(model_settings):
    return build_pipeline(model_settings)


@pytest.fixture(scope="session")
def stage_env(model_settings):
    """The URLs of real stage services, with which a subprocess needs no torch."""
    from rolecast_service.server import serve

    given = {url_variable(name): model_settings.url_of(name) for name in CORE_STAGES}
    if all(given.values()):
        return given
    apps = stage_apps([0] * len(CORE_STAGES), model_settings)
    urls = [f"http://127.0.0.1:{listener.getsockname()[1]}" for listener in apps]
    threading.Thread(target=serve, args=(apps,), daemon=True).start()
    return dict(zip(given, urls, strict=True))


@pytest.fixture(scope="session")
def hindi_url(model_settings):
    from rolecast_service.stage_app import create_stage_app
    from support.threads import serving

    with serving(
        create_stage_app(STAGES["hindi-english"], load_stage("hindi-english", model_settings))
    ) as url:
        yield url


@pytest.fixture
def remote_stages(stage_env, monkeypatch):
    for name, url in stage_env.items():
        monkeypatch.setenv(name, url)


@pytest.fixture
def open_gateway(pipeline, monkeypatch):
    @contextmanager
    def open_with(pipeline=pipeline, **variables):
        from fastapi.testclient import TestClient

        from rolecast.evaluation.sample import evaluate_sample
        from rolecast_gateway.app import create_app

        for name, value in variables.items():
            monkeypatch.setenv(name, str(value))
        with TestClient(
            create_app(pipeline, Settings(), evaluate_sample), base_url="http://localhost"
        ) as client:
            yield client

    return open_with


@pytest.fixture
def gateway(pipeline, open_gateway):
    with open_gateway(pipeline) as client:
        yield client


@pytest.fixture
def processes(tmp_path_factory):
    with Processes(tmp_path_factory.mktemp("processes")) as started:
        yield started


@pytest.fixture(scope="session")
def _redis_server(tmp_path_factory):
    with Processes(tmp_path_factory.mktemp("redis")) as started:
        yield started.redis()


@pytest.fixture
def redis_url(_redis_server):
    from redis import Redis

    with Redis.from_url(_redis_server.url) as connection:
        connection.flushall()
    return _redis_server.url
