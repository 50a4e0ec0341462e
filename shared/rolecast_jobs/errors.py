"""What can go wrong with a job."""

from rolecast_core.errors import BadInput, RolecastError


class JobNotFound(RolecastError, code="job-not-found", status=404):
    """No job has this id."""

    def __init__(self) -> None:
        super().__init__("No job has this id. It may have been deleted.")


class KeyReused(BadInput, code="idempotency-key-reused"):
    """The Idempotency-Key belongs to a job with another file or other options."""


class TooManyJobs(RolecastError, code="too-many-jobs", status=429, retry_after=30):
    """The queue of jobs is full."""


class NewerFormat(RolecastError, code="newer-format", status=409):
    """A later release of Rolecast stored this job."""


class OtherRelease(RolecastError, code="other-release", status=409):
    """The worker and the gateway are of different releases."""


class StoreUnavailable(RolecastError, code="store-unavailable", status=503, retry_after=5):
    """The job store cannot be used just now."""


class StorageFull(StoreUnavailable, code="storage-full", status=507):
    """The disk that holds the jobs is full."""

    def __init__(self, content: str = "the jobs (ROLECAST_DATA_DIR)") -> None:
        super().__init__(f"The disk that holds {content} is full. Free some space.")


class ResultsRefused(RolecastError, code="results-refused"):
    """The gateway will never take these results, so there is no use in sending them again."""
