"""Runs the deliveries of jobs, and serves what detectors answered."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Annotated

from fastapi import APIRouter, FastAPI, Path, Request
from fastapi.concurrency import contextmanager_in_threadpool
from fastapi.responses import StreamingResponse

from rolecast_core.delivery import DELIVERY_STATE_HEADER, AnsweredDocument, AnsweredSentence
from rolecast_formats.json_lines import json_line
from rolecast_gateway.delivery.courier import delivering
from rolecast_gateway.delivery.destinations import DeliverySettings, Subscriber
from rolecast_gateway.delivery.errors import NoAnswers
from rolecast_gateway.delivery.sentences import answered_documents
from rolecast_gateway.delivery.status import delivery_status
from rolecast_gateway.job_dependencies import JobDep
from rolecast_jobs.errors import JobNotFound, NewerFormat, StoreUnavailable
from rolecast_service.problems import problems

_MEDIA_TYPE = "application/x-ndjson"
_FRENCH = "Nous soutenons votre projet."
_EXAMPLE = AnsweredDocument(
    id="1",
    text=_FRENCH,
    meta={},
    sentences=(
        AnsweredSentence(
            start=0,
            end=len(_FRENCH),
            text=_FRENCH,
            english="We support your project.",
            answer={"stances": []},
        ),
    ),
)


@asynccontextmanager
async def _deliver(app: FastAPI) -> AsyncIterator[None]:
    app.state.delivery = settings = DeliverySettings()
    async with contextmanager_in_threadpool(delivering(app.state.jobs, settings)):
        yield


router = APIRouter(tags=["Jobs"], lifespan=_deliver)


@router.get(
    "/v1/jobs/{job_id}/deliveries/{destination}/answers",
    response_class=StreamingResponse,
    responses={
        200: {
            "description": f"A document a line, in input order. Some answers are still to come "
            f"unless the header {DELIVERY_STATE_HEADER} says `done`.",
            "content": {_MEDIA_TYPE: {"example": _EXAMPLE.model_dump_json()}},
        },
        **problems(JobNotFound, NoAnswers, NewerFormat, StoreUnavailable),
    },
)
def detector_answers(
    job: JobDep, destination: Annotated[str, Path(examples=["detector"])], request: Request
) -> StreamingResponse:
    """The job's documents, each joined to what a `sentences` destination said of its English."""
    settings: DeliverySettings = request.app.state.delivery
    detectors = [
        name for name in job.request.deliver if not isinstance(settings.destinations.get(name), Subscriber)
    ]
    if destination not in detectors:
        raise NoAnswers(f"This job sends its sentences to: {', '.join(detectors) or 'no destination'}.")
    state = delivery_status(job, job.status(), destination, settings).state
    lines = (json_line(each.model_dump(mode="json")) for each in answered_documents(job, destination))
    return StreamingResponse(lines, media_type=_MEDIA_TYPE, headers={DELIVERY_STATE_HEADER: state})
