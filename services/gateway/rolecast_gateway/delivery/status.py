"""Where each of a job's deliveries stands."""

from rolecast_core.delivery import DeliveryState, DeliveryStatus
from rolecast_core.job import JobStatus
from rolecast_gateway.delivery.destinations import DeliverySettings
from rolecast_gateway.delivery.ledger import Ledger
from rolecast_gateway.review.corrections import Corrections
from rolecast_jobs.errors import NewerFormat
from rolecast_jobs.job import Job

_UNNAMED = "The server's settings no longer name this destination. Delivery goes on once they do."


def ending_of(status: JobStatus, last_sequence: int, version: int) -> str | None:
    """Names one end of a job, with the corrections up to a version. None while it runs."""
    corrections = f"-v{version}" if version else ""
    return f"{status.status}-{last_sequence}{corrections}" if status.has_ended else None


def delivery_status(job: Job, status: JobStatus, name: str, settings: DeliverySettings) -> DeliveryStatus:
    try:
        progress = Ledger(job.folder, name).progress()
        version = Corrections(job.folder).last_number()
    except NewerFormat as error:
        return DeliveryStatus(destination=name, state="retrying", last_error=str(error))
    setback = progress.setback
    reason = setback.reason if setback else None
    state: DeliveryState = "retrying" if setback else "sending"
    if progress.ending and progress.ending == ending_of(status, job.last_sequence(), version):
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
