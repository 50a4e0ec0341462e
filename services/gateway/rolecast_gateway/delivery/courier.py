"""A thread for each destination, which reads results after they are stored. Labelling never waits for it."""

import logging
import threading
from contextlib import AbstractContextManager
from datetime import UTC, datetime, timedelta

from rolecast_core.backoff import backoff
from rolecast_core.delivery import DeliveryState, DeliveryStatus
from rolecast_core.job import JobStatus
from rolecast_gateway.background import in_background
from rolecast_gateway.delivery.batches import BatchSender
from rolecast_gateway.delivery.destinations import DeliverySettings, Detector
from rolecast_gateway.delivery.ledger import DeliveryProgress, FailedAttempts, Ledger
from rolecast_gateway.delivery.posting import Undelivered, connect
from rolecast_gateway.delivery.sentences import SentenceSender
from rolecast_gateway.review.corrections import Corrections
from rolecast_gateway.review.index import Index
from rolecast_jobs.errors import JobNotFound, NewerFormat, StoreUnavailable
from rolecast_jobs.job import Job
from rolecast_jobs.store import JobStore

logger = logging.getLogger(__name__)

_IDLE_SECONDS = 0.25
_AFTER_OWN_FAULT_SECONDS = 5
_LONGEST_RETRY_AFTER_SECONDS = 24 * 3600
_PARTING_SECONDS = 2
_UNNAMED = "The server's settings no longer name this destination. Delivery goes on once they do."


def delivering(store: JobStore, settings: DeliverySettings) -> AbstractContextManager[None]:
    """A message that is still out at the end is simply sent again after the restart."""
    couriers = {f"deliver-{name}": Courier(store, name, settings).run for name in settings.destinations}
    return in_background(couriers, _PARTING_SECONDS)


def delivery_status(job: Job, status: JobStatus, name: str, settings: DeliverySettings) -> DeliveryStatus:
    try:
        progress = Ledger(job.folder, name).progress()
        version = Corrections(job.folder).last_number()
    except NewerFormat as error:
        return DeliveryStatus(destination=name, state="retrying", last_error=str(error))
    setback = progress.setback
    reason = setback.reason if setback else None
    state: DeliveryState = "retrying" if setback else "sending"
    if progress.ending and progress.ending == _ending_of(status, job.last_sequence(), version):
        state = "done"
    elif name not in settings.destinations:
        state, reason = "retrying", _UNNAMED
    return DeliveryStatus(
        destination=name,
        state=state,
        delivered=progress.delivered,
        unanswered=progress.unanswered,
        failed_attempts=setback.attempts if setback else 0,
        last_error=reason,
        next_attempt=setback.next_attempt if setback else None,
    )


