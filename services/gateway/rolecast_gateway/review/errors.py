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
