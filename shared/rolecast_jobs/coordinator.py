"""Decides which chunks are labelled next, and keeps track of who holds them."""

import logging
import math
import threading
import time
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass

from rolecast_jobs.errors import JobNotFound, StoreUnavailable
from rolecast_jobs.job import Job
from rolecast_jobs.leases import ChunkResults, Lease, Setback, Ticket
from rolecast_jobs.settings import JobSettings
from rolecast_jobs.store import JobStore

logger = logging.getLogger(__name__)


@dataclass
class _Held:
    until: float
    on_trial: bool
    begun: bool
    awaited: str | None = None


class Coordinator:
    """The ChunkSource over the store. It keeps nothing in memory that a restart would miss."""

    def __init__(
        self, store: JobStore, settings: JobSettings, clock: Callable[[], float] = time.monotonic
    ) -> None:
        self.changed = threading.Event()
        """Set when there may be something new to offer."""
        self.obstacle: str | None = None
        """What holds every job up."""
        self._store = store
        self._settings = settings
        self._clock = clock
        self._lock = threading.Lock()
        """Keeps a chunk from being claimed just as it is finished, or as a trial begins."""
        self._in_charge = False
        self._held: dict[Ticket, _Held] = {}
        self._last_turn: dict[str, float] = {}
        self._paused_until: dict[str, float] = {}
        self._setbacks: dict[str, str] = {}

    @property
    def is_idle(self) -> bool:
        return not self._held

    def waiting_for(self, job_id: str) -> str | None:
        awaited = [held.awaited for ticket, held in self._held.copy().items() if ticket.job == job_id]
        silence = f"The {awaited[0]} stage is not answering." if awaited and all(awaited) else None
        return self.obstacle or silence or self._setbacks.get(job_id)

    def take_charge(self, *, holders_may_live: bool) -> None:
        """Picks up the chunks that were in hand when the last coordinator stopped, once."""
        if self._in_charge:
            return
        until = self._clock() + (self._settings.lease_seconds if holders_may_live else -1)
        for job in self._active():
            with suppress(JobNotFound, StoreUnavailable):
                for chunk in job.begun():
                    ticket = Ticket(job=job.id, chunk=chunk.number)
                    self._held[ticket] = _Held(until, chunk.on_trial, begun=True)
        self._in_charge = True

    def offers(self, each: int, offered: Collection[Ticket] = ()) -> list[Ticket]:
        """Up to `each` more chunks of every job, from the job that has waited longest for a turn."""
        self._collect_lapsed()
        held = self._held.copy()
        if any(lease.on_trial for lease in held.values()):
            return []
        taken = {*held, *offered}
        offers: list[Ticket] = []
        for job in sorted(self._active(), key=lambda job: self._last_turn.get(job.id, -math.inf)):
            if self._clock() < self._paused_until.get(job.id, -math.inf):
                continue
            with suppress(JobNotFound, StoreUnavailable):
                chunks = job.pending(each + sum(ticket.job == job.id for ticket in taken))
                tickets = [Ticket(job=job.id, chunk=chunk.number) for chunk in chunks]
                if chunks and chunks[0].on_trial:
                    return [] if held or tickets[0] in taken else tickets[:1]
                offers += [ticket for ticket in tickets if ticket not in taken][:each]
        return offers

    def claim(self, ticket: Ticket) -> Lease | None:
        with self._answering(ticket):
            job = self._store.open(ticket.job)
            records = tuple(job.records(ticket.chunk))
            seconds = self._settings.lease_seconds
            with self._lock:
                chunk = job.chunk(ticket.chunk)
                if not chunk or ticket in self._held:
                    return None
                if any(chunk.on_trial or other.on_trial for other in self._held.values()):
                    return None
                self._held[ticket] = _Held(self._clock() + seconds, chunk.on_trial, begun=False)
                self._last_turn[job.id] = self._clock()
            return Lease(
                options=job.request.options,
                records=records,
                on_trial=chunk.on_trial,
                seconds=seconds,
                request_id=job.request.request_id or job.id,
            )
        return None

    def begin(self, ticket: Ticket) -> bool:
        with self._answering(ticket):
            if held := self._held.get(ticket):
                self._store.open(ticket.job).begin(ticket.chunk)
                held.begun = True
        return ticket in self._held

    def renew(self, ticket: Ticket, awaited: str | None = None) -> None:
        if held := self._held.get(ticket):
            held.until, held.awaited = self._clock() + self._settings.lease_seconds, awaited

    def finish(self, ticket: Ticket, results: ChunkResults) -> None:
        with self._answering(ticket):
            self._store.open(ticket.job).finish(ticket.chunk, results)
            self._setbacks.pop(ticket.job, None)
            self._forget(ticket)

    def release(self, ticket: Ticket, setback: Setback) -> None:
        with self._answering(ticket):
            if setback.reason:
                self._pause(ticket.job, setback.reason)
            job = self._store.open(ticket.job)
            if setback.crashed:
                job.interrupt(ticket.chunk, setback.reason or "The process that was labelling it died.")
            else:
                job.put_back(ticket.chunk)
            self._forget(ticket)

    @contextmanager
    def _answering(self, ticket: Ticket) -> Iterator[None]:
        if not self._in_charge:
            raise StoreUnavailable("This gateway is starting, or another one is running its jobs.")
        try:
            yield
        except JobNotFound:
            self._forget(ticket)
        except StoreUnavailable as error:
            self._pause(ticket.job, str(error))
            raise
        self.changed.set()

    def _pause(self, job_id: str, reason: str) -> None:
        self._setbacks[job_id] = reason
        self._paused_until[job_id] = self._clock() + self._settings.retry_seconds

    def _forget(self, ticket: Ticket) -> None:
        with self._lock:
            self._held.pop(ticket, None)

    def _collect_lapsed(self) -> None:
        for ticket, held in self._held.copy().items():
            if held.until < self._clock():
                with suppress(StoreUnavailable):
                    self.release(ticket, Setback(crashed=held.begun))
                    logger.warning("A chunk's holder went silent, so it is queued again", extra=dict(ticket))

    def _active(self) -> list[Job]:
        """The oldest first."""
        return [job for job, status in reversed(self._store.survey()) if not status.has_ended]
