"""What the routes share, and how they ask for it."""

from collections.abc import AsyncIterator, Iterator
from contextlib import contextmanager
from typing import Annotated

from anyio import CapacityLimiter
from fastapi import Depends, Path, Request
from prometheus_client import Gauge

from rolecast_core.errors import EmptyText, ModelError, StageUnavailable
from rolecast_core.job import JobStatus
from rolecast_core.settings import Settings
from rolecast_gateway.background import in_background
from rolecast_gateway.delivery.courier import delivering, delivery_status
from rolecast_gateway.delivery.destinations import DeliverySettings
from rolecast_gateway.follower import following
from rolecast_gateway.readiness import Readiness
from rolecast_gateway.review.reviewer import Reviewer
from rolecast_gateway.review.samples import Scorer
from rolecast_gateway.submission import what_was_read
from rolecast_jobs.job import Job
from rolecast_jobs.runner import running_jobs
from rolecast_jobs.settings import JobSettings
from rolecast_jobs.store import JobStore
from rolecast_pipeline.pipeline import Pipeline
from rolecast_service.errors import Busy, Loading
from rolecast_service.limits import Admission
from rolecast_service.settings import ServiceSettings

LABELLING_ERRORS = (EmptyText, Busy, ModelError, StageUnavailable, Loading)

_QUEUE_DEPTH = Gauge(
    "rolecast_job_queue_depth", "Documents of queued and running jobs that are not finished."
)


class Gateway:
    def __init__(self, pipeline: Pipeline, settings: Settings, score_sample: Scorer) -> None:
        self.pipeline, self.settings, self.score_sample = pipeline, settings, score_sample
        self._jobs = jobs = JobSettings()
        self.store = JobStore(
            settings.data_dir, chunk_documents=jobs.chunk_documents, max_active_jobs=jobs.max_active_jobs
        )
        self.delivery = DeliverySettings()
        self.reviewer = Reviewer(pipeline)
        self.readiness = Readiness(pipeline, settings)
        self.admission = Admission("gateway", ServiceSettings().max_pending_requests)
        # Reading an upload can take minutes, and must leave the other routes their threads.
        self.intake_threads = CapacityLimiter(8)

    @contextmanager
    def running(self) -> Iterator[None]:
        _QUEUE_DEPTH.set_function(self._unfinished_documents)
        with (
            running_jobs(self.store, self.pipeline, self._jobs) as self.coordinator,
            following(self.store),
            delivering(self.store, self.delivery),
            in_background({"readiness": self.readiness.watch}, patience=0),
        ):
            yield
        _QUEUE_DEPTH.set_function(lambda: 0)

    def status_of(self, job: Job) -> JobStatus:
        """What the store knows of a job, with what only this gateway does."""
        status = job.status()
        if not status.has_ended and (reason := self.coordinator.waiting_for(job.id)):
            status = status.model_copy(update={"waiting_for": reason, "rate": None, "seconds_left": None})
        deliveries = tuple(delivery_status(job, status, name, self.delivery) for name in status.deliver)
        return status.model_copy(update={"deliveries": deliveries, "read": what_was_read(job).lines})

    def _unfinished_documents(self) -> int:
        active = (status for _, status in self.store.survey() if not status.has_ended)
        return sum(each.total - each.done - each.failed for each in active)


async def _gateway(request: Request) -> Gateway:
    gateway: Gateway = request.app.state.gateway
    return gateway


GatewayDep = Annotated[Gateway, Depends(_gateway)]


async def _admitted_pipeline(gateway: GatewayDep) -> AsyncIterator[Pipeline]:
    with gateway.admission.place():
        yield gateway.pipeline


def _job(job_id: Annotated[str, Path(examples=["5f1c0b7e9a3d42c6b8e07d14"])], gateway: GatewayDep) -> Job:
    return gateway.store.open(job_id)


PipelineDep = Annotated[Pipeline, Depends(_admitted_pipeline, scope="function")]
"""The route holds a place in the bounded queue while it runs."""
JobDep = Annotated[Job, Depends(_job)]
