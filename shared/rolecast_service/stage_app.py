"""Turns any stage into a FastAPI service."""

import asyncio
import logging
from concurrent.futures import Future
from functools import cache
from typing import Any

from fastapi import FastAPI, Request

from rolecast_core.errors import RolecastError
from rolecast_core.stages import Contract, Stage
from rolecast_service.batching import BatchingStage, blaming_the_machine
from rolecast_service.context import BACKGROUND_HEADER
from rolecast_service.errors import Loading
from rolecast_service.limits import Admission, takes_upload
from rolecast_service.metrics import MeasuredStage
from rolecast_service.scaffold import equip
from rolecast_service.settings import ServiceSettings
from rolecast_service.wire import Answers, Batch, StageReady, stage_path

logger = logging.getLogger(__name__)


def create_stage_app(
    contract: Contract, stage: Stage[Any, Any] | Future[Stage[Any, Any]], lanes: int = 1
) -> FastAPI:
    """Given a future, the service is alive at once, and ready when its stage has loaded."""
    name, request_type, answer_type = contract.name, contract.request, contract.answer
    app = FastAPI(title=f"Rolecast {name}", docs_url=None, redoc_url=None)
    # Jobs have a queue of their own, so that they can never fill that of the requests.
    requests, jobs = (Admission(name, ServiceSettings().max_pending_requests) for _ in range(2))

    @cache
    def loaded() -> BatchingStage:
        if isinstance(stage, Future) and not stage.done():
            raise Loading(f"The {name} stage is loading its models.")
        own = stage.result() if isinstance(stage, Future) else stage
        return BatchingStage(MeasuredStage(name, own), lanes)

    @app.get("/readyz")
    async def ready() -> StageReady:
        return StageReady(models=dict(loaded().models))

    @app.post(stage_path(name))
    @takes_upload
    async def run(batch: Batch[request_type], request: Request) -> Answers[answer_type]:  # type: ignore[valid-type]
        in_background = BACKGROUND_HEADER in request.headers
        with (jobs if in_background else requests).place():
            try:
                with blaming_the_machine(name, batch.items):
                    answers = await asyncio.wrap_future(loaded().submit(batch.items, in_background))
            except RolecastError:
                raise
            except Exception as error:
                logger.exception("A batch failed")
                raise RolecastError(f"Labelling failed with {type(error).__name__}: {error}") from error
        return Answers[answer_type](items=tuple(answers), models=dict(loaded().models))  # type: ignore[valid-type]

    return equip(app)
