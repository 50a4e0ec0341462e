"""An RQ worker that takes tickets from Redis and labels their chunks."""

import logging
import signal
import socket
import threading
from contextlib import suppress
from datetime import UTC, datetime, timedelta

from redis import RedisError
from rq import Queue, SimpleWorker, worker_registration
from rq.exceptions import DequeueTimeout
from rq.job import Job
from rq.serializers import JSONSerializer

from rolecast_core.errors import RolecastError
from rolecast_jobs.labelling import ChunkLabeller
from rolecast_jobs.leases import Ticket
from rolecast_jobs.redis_queue import open_queue
from rolecast_jobs.settings import JobSettings
from rolecast_pipeline.pipeline import Pipeline
from rolecast_worker.internal_client import InternalClient

logger = logging.getLogger(__name__)

_PULSE_SECONDS = 5
_SILENCE = timedelta(seconds=30)
_WORKER_TTL = 16
"""RQ waits on an empty queue for this less 15 seconds. It then sees whether it should stop."""


class CannotWork(RolecastError, code="cannot-work"):
    """The worker cannot start, or must stop."""


def run_worker(pipeline: Pipeline, settings: JobSettings) -> None:
    """Returns after SIGTERM or SIGINT, with the chunk in hand finished or given back."""
    queue = _queue(settings)
    stopping = threading.Event()
    gateway = InternalClient(settings.internal_url, stopping)
    labeller = ChunkLabeller(pipeline, gateway, stopping)

    class ChunkJob(Job):
        def perform(self) -> None:
            # RQ would import and call whatever function Redis names.
            labeller.label(Ticket.model_validate(self.kwargs))

    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: stopping.set())
    logger.info("The worker waits for chunks")
    # RQ's worker quits on most faults of Redis, so each one that does is followed by another.
    while not stopping.is_set():
        try:
            _Worker(queue, ChunkJob, stopping).serve()
        except RedisError as error:
            logger.warning("Redis (ROLECAST_REDIS_URL) cannot be used: %s", error)
        stopping.wait(settings.retry_seconds)
    if gateway.refusal:
        raise CannotWork(gateway.refusal)


def check_worker(settings: JobSettings) -> None:
    """Raises unless a worker on this host has lately shown Redis that it is alive."""
    try:
        workers = SimpleWorker.all(queue=_queue(settings), serializer=JSONSerializer)
    except RedisError as error:
        raise CannotWork(f"Redis (ROLECAST_REDIS_URL) cannot be used: {error}") from error
    pulses = (worker.last_heartbeat for worker in workers if worker.hostname == socket.gethostname())
    if not any(pulse and datetime.now(UTC) - pulse < _SILENCE for pulse in pulses):
        raise CannotWork("No worker on this host is connected to Redis.")


def _queue(settings: JobSettings) -> Queue:
    if not settings.redis_url:
        raise CannotWork(
            "A worker needs ROLECAST_REDIS_URL. Without Redis, `rolecast serve` runs jobs itself."
        )
    return open_queue(settings.redis_url)


class _Worker(SimpleWorker):
    """It does not fork, so what the pipeline loads stays loaded."""

    def __init__(self, queue: Queue, job_class: type[Job], stopping: threading.Event) -> None:
        super().__init__(
            [queue],
            connection=queue.connection,
            serializer=JSONSerializer,
            job_class=job_class,
            worker_ttl=_WORKER_TTL,
            maintenance_interval=60,
        )
        self._stopping = stopping

    def serve(self) -> None:
        ended = threading.Event()
        threading.Thread(target=self._pulse, args=(ended,), daemon=True).start()
        try:
            self.work(logging_level="WARNING")
        finally:
            ended.set()

    def dequeue_job_and_maintain_ttl(
        self, timeout: int | None, max_idle_time: int | None = None
    ) -> tuple[Job, Queue] | None:
        """RQ's own loop backs off for up to a minute when Redis is away, deaf to anything but a signal."""
        while not self._stopping.is_set():
            if self.should_run_maintenance_tasks:
                self.run_maintenance_tasks()  # type: ignore[no-untyped-call]
            with suppress(DequeueTimeout):
                return Queue.dequeue_any(
                    self.queues,
                    timeout,
                    self.connection,
                    job_class=self.job_class,
                    serializer=self.serializer,
                )
        return None

    def _install_signal_handlers(self) -> None:
        """The labeller must hear of a signal too, and RQ's handlers need Redis to be up."""

    def subscribe(self) -> None:
        """RQ's commands act on a forked child, and their listener would outlive a fault of Redis."""

    def _pulse(self, ended: threading.Event) -> None:
        """Goes on during a long chunk, and signs in again with a Redis that has been emptied."""
        while not ended.wait(_PULSE_SECONDS):
            with suppress(RedisError), self.connection.pipeline() as pipeline:
                pipeline.hset(self.key, mapping=self.serialize())
                worker_registration.register(self, pipeline)
                self.heartbeat(pipeline=pipeline)
                pipeline.execute()
