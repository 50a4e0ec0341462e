import re
import threading
from concurrent.futures import Future

from rolecast.assembly import build_stages
from rolecast_core.settings import Settings
from rolecast_core.trace import Translation
from rolecast_gateway.background import in_background
from rolecast_gateway.readiness import Readiness
from rolecast_pipeline.pipeline import Pipeline
from rolecast_pipeline.table import STAGES
from rolecast_service.errors import StageLoading
from rolecast_service.stage_app import create_stage_app
from support.processes import PATIENCE, wait_until
from support.threads import serving


def translating_with(translate, settings):
    translate.models = {}
    stages = build_stages(settings, lambda name, stage: translate if name == "translator" else stage)
    return Pipeline(stages, settings.max_document_chars)


def test_it_is_alive_while_models_load_and_ready_once_the_probe_is_right(open_gateway, model_settings):
    loaded = threading.Event()

    def slow_to_load(batch):
        loaded.wait(PATIENCE)
        return build_stages(model_settings).translator(batch)

    with open_gateway(translating_with(slow_to_load, model_settings)) as gateway:
        waiting = gateway.get("/readyz")
        assert (waiting.status_code, waiting.json()["code"]) == (503, "loading")
        assert gateway.get("/healthz").status_code == 200
        loaded.set()
        assert wait_until(lambda: gateway.get("/readyz").is_success, "readiness")


def test_it_is_not_ready_when_the_probe_comes_out_wrong(open_gateway, model_settings):
    def mute(batch):
        return [Translation(text="", fault="empty") for _ in batch]

    with open_gateway(translating_with(mute, model_settings)) as gateway:
        wait_until(lambda: gateway.get("/readyz").json()["code"] != "loading", "the probe")
        answer = gateway.get("/readyz")
    assert (answer.status_code, answer.json()["code"]) == (503, "model-error")


def test_it_says_which_stage_is_loading_and_then_that_it_is_down(open_gateway, pipeline, monkeypatch):
    with serving(create_stage_app(STAGES["aligner"], Future())) as url:
        monkeypatch.setenv("ROLECAST_ALIGNER_URL", url)
        with open_gateway(pipeline) as gateway:
            loading = gateway.get("/readyz").json()
    with open_gateway(pipeline) as gateway:
        down = gateway.get("/readyz").json()
    assert (loading["code"], down["code"]) == ("loading", "stage-unavailable")
    assert "aligner" in loading["detail"]
    assert "aligner" in down["detail"]


def test_an_outage_during_the_probe_calls_for_another_probe():
    class Probed:
        count = 0

        def probe(self, options):
            self.count += 1
            if self.count == 1:
                assert isinstance(readiness.obstacle(), StageLoading)

    with serving(create_stage_app(STAGES["aligner"], Future())) as url:
        readiness = Readiness(pipeline := Probed(), Settings(aligner_url=url))
        with in_background({"readiness": readiness.watch}, patience=None):
            assert wait_until(lambda: pipeline.count == 2, "a second probe")


def test_the_docs_load_nothing_from_elsewhere(gateway):
    addresses = re.findall(r'(?:src|href)="([^"]+)"', gateway.get("/docs").text)
    assert addresses
    assert all(address.startswith("/docs/") and gateway.get(address).is_success for address in addresses)
