"""What a route can ask for."""

from collections.abc import AsyncIterator
from typing import Annotated

from fastapi import Depends, Request

from rolecast_core.errors import EmptyText, ModelError, RolecastError, StageUnavailable
from rolecast_core.settings import Settings
from rolecast_pipeline.pipeline import Pipeline
from rolecast_service.errors import Busy, Loading

LABELLING_ERRORS: tuple[type[RolecastError], ...] = (EmptyText, Busy, ModelError, StageUnavailable, Loading)


async def _settings(request: Request) -> Settings:
    settings: Settings = request.app.state.settings
    return settings


async def _admitted_pipeline(request: Request) -> AsyncIterator[Pipeline]:
    with request.app.state.admission.place():
        yield request.app.state.pipeline


SettingsDep = Annotated[Settings, Depends(_settings)]
PipelineDep = Annotated[Pipeline, Depends(_admitted_pipeline, scope="function")]
"""The route holds a place in the bounded queue while it runs."""
