"""Keeps a store's jobs moving: through Redis if there is one, or else in this process."""

import logging
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from filelock import FileLock, Timeout

from rolecast_jobs.coordinator import Coordinator
from rolecast_jobs.errors import StoreUnavailable
from rolecast_jobs.labelling import ChunkLabeller
from rolecast_jobs.redis_queue import RedisDispatch
from rolecast_jobs.settings import JobSettings
from rolecast_jobs.sqlite_files import storage_errors
from rolecast_jobs.store import JobStore
from rolecast_pipeline.pipeline import Pipeline
from rolecast_service.context import in_thread

logger = logging.getLogger(__name__)


@contextmanager
def running_jobs(store: JobStore, pipeline: Pipeline, settings: JobSettings) -> Iterator[Coordinator]:
    """On the way out, it finishes or returns the chunk in hand."""
    coordinator = Coordinator(store, settings)
    stopping = threading.Event()
    labeller = ChunkLabeller(pipeline, coordinator, stopping)

    def label_next() -> None:
        for ticket in coordinator.offers(1)[:1]:
            labeller.label(ticket)

    step = RedisDispatch(coordinator, settings.redis_url, settings).step if settings.redis_url else label_next

    def run() -> None:
        # A second gateway on the same folder serves its jobs too, but runs them only once the first has gone.
        lock = FileLock(store.folder / "runner.lock", blocking=False)
        reported = None
        while not stopping.is_set():
            coordinator.changed.clear()
            try:
                if not lock.is_locked:
                    with storage_errors(), suppress(Timeout):
                        lock.acquire()
                        store.sweep()
                if lock.is_locked:
                    coordinator.take_charge(holders_may_live=bool(settings.redis_url))
                    step()
            except StoreUnavailable as error:
                logger.warning("Jobs wait. %s", error)
            except Exception:
                logger.exception("Jobs wait, after a failure of their runner")
            if coordinator.obstacle != reported and (reported := coordinator.obstacle):
                logger.warning("Jobs wait. %s", reported)
            if not stopping.is_set():
                coordinator.changed.wait(settings.retry_seconds / 2)
        lock.release()

    running = in_thread(run)
    try:
        yield coordinator
    finally:
        stopping.set()
        coordinator.changed.set()
        running.result()
