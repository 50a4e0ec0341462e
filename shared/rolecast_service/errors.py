"""Errors of serving."""

from rolecast_core.errors import BadInput, EmptyText, ModelError, RolecastError, StageUnavailable, TooLarge


class UnreadableBody(BadInput, code="unreadable-body", status=400):
    """The body is broken JSON, is nested too deeply, or is not text in the declared charset."""


class InvalidRequest(BadInput, code="invalid-request"):
    """A field or parameter is missing, unknown or has a wrong value."""


class UnsupportedMediaType(BadInput, code="unsupported-media-type", status=415):
    """The route does not take this Content-Type."""


class Unauthorized(RolecastError, code="unauthorized", status=401):
    """The server has a key, and the request does not carry it."""


class CrossSite(RolecastError, code="cross-site", status=403):
    """A page of another site made the request."""


class UnknownHost(RolecastError, code="unknown-host", status=403):
    """The server has no key, and the request calls it by a name that is not its own."""


class Busy(RolecastError, code="busy", status=429, retry_after=1):
    """The queue is full. Try again after Retry-After seconds."""


class Loading(RolecastError, code="loading", status=503, retry_after=2):
    """The models are still loading."""


class CannotServe(RolecastError, code="cannot-serve"):
    """A server cannot start."""


class StageBusy(StageUnavailable, code=Busy.code, status=429, retry_after=1):
    """The stage's queue is full."""


class StageLoading(StageUnavailable, code=Loading.code, retry_after=2):
    """The stage is loading its models."""


class StageCrashed(StageUnavailable):
    """The stage took a request, then broke off or never answered. A document in hand may be the cause."""


class MachineFault(StageUnavailable, code="machine-fault"):
    """The stage's disk, memory or other resource gave out. No document is to blame."""


def error_from(code: str, detail: str) -> RolecastError:
    """The error that a code stands for, once it has crossed a process or been stored in a document."""
    kinds = {kind.code: kind for kind in (BadInput, EmptyText, TooLarge, ModelError)}
    error = kinds.get(code, RolecastError)(detail)
    error.code = code
    return error
