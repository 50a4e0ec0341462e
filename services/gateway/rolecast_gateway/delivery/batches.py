"""Delivers a job's propositions in batches, signed as Standard Webhooks prescribes."""

from datetime import UTC, datetime

import httpx
from standardwebhooks import Webhook

from rolecast_claims.propositions import propositions
from rolecast_core.document import Document
from rolecast_core.job import JobStatus
from rolecast_gateway.delivery.cursor import read_after
from rolecast_gateway.delivery.destinations import Subscriber
from rolecast_gateway.delivery.ledger import Answer, Ledger, Progress
from rolecast_gateway.delivery.messages import Batch, DeliveredProposition, Message, Notice, Replacement
from rolecast_gateway.delivery.posting import post
from rolecast_gateway.review.corrections import Corrections
from rolecast_jobs.job import Job


class BatchSender:
    """Like a SentenceSender, it raises Undelivered for whatever was not accepted."""

    def __init__(self, subscriber: Subscriber, http: httpx.Client) -> None:
        self._subscriber = subscriber
        self._http = http
        self._signer = Webhook(subscriber.secret.get_secret_value())

    def send_next(self, job: Job, ledger: Ledger, progress: Progress) -> None:
        """Sends a little of what lies past the cursor, and records it."""
        # An operator may lower the size while a batch that is too large for the destination is out.
        size = min(progress.in_flight or self._subscriber.batch_size, self._subscriber.batch_size)
        applied = Corrections(job.folder).applied
        unsent, end = read_after(
            job, progress.cursor, size, lambda at, each: _keyed(job, at, applied(each, progress.version))
        )
        delivered = progress.delivered + len(unsent)
        if unsent:
            ledger.record(progress.model_copy(update={"in_flight": len(unsent)}))
            batch_id = f"{job.id}_{progress.delivered + 1}-{delivered}"
            self._send(Batch(id=batch_id, job=job.id, propositions=tuple(item for item, _ in unsent)))
        ledger.record(progress.advanced(cursor=end, delivered=delivered))

    def correct(
        self, job: Job, position: int, before: Document, after: Document, progress: Progress
    ) -> list[Answer]:
        replacement = Replacement(
            id=f"{job.id}_{position}_v{progress.version + 1}",
            job=job.id,
            replaces=f"{job.id}_{position}_",
            propositions=tuple(_keyed(job, position, after)),
        )
        self._send(replacement)
        return []

    def announce(self, status: JobStatus, ending: str, progress: Progress) -> None:
        notice = Notice(
            id=f"{status.id}_{ending}",
            job=status.id,
            status=status.status,
            total=status.total,
            done=status.done,
            failed=status.failed,
            delivered=progress.delivered,
        )
        self._send(notice)

    def _send(self, message: Message) -> None:
        body, now = message.model_dump_json().encode(), datetime.now(UTC)
        headers = {
            "webhook-id": message.id,
            "webhook-timestamp": str(int(now.timestamp())),
            "webhook-signature": self._signer.sign(message.id, now, body),
        }
        post(self._http, str(self._subscriber.url), body, headers)


def _keyed(job: Job, position: int, document: Document) -> list[DeliveredProposition]:
    return [
        DeliveredProposition(
            key=f"{job.id}_{position}_{each.sentence_index}_{each.frame_index}", **dict(each)
        )
        for each in propositions(document, job.request.attribution)
    ]
