"""What can go wrong in a review."""

from rolecast_core.errors import BadInput, RolecastError


class InvalidEdit(BadInput, code="invalid-edit"):
    """The edit does not fit the sentence, or its frame breaks a rule that the detail states."""


class NothingThere(RolecastError, code="not-found", status=404):
    """There is no such document, sample or correction."""


class JobUnfinished(RolecastError, code="job-unfinished", status=409):
    """A sample is drawn from a whole job, and this one has not finished."""


class StaleVersion(RolecastError, code="stale-version", status=409):
    """The change is based on a version that someone has since replaced, so nothing was stored."""


def check_version(base: int | None, latest: int) -> None:
    if base not in (None, latest):
        raise StaleVersion(
            f"This text was changed elsewhere, so nothing was stored: it is at version {latest}, "
            f"and this change is based on version {base}."
        )
