"""Chromium, against a real gateway. Every test also fails on a script error or a request to another site."""

import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from rolecast_jobs.store import JobStore
from support.built import finished_job
from support.processes import PATIENCE, Processes

expect.set_options(timeout=PATIENCE * 1000 / 3)


@pytest.fixture(scope="module")
def browser():
    path = shutil.which("chromium") or shutil.which("chromium-browser")
    assert path, "Chromium is not on PATH: `make test-system` installs it"
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=["--disable-gpu"])


@pytest.fixture(scope="module")
def data_dir(tmp_path_factory):
    return tmp_path_factory.mktemp("data")


@pytest.fixture(scope="module")
def server(stage_env, data_dir, tmp_path_factory):
    with Processes(tmp_path_factory.mktemp("processes")) as processes:
        yield processes.serve(env=stage_env | {"ROLECAST_DATA_DIR": data_dir})


@pytest.fixture
def page(browser):
    faults = []
    with browser.new_context(viewport={"width": 1200, "height": 800}) as context:
        context.set_default_timeout(PATIENCE * 1000 / 3)
        context.on("weberror", lambda error: faults.append(error.error.stack))
        context.on("console", lambda line: "Content Security" in line.text and faults.append(line.text))
        context.on(
            "request",
            lambda sent: (
                sent.url.startswith(("http://127.0.0.1:", "blob:", "file:")) or faults.append(sent.url)
            ),
        )
        yield context.new_page()
    assert faults == []


@pytest.fixture
def stored_job(data_dir, tmp_path_factory):
    """Puts a finished job with these clauses on the server, so that no test leans on what the models say."""

    def store(*documents):
        job = finished_job(JobStore(tmp_path_factory.mktemp("built")), documents)
        job.folder.rename(data_dir / "jobs" / job.id)
        return job.id

    return store
