"""Puts the stages together from the settings. Heavy libraries load only when a local stage does."""

import threading
from collections.abc import Callable, Mapping, Sequence
from functools import cache, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from rolecast_core.errors import ModelError
from rolecast_core.settings import Settings
from rolecast_core.stages import Stage, StageName
from rolecast_models.hardware import lane_count
from rolecast_pipeline.pipeline import Pipeline
from rolecast_pipeline.tracing import Stages

if TYPE_CHECKING:
    from rolecast_models.shared import SharedEncoder

Wrapper = Callable[[StageName, Stage[Any, Any]], Stage[Any, Any]]
"""Puts something around each stage, such as a queue."""

_LOADING = threading.Lock()


def build_pipeline(settings: Settings, wrap: Wrapper = lambda name, stage: stage) -> Pipeline:
    return Pipeline(build_stages(settings, wrap), settings.max_document_chars, lane_count(settings))


def build_stages(settings: Settings, wrap: Wrapper = lambda name, stage: stage) -> Stages:
    """Returns at once: a stage with a URL is called over HTTP, and any other loads on first use."""

    def stage(name: StageName) -> Stage[Any, Any]:
        if settings.url_of(name):
            from rolecast_service.remote import RemoteStage

            return wrap(name, RemoteStage(name, settings))
        return wrap(name, _Lazy(partial(load_stage, name, settings)))

    return Stages(
        parser=stage("parser"),
        translator=stage("translator"),
        english_srl=stage("english-srl"),
        french_srl=stage("french-srl"),
        aligner=stage("aligner"),
        projector=stage("projector"),
        hindi_english=stage("hindi-english"),
    )


def load_stage(name: StageName, settings: Settings) -> Stage[Any, Any]:
    """Load a stage in this process, once, fetching its models if they are missing."""
    with _LOADING:
        try:
            # Where jobs are kept makes no difference to a model.
            return _load_stage(name, settings.model_copy(update={"data_dir": Path()}))
        except ModuleNotFoundError as error:
            raise ModelError(
                f"The {name} stage cannot run here, where {error.name} is not installed. Start "
                f"`rolecast serve {name}`, and set ROLECAST_{name.replace('-', '_').upper()}_URL to it."
            ) from error


@cache
def _load_stage(name: StageName, settings: Settings) -> Stage[Any, Any]:
    match name:
        case "parser":
            from rolecast_parser.parser import Parser

            return Parser(_shared_encoder(settings))
        case "translator":
            from rolecast_translator.translator import Translator

            return Translator(settings)
        case "english-srl" | "french-srl":
            from rolecast_srl.labeller import Labeller

            return Labeller(_shared_encoder(settings), "en" if name == "english-srl" else "fr")
        case "aligner":
            from rolecast_aligner.aligner import Aligner

            return Aligner(_shared_encoder(settings))
        case "projector":
            from rolecast_projector.projector import Projector

            return Projector()
        case "hindi-english":
            from rolecast_hindi.stage import HindiEnglishLabeller

            return HindiEnglishLabeller(settings)


@cache
def _shared_encoder(settings: Settings) -> "SharedEncoder":
    from rolecast_models.shared import SharedEncoder

    return SharedEncoder(settings)


class _Lazy:
    def __init__(self, load: Callable[[], Stage[Any, Any]]) -> None:
        self._load = cache(load)

    @property
    def models(self) -> Mapping[str, str]:
        return self._load().models

    def __call__(self, batch: Sequence[Any]) -> Sequence[Any]:
        return self._load()(batch)
