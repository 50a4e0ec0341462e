"""What can go wrong with a job. The docstrings appear in the OpenAPI document."""

from rolecast_core.errors import BadInput, RolecastError


class JobNotFound(RolecastError):
    """No job has this id."""

    code = "job-not-found"
    status = 404

    def __init__(self) -> None:
        super().__init__("No job has this id. It may have been deleted.")


class KeyReused(BadInput):
    """The Idempotency-Key belongs to a job with another file or other options."""

    code = "idempotency-key-reused"


class TooManyJobs(RolecastError):
    """The queue of jobs is full."""

    code = "too-many-jobs"
    status = 429
    retry_after = 30


class NewerFormat(RolecastError):
    """A later release of Rolecast stored this job."""

    code = "newer-format"
    status = 409


class OtherRelease(RolecastError):
    """The worker and the gateway are of different releases."""

    code = "other-release"
    status = 409


class StoreUnavailable(RolecastError):
    """The job store cannot be used just now."""

    code = "store-unavailable"
    status = 503
    retry_after = 5


class StorageFull(StoreUnavailable):
    """The disk that holds the jobs is full."""

    code = "storage-full"
    status = 507

    def __init__(self, content: str = "the jobs (ROLECAST_DATA_DIR)") -> None:
        super().__init__(f"The disk that holds {content} is full. Free some space.")


class ResultsRefused(RolecastError):
    """The gateway will never take these results, so there is no use in sending them again."""

    code = "results-refused"
