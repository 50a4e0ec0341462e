"""What the routes about jobs are handed."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Annotated

from anyio import CapacityLimiter
from fastapi import Depends, FastAPI, Path, Request
from fastapi.concurrency import contextmanager_in_threadpool
from prometheus_client import Gauge

from rolecast_core.job import JobStatus
from rolecast_gateway.delivery.status import delivery_status
from rolecast_gateway.job_submission import what_was_read
from rolecast_jobs.coordinator import Coordinator
from rolecast_jobs.job import Job
from rolecast_jobs.runner import running_jobs
from rolecast_jobs.settings import JobSettings
from rolecast_jobs.store import JobStore

_QUEUE_DEPTH = Gauge(
    "rolecast_job_queue_depth", "Documents of queued and running jobs that are not finished."
)


@asynccontextmanager
async def run_jobs(app: FastAPI) -> AsyncIterator[None]:
    settings = JobSettings()
    app.state.jobs = store = JobStore(
        app.state.settings.data_dir,
        chunk_documents=settings.chunk_documents,
        max_active_jobs=settings.max_active_jobs,
    )
    # Reading an upload can take minutes, and must leave the other routes their threads.
    app.state.intake_threads = CapacityLimiter(8)
    _QUEUE_DEPTH.set_function(
        lambda: sum(each.total - each.done - each.failed for _, each in store.survey() if not each.has_ended)
    )
    async with contextmanager_in_threadpool(running_jobs(store, app.state.pipeline, settings)) as coordinator:
        app.state.coordinator = coordinator
        yield
    _QUEUE_DEPTH.set_function(lambda: 0)


async def _store(request: Request) -> JobStore:
    store: JobStore = request.app.state.jobs
    return store


async def _coordinator(request: Request) -> Coordinator:
    coordinator: Coordinator = request.app.state.coordinator
    return coordinator


StoreDep = Annotated[JobStore, Depends(_store)]
CoordinatorDep = Annotated[Coordinator, Depends(_coordinator)]


def _job(job_id: Annotated[str, Path(examples=["5f1c0b7e9a3d42c6b8e07d14"])], store: StoreDep) -> Job:
    return store.open(job_id)


JobDep = Annotated[Job, Depends(_job)]


def status_of(job: Job, request: Request) -> JobStatus:
    """What the store knows of a job, with what only this gateway does."""
    status = job.status()
    if not status.has_ended and (reason := request.app.state.coordinator.waiting_for(job.id)):
        status = status.model_copy(update={"waiting_for": reason, "rate": None, "seconds_left": None})
    deliveries = (delivery_status(job, status, name, request.app.state.delivery) for name in status.deliver)
    return status.model_copy(update={"deliveries": tuple(deliveries), "read": what_was_read(job).lines})
