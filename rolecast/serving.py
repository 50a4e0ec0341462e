"""Starts the gateway or a stage's service, and refuses to expose either without its key."""

from concurrent.futures import Future
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from rolecast.assembly import build_pipeline, load_stage
from rolecast_core.errors import ModelMissing
from rolecast_core.settings import Settings
from rolecast_core.stages import Stage
from rolecast_models.hardware import lane_count
from rolecast_pipeline.routes import CORE_STAGES
from rolecast_pipeline.table import STAGES
from rolecast_service.access import is_loopback
from rolecast_service.batching import BatchingStage
from rolecast_service.context import in_thread
from rolecast_service.errors import CannotServe
from rolecast_service.logs import log_as_json
from rolecast_service.metrics import MeasuredStage
from rolecast_service.server import listen, serve
from rolecast_service.settings import ServiceSettings
from rolecast_service.stage_app import create_stage_app
from rolecast_service.watchdog import WatchedStage

_INTERNAL_PORT = 8001


@dataclass(frozen=True)
class Binding:
    host: str
    port: int
    published_on: str | None = None

    @property
    def address(self) -> str:
        """Where other machines would reach it."""
        return self.published_on or self.host or "every address"

    @property
    def is_exposed(self) -> bool:
        return self.published_on != "none" and not is_loopback(self.address)


def serve_stage(name: str, binding: Binding) -> None:
    settings = Settings()
    if binding.is_exposed and not ServiceSettings().service_secret:
        raise _unguarded(f"the {name} stage", binding, "ROLECAST_SERVICE_SECRET")
    listener = listen(binding.host, binding.port)
    log_as_json(name)
    stage: Future[Stage[Any, Any]] = in_thread(lambda: WatchedStage(load_stage(name, settings)))
    serve({listener: create_stage_app(STAGES[name], stage, lane_count(settings))}, stage)


def serve_gateway(binding: Binding, internal_port: int | None) -> None:
    # A stage's image lacks what the gateway imports.
    from rolecast.evaluation.sample import evaluate_sample
    from rolecast_gateway.app import create_app, create_internal_app
    from rolecast_jobs.settings import JobSettings

    settings, service = Settings(), ServiceSettings()
    if internal_port is None:
        internal_port = service.internal_port
    if internal_port is None and JobSettings().redis_url:
        internal_port = _INTERNAL_PORT
    if binding.is_exposed and not service.api_key:
        raise _unguarded("the gateway", binding, "ROLECAST_API_KEY")
    # A container's internal port is published only by the override that demands the secret.
    if (
        internal_port is not None
        and binding.is_exposed
        and not (binding.published_on or service.service_secret)
    ):
        raise _unguarded("the internal routes", binding, "ROLECAST_SERVICE_SECRET")

    def shared_fairly(name: str, stage: Stage[Any, Any]) -> Stage[Any, Any]:
        measured = MeasuredStage(name, stage)
        return (
            measured if settings.url_of(name) else BatchingStage(WatchedStage(measured), lane_count(settings))
        )

    public = create_app(build_pipeline(settings, shared_fairly), settings, evaluate_sample)
    apps = {listen(binding.host, binding.port): public}
    if internal_port is not None:
        apps[listen(binding.host, internal_port)] = create_internal_app(public)
    log_as_json("gateway")
    serve(apps, in_thread(lambda: _load_core(settings)))


def _load_core(settings: Settings) -> None:
    """With no network `fast` still answers, and readiness says what is missing and tries again."""
    with suppress(ModelMissing):
        for name in CORE_STAGES:
            if not settings.url_of(name):
                load_stage(name, settings)


def _unguarded(what: str, binding: Binding, setting: str) -> CannotServe:
    return CannotServe(
        f"Serving {what} on {binding.address} would open users' text to the network. "
        f"Set {setting} to a long random string, or stay on 127.0.0.1."
    )
