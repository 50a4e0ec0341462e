"""Errors of serving. Each docstring is also the error's description in the OpenAPI document."""

from rolecast_core.errors import BadInput, EmptyText, ModelError, RolecastError, StageUnavailable, TooLarge


class UnreadableBody(BadInput):
    """The body is broken JSON, is nested too deeply, or is not text in the declared charset."""

    code = "unreadable-body"
    status = 400


class InvalidRequest(BadInput):
    """A field or parameter is missing, unknown or has a wrong value."""

    code = "invalid-request"


class UnsupportedMediaType(BadInput):
    """The route does not take this Content-Type."""

    code = "unsupported-media-type"
    status = 415


class Unauthorized(RolecastError):
    """The server has a key, and the request does not carry it."""

    code = "unauthorized"
    status = 401


class CrossSite(RolecastError):
    """A page of another site made the request."""

    code = "cross-site"
    status = 403


class UnknownHost(RolecastError):
    """The server has no key, and the request calls it by a name that is not its own."""

    code = "unknown-host"
    status = 403


class Busy(RolecastError):
    """The queue is full. Try again after Retry-After seconds."""

    code = "busy"
    status = 429
    retry_after = 1


class Loading(RolecastError):
    """The models are still loading."""

    code = "loading"
    status = 503
    retry_after = 2


class CannotServe(RolecastError):
    code = "cannot-serve"


class StageBusy(StageUnavailable):
    code = Busy.code
    status = Busy.status
    retry_after = Busy.retry_after


class StageLoading(StageUnavailable):
    code = Loading.code
    retry_after = Loading.retry_after


class StageCrashed(StageUnavailable):
    """The stage took a request, then broke off or never answered. A document in hand may be the cause."""


class MachineFault(StageUnavailable):
    """The stage's disk, memory or other resource gave out. No document is to blame."""

    code = "machine-fault"


def error_from(code: str, detail: str) -> RolecastError:
    """The error that a code stands for, once it has crossed a process or been stored in a document."""
    kinds = {kind.code: kind for kind in (BadInput, EmptyText, TooLarge, ModelError)}
    error = kinds.get(code, RolecastError)(detail)
    error.code = code
    return error