class Courier:
    def __init__(self, store: JobStore, name: str, settings: DeliverySettings) -> None:
        self._store, self._name, self._settings = store, name, settings
        destination = settings.destinations[name]
        self._http = connect(destination)
        self._sender = (
            SentenceSender(destination, self._http)
            if isinstance(destination, Detector)
            else BatchSender(destination, self._http)
        )
        self._next_visit: dict[str, datetime] = {}
        self._asked_to_wait_until = _in(0)
        self._delivered: dict[str, tuple[JobStatus, int]] = {}
        """The jobs that need nothing more until they change, so that their ledgers stay shut."""

    def run(self, stop: threading.Event) -> None:
        with self._http:
            while not stop.is_set():
                try:
                    jobs = [job for job in reversed(self._store.jobs()) if self._name in job.request.deliver]
                    # Each job has one turn a round, so that a small one does not wait behind a large one.
                    if not sum(self._visit(job) for job in jobs if not stop.is_set()):
                        stop.wait(_IDLE_SECONDS)
                except Exception:
                    logger.exception("Delivery failed", extra={"destination": self._name})
                    stop.wait(_AFTER_OWN_FAULT_SECONDS)

    def _visit(self, job: Job) -> bool:
        """Gives the job its turn, if that is due. Whether anything was sent."""
        now = _in(0)
        if now < max(self._asked_to_wait_until, self._next_visit.get(job.id, now)):
            return False
        ledger = Ledger(job.folder, self._name)
        try:
            return self._advance(job, ledger)
        except Undelivered as failure:
            self._back_off(job, ledger, failure)
        except Exception:
            # A deleted job is no fault. In any other case, what was not recorded as sent goes again.
            if job.folder.exists():
                logger.exception("Delivery failed", extra={"job": job.id, "destination": self._name})
                self._back_off(job, ledger, Undelivered("The gateway failed. Its log has the cause."))
        return False

    def _advance(self, job: Job, ledger: Ledger) -> bool:
        status, version = job.status(), Corrections(job.folder).last_number()
        if (status, version) == self._delivered.get(job.id):
            return False
        progress = ledger.progress()
        if progress.setback and _in(0) < progress.setback.next_attempt:
            self._next_visit[job.id] = progress.setback.next_attempt
            return False
        # A batch that is out must be sent again as it was.
        if progress.version < version and not progress.in_flight:
            self._send_correction(job, ledger, progress)
            return True
        # Read after the status: a job that had ended by then has no result past this sequence.
        last_sequence = job.last_sequence()
        if progress.cursor.sequence < last_sequence:
            self._sender.send_next(job, ledger, progress)
            return True
        if ending := _ending_of(status, last_sequence, version):
            if ending != progress.ending:
                self._sender.announce(status, ending, progress)
                ledger.record(progress.advanced(ending=ending))
            self._delivered[job.id] = status, version
        return False

    def _send_correction(self, job: Job, ledger: Ledger, progress: DeliveryProgress) -> None:
        """For the next copy of its text that has gone out. The others will go out corrected."""
        corrections, index = Corrections(job.folder), Index(job)
        change = corrections.change_after(progress.version)
        if change is None or index.advance():
            return
        version, subject = change
        last = progress.cursor.sequence + bool(progress.cursor.offset)
        position = index.next_copy(subject, progress.copies_from, last)
        if position is None or (result := job.result(position)) is None:
            ledger.record(progress.advanced(version=version, copies_from=0))
            return
        before, after = (corrections.applied(result, each) for each in (progress.version, version))
        answers = self._sender.correct(job, position, before, after, progress)
        ledger.record(progress.advanced(copies_from=position + 1), *answers)

    def _back_off(self, job: Job, ledger: Ledger, failure: Undelivered) -> None:
        # Retry-After speaks for the whole destination. Any other failure holds up its own job alone.
        self._asked_to_wait_until = _in(min(failure.retry_after or 0, _LONGEST_RETRY_AFTER_SECONDS))
        first, longest = self._settings.delivery_backoff_seconds, self._settings.delivery_max_backoff_seconds
        try:
            progress = ledger.progress()
            attempts = progress.setback.attempts + 1 if progress.setback else 1
            next_attempt = max(_in(backoff(attempts, first, longest)), self._asked_to_wait_until)
            setback = FailedAttempts(attempts=attempts, reason=str(failure), next_attempt=next_attempt)
            ledger.record(progress.model_copy(update={"setback": setback}))
        except (StoreUnavailable, JobNotFound, NewerFormat):
            # The disk is full, say.
            self._next_visit[job.id] = _in(_AFTER_OWN_FAULT_SECONDS)
        logger.warning(str(failure), extra={"job": job.id, "destination": self._name})


def _ending_of(status: JobStatus, last_sequence: int, version: int) -> str | None:
    """Names one end of a job, with the corrections up to a version. None while it runs."""
    corrections = f"-v{version}" if version else ""
    return f"{status.status}-{last_sequence}{corrections}" if status.has_ended else None


def _in(seconds: float) -> datetime:
    return datetime.now(UTC) + timedelta(seconds=seconds)
