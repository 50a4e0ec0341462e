"""Keeps every job's index and claims up with its results."""

import logging
import threading
import time
from contextlib import AbstractContextManager
from functools import partial

from rolecast_core.errors import RolecastError
from rolecast_gateway.background import in_background
from rolecast_gateway.claims.counting import count_ahead
from rolecast_gateway.review.index import BROWSED, Index
from rolecast_jobs.job import Job
from rolecast_jobs.store import JobStore

logger = logging.getLogger(__name__)

_IDLE_SECONDS = 2.0
# Long enough for a correction that waits for the index to take its turn.
_BUSY_SECONDS = 0.02


def following(store: JobStore) -> AbstractContextManager[None]:
    return in_background({"index": partial(_follow, store)}, patience=None)


def _follow(store: JobStore, stop: threading.Event) -> None:
    pause, spent = _BUSY_SECONDS, time.process_time()
    while not stop.wait(pause):
        # Indexing costs as much as the quickest labelling. Unless a reader waits, it takes spare time.
        is_spare = time.process_time() - spent < pause / 5
        try:
            jobs = store.jobs()
        except RolecastError:
            jobs = []
        behind = [job for job in jobs if job in BROWSED and _advance(job)]
        if is_spare and not behind:
            any(map(_advance, jobs))
        pause, spent = _BUSY_SECONDS if behind else _IDLE_SECONDS, time.process_time()


def _advance(job: Job) -> bool:
    try:
        return any([Index(job).advance(), count_ahead(job)])
    except RolecastError:
        # A deleted job needs no index, and whoever browses one on a full disk is told so.
        return False
    except Exception:
        logger.exception("A job's results could not be indexed", extra={"job": job.id})
        return False
