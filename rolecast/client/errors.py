"""Everything that the client raises is a ClientError, with a stable `code`."""

import httpx
from pydantic import BaseModel, ValidationError

from rolecast_core.backoff import seconds_asked
from rolecast_core.errors import RolecastError


class ClientError(RolecastError, code="client-error"):
    pass


class Unreachable(ClientError, code="unreachable"):
    """No answer came, or it broke off."""


class UnexpectedAnswer(ClientError, code="unexpected-answer"):
    """What answered does not speak Rolecast's API."""


class Unfinished(ClientError, code="unfinished"):
    """The job, or its delivery, has not ended."""


class ApiError(ClientError):
    """The server's problem document. Its `detail` is the message."""

    def __init__(
        self, detail: str, status: int = 500, code: str = "http-error", request_id: str | None = None
    ) -> None:
        super().__init__(detail)
        self.status, self.code, self.request_id = status, code, request_id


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


_STATUSES = {Unauthorized: (401, 403), NotFound: (404,), Busy: (429,), Unavailable: (502, 503, 504)}


class _Problem(BaseModel):
    code: str
    detail: str
    request_id: str | None = None


def error_of(response: httpx.Response, body: bytes) -> ApiError:
    status = response.status_code
    try:
        problem = _Problem.model_validate_json(body)
    except ValidationError:
        # A proxy's own error page, say.
        detail = f"{response.url.netloc.decode()} answered {status} {response.reason_phrase}."
        problem = _Problem(code="http-error", detail=detail)
    other = ServerError if response.is_server_error else InvalidRequest
    kind = next((kind for kind, statuses in _STATUSES.items() if status in statuses), other)
    error = kind(problem.detail, status, problem.code, problem.request_id)
    error.retry_after = seconds_asked(response.headers.get("Retry-After"))
    return error
