"""Everything that the client raises is a ClientError, with a stable `code`."""

import httpx
from pydantic import BaseModel, ValidationError

from rolecast_core.backoff import seconds_asked
from rolecast_core.errors import RolecastError


class ClientError(RolecastError):
    code = "client-error"


class Unreachable(ClientError):
    """No answer came, or it broke off."""

    code = "unreachable"


class UnexpectedAnswer(ClientError):
    """What answered does not speak Rolecast's API."""

    code = "unexpected-answer"


class Unfinished(ClientError):
    """The job, or its delivery, has not ended."""

    code = "unfinished"


class ApiError(ClientError):
    """The server's problem document. Its `detail` is the message."""

    def __init__(
        self, detail: str, status: int = 500, code: str = "http-error", request_id: str | None = None
    ) -> None:
        super().__init__(detail)
        self.status = status
        self.code = code
        self.request_id = request_id
        self.retry_after: float | None = None


class InvalidRequest(ApiError):
    """A 4xx that has no class of its own: the same request would fail again."""


class Unauthorized(ApiError):
    """401 or 403."""


class NotFound(ApiError):
    """404."""


class Busy(ApiError):
    """429."""


class ServerError(ApiError):
    """5xx."""


class Unavailable(ServerError):
    """502, 503 or 504: a stage is down, or the models are loading."""


_CLASSES: dict[int, type[ApiError]] = {
    401: Unauthorized,
    403: Unauthorized,
    404: NotFound,
    429: Busy,
    502: Unavailable,
    503: Unavailable,
    504: Unavailable,
}


class _Problem(BaseModel):
    code: str
    detail: str
    request_id: str | None = None


def error_of(response: httpx.Response) -> ApiError:
    status = response.status_code
    try:
        problem = _Problem.model_validate_json(response.content)
    except ValidationError:
        # A proxy's own error page, say.
        detail = f"{response.url.netloc.decode()} answered {status} {response.reason_phrase}."
        problem = _Problem(code="http-error", detail=detail)
    kind = _CLASSES.get(status, ServerError if response.is_server_error else InvalidRequest)
    error = kind(problem.detail, status, problem.code, problem.request_id)
    error.retry_after = seconds_asked(response.headers.get("Retry-After"))
    return error
