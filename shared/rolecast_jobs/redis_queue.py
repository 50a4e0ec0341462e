"""The RQ queue of tickets. Redis holds nothing that the store cannot give again."""

import secrets
import time
from collections import Counter

from redis import Redis, RedisError
from redis.backoff import NoBackoff
from redis.retry import Retry
from rq import Queue
from rq.serializers import JSONSerializer

from rolecast_core.errors import BadInput
from rolecast_jobs.coordinator import Coordinator
from rolecast_jobs.leases import Ticket
from rolecast_jobs.settings import JobSettings

QUEUE_NAME = "rolecast"

_TICKETS_PER_JOB = 2
"""So few that a new job is never far from the front. The queue is refilled at every claim."""
_NO_TIMEOUT = -1
_REDIS_SECONDS = 5


def open_queue(url: str) -> Queue:
    try:
        # Its callers have loops of their own, which a retry in here would only stall.
        connection = Redis.from_url(
            url,
            socket_timeout=_REDIS_SECONDS,
            socket_connect_timeout=_REDIS_SECONDS,
            retry=Retry(NoBackoff(), 1),
        )
    except ValueError as error:
        raise BadInput(f"ROLECAST_REDIS_URL is not usable: {error}.") from error
    return Queue(QUEUE_NAME, connection=connection, serializer=JSONSerializer)


class RedisDispatch:
    """Compares the queue with the store and adds what is missing, whatever the reason that it is."""

    def __init__(self, coordinator: Coordinator, url: str, settings: JobSettings) -> None:
        self._coordinator = coordinator
        self._queue = open_queue(url)
        self._settings = settings
        self._last_seen: dict[Ticket, float] = {}
        self._last_worked = time.monotonic()

    def step(self) -> None:
        try:
            self._coordinator.obstacle = self._reconcile()
        except RedisError as error:
            self._coordinator.obstacle = f"Redis (ROLECAST_REDIS_URL) cannot be used: {error}"

    def _reconcile(self) -> str | None:
        now = time.monotonic()
        queued = [_ticket(rq_id) for rq_id in self._queue.get_job_ids()]
        # A ticket that has just left the queue is on its way to being claimed.
        lately = now - self._settings.retry_seconds
        self._last_seen = {ticket: seen for ticket, seen in self._last_seen.items() if seen > lately}
        self._last_seen |= dict.fromkeys(queued, now)
        counts = Counter(ticket.job for ticket in queued)
        for ticket in self._coordinator.offers(_TICKETS_PER_JOB, self._last_seen):
            if counts[ticket.job] < _TICKETS_PER_JOB:
                self._enqueue(ticket)
                self._last_seen[ticket] = now
                counts[ticket.job] += 1
        if not (queued and self._coordinator.is_idle):
            self._last_worked = now
        unattended = now - self._last_worked > self._settings.lease_seconds / 2
        return "No worker is taking chunks. Start one with `rolecast worker`." if unattended else None

    def _enqueue(self, ticket: Ticket) -> None:
        self._queue.enqueue_call(
            "rolecast_worker.label_chunk",
            kwargs=ticket.model_dump(),
            # A fresh id each time, since RQ deletes a finished job's id even if it has been queued again.
            job_id=f"{ticket.job}-{ticket.chunk}-{secrets.token_hex(4)}",
            timeout=_NO_TIMEOUT,
            result_ttl=0,
            failure_ttl=60,
        )


def _ticket(rq_id: str) -> Ticket:
    job, chunk, _ = rq_id.split("-")
    return Ticket(job=job, chunk=int(chunk))
