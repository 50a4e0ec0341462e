"""Puts the stages together from the settings. Heavy libraries load only when a local stage does."""

import threading
from collections.abc import Callable, Mapping, Sequence
from functools import cache, partial
from pathlib import Path
from pkgutil import resolve_name
from typing import TYPE_CHECKING, Any

from rolecast_core.errors import ModelError
from rolecast_core.settings import Settings, url_variable
from rolecast_core.stages import Stage
from rolecast_models.hardware import lane_count, thread_count
from rolecast_pipeline.pipeline import Pipeline
from rolecast_pipeline.table import STAGES
from rolecast_pipeline.tracing import Stages

if TYPE_CHECKING:
    from rolecast_models.model import Model

Wrapper = Callable[[str, Stage[Any, Any]], Stage[Any, Any]]
"""Puts something around each stage, such as a queue."""

_LOADING = {row.method: threading.Lock() for row in STAGES.values()}
"""A stage that is a method by itself does not wait for the others' download."""


def build_pipeline(settings: Settings, wrap: Wrapper = lambda name, stage: stage) -> Pipeline:
    processes = 1 if settings.url_of("fast") else thread_count(settings)
    return Pipeline(
        build_stages(settings, wrap), settings.max_document_chars, lane_count(settings), processes
    )


def build_stages(settings: Settings, wrap: Wrapper = lambda name, stage: stage) -> Stages:
    """Returns at once: a stage with a URL is called over HTTP, and any other loads on first use."""

    def stage(name: str) -> Stage[Any, Any]:
        if settings.url_of(name):
            from rolecast_service.remote import RemoteStage

            return RemoteStage(STAGES[name], settings)
        return _Lazy(partial(load_stage, name, settings))

    return Stages({name: wrap(name, stage(name)) for name in STAGES})


def load_stage(name: str, settings: Settings) -> Stage[Any, Any]:
    """Load a stage in this process, once, fetching its models if they are missing."""
    with _LOADING[STAGES[name].method]:
        try:
            # Where jobs are kept, and where other stages run, make no difference to a model.
            own = {name: getattr(settings, name) for name in Settings.model_fields} | {"data_dir": Path()}
            return _load_stage(name, Settings.model_construct(None, **own))
        except ModuleNotFoundError as error:
            raise ModelError(
                f"The {name} stage cannot run here, where {error.name} is not installed. Start "
                f"`rolecast serve {name}`, and set {url_variable(name)} to it."
            ) from error


@cache
def _load_stage(name: str, settings: Settings) -> Stage[Any, Any]:
    row = STAGES[name]
    given = {"settings": settings, "lang": row.lang}
    arguments = [_base_model(settings) if each == "model" else given[each] for each in row.built_from]
    stage: Stage[Any, Any] = resolve_name(row.built_by)(*arguments)
    return stage


@cache
def _base_model(settings: Settings) -> "Model":
    from rolecast_models.folder import ModelFolder
    from rolecast_models.model import Model

    return Model(ModelFolder.open(settings.model_dir), settings)


class _Lazy:
    def __init__(self, load: Callable[[], Stage[Any, Any]]) -> None:
        self._load = cache(load)

    @property
    def models(self) -> Mapping[str, str]:
        return self._load().models

    def __call__(self, batch: Sequence[Any]) -> Sequence[Any]:
        return self._load()(batch)
