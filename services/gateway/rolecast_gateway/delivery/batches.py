"""Delivers a job's propositions in batches, signed as Standard Webhooks prescribes."""

from datetime import UTC, datetime
from functools import partial
from typing import Literal

import httpx
from standardwebhooks import Webhook

from rolecast_claims.propositions import propositions
from rolecast_claims.record import Proposition
from rolecast_core.document import Document, Frozen
from rolecast_core.job import JobState, JobStatus
from rolecast_gateway.delivery.destinations import Subscriber
from rolecast_gateway.delivery.ledger import Answer, DeliveryProgress, Ledger, read_after
from rolecast_gateway.delivery.posting import post
from rolecast_jobs.job import Job


class DeliveredProposition(Proposition):
    key: str
    """Unlike `id`, which is the document's, it names this proposition alone, among those of every job."""


class Message(Frozen):
    """One that is sent again keeps its id."""

    type: str
    id: str
    job: str


class PropositionBatch(Message):
    type: Literal["propositions"] = "propositions"
    propositions: tuple[DeliveredProposition, ...]


class Replacement(Message):
    """A person corrected a document that had been delivered, or undid a correction."""

    type: Literal["document.corrected"] = "document.corrected"
    replaces: str
    """Drop every proposition whose key begins with this, and keep these."""
    propositions: tuple[DeliveredProposition, ...]


class Notice(Message):
    """The job has ended, and every batch has been accepted."""

    type: Literal["job.ended"] = "job.ended"
    status: JobState
    total: int
    done: int
    failed: int
    delivered: int
    """The propositions in all its batches."""


class BatchSender:
    """Like a SentenceSender, it raises Undelivered for whatever was not accepted."""

    def __init__(self, subscriber: Subscriber, http: httpx.Client) -> None:
        self._subscriber, self._http = subscriber, http
        self._signer = Webhook(subscriber.secret.get_secret_value())

    def send_next(self, job: Job, ledger: Ledger, progress: DeliveryProgress) -> None:
        """Sends a little of what lies past the cursor, and records it."""
        # An operator may lower the size while a batch that is too large for the destination is out.
        size = min(progress.in_flight or self._subscriber.batch_size, self._subscriber.batch_size)
        unsent, end = read_after(job, progress, size, partial(_keyed, job))
        delivered = progress.delivered + len(unsent)
        if unsent:
            ledger.record(progress.model_copy(update={"in_flight": len(unsent)}))
            batch_id = f"{job.id}_{progress.delivered + 1}-{delivered}"
            self._send(
                PropositionBatch(id=batch_id, job=job.id, propositions=tuple(item for item, _ in unsent))
            )
        ledger.record(progress.advanced(cursor=end, delivered=delivered))

    def correct(
        self, job: Job, position: int, before: Document, after: Document, progress: DeliveryProgress
    ) -> list[Answer]:
        prefix, keyed = f"{job.id}_{position}_", tuple(_keyed(job, position, after))
        message_id = f"{prefix}v{progress.version + 1}"
        self._send(Replacement(id=message_id, job=job.id, replaces=prefix, propositions=keyed))
        return []

    def announce(self, status: JobStatus, ending: str, progress: DeliveryProgress) -> None:
        outcome = status.model_dump(include={"status", "total", "done", "failed"})
        self._send(Notice(id=f"{status.id}_{ending}", job=status.id, delivered=progress.delivered, **outcome))

    def _send(self, message: Message) -> None:
        body, now = message.model_dump_json().encode(), datetime.now(UTC)
        headers = {
            "webhook-id": message.id,
            "webhook-timestamp": str(int(now.timestamp())),
            "webhook-signature": self._signer.sign(message.id, now, body),
        }
        post(self._http, str(self._subscriber.url), body, headers)


def _keyed(job: Job, position: int, document: Document) -> list[DeliveredProposition]:
    prefix = f"{job.id}_{position}_"
    return [
        DeliveredProposition(key=f"{prefix}{each.sentence_index}_{each.frame_index}", **dict(each))
        for each in propositions(document, job.request.attribution)
    ]
