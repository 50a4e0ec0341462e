"""What can go wrong in a review."""

from rolecast_core.errors import BadInput, RolecastError


class InvalidEdit(BadInput):
    """The edit does not fit the sentence, or its frame breaks a rule that the detail states."""

    code = "invalid-edit"


class NothingThere(RolecastError):
    """There is no such document, sample or correction."""

    code = "not-found"
    status = 404


class JobUnfinished(RolecastError):
    """A sample is drawn from a whole job, and this one has not finished."""

    code = "job-unfinished"
    status = 409


class StaleVersion(RolecastError):
    """The change is based on a version that someone has since replaced, so nothing was stored."""

    code = "stale-version"
    status = 409

    def __init__(self, base: int | None, latest: int) -> None:
        super().__init__(
            f"This text was changed elsewhere, so nothing was stored: it is at version {latest}, "
            f"and this change is based on version {base}."
        )
