"""Every error leaves as an RFC 9457 problem document with a stable code."""

from collections.abc import Mapping
from http import HTTPStatus
from typing import Any

from fastapi import Request
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException
from starlette.responses import Response
from starlette.routing import Match

from rolecast_core.errors import RolecastError
from rolecast_service.context import request_id
from rolecast_service.errors import InvalidRequest, UnreadableBody, UnsupportedMediaType
from rolecast_service.wire import Problem

MEDIA_TYPE = "application/problem+json"

_FAULTS_NAMED = 5
_INTERNAL_ERROR = "The server failed. Its log has the cause, under the request id."


def problem_response(error: RolecastError, headers: Mapping[str, str] | None = None) -> Response:
    problem = _problem(error, str(error), request_id())
    response = Response(problem.model_dump_json(), error.status, headers, MEDIA_TYPE)
    if error.retry_after:
        response.headers["Retry-After"] = str(error.retry_after)
    if error.status == HTTPStatus.UNAUTHORIZED:
        response.headers["WWW-Authenticate"] = "Bearer"
    return response


def problems(*errors: type[RolecastError]) -> dict[int | str, dict[str, Any]]:
    """A route's `responses`, with an example for each code."""
    responses: dict[int | str, dict[str, Any]] = {}
    for status in dict.fromkeys(error.status for error in errors):
        examples = {error.code: _example(error) for error in errors if error.status == status}
        content = {"schema": {"$ref": "#/components/schemas/Problem"}, "examples": examples}
        responses[status] = {"description": HTTPStatus(status).phrase, "content": {MEDIA_TYPE: content}}
    return responses


async def answer_with_problem(request: Request, error: Exception) -> Response:
    match error:
        case RolecastError():
            return problem_response(error)
        # FastAPI wraps whatever is raised while it reads a body.
        case HTTPException(__cause__=RolecastError() as cause):
            return problem_response(cause)
        case HTTPException(status_code=UnreadableBody.status):
            return problem_response(UnreadableBody(error.detail))
        case HTTPException():
            refusal = RolecastError(f"{error.detail}: {request.method} {request.scope['path']}")
            refusal.status = error.status_code
            refusal.code = HTTPStatus(error.status_code).phrase.lower().replace(" ", "-")
            allow = {"Allow": _allowed(request)} if refusal.code == "method-not-allowed" else {}
            return problem_response(refusal, {**(error.headers or {}), **allow})
        case RequestValidationError(body=bytes()):
            return problem_response(UnsupportedMediaType("Send the body as Content-Type: application/json."))
        case RequestValidationError():
            faults = [
                f"{'.'.join(map(str, fault['loc'][1:] or fault['loc']))}: {fault['msg'].rstrip('.')}."
                for fault in error.errors()[:_FAULTS_NAMED]
            ]
            return problem_response(InvalidRequest(" ".join(faults)))
    raise error


def _allowed(request: Request) -> str:
    """Starlette names the methods of only the first route that has the path."""
    scope = {"type": "http", "path": request.scope["path"], "headers": []}
    return ", ".join(
        method
        for method in ("GET", "HEAD", "POST", "PUT", "PATCH", "DELETE")
        if any(
            route.matches(scope | {"method": "GET" if method == "HEAD" else method})[0] is Match.FULL
            for route in request.app.routes
        )
    )


def _example(error: type[RolecastError]) -> dict[str, Any]:
    detail = _INTERNAL_ERROR if error is RolecastError else " ".join((error.__doc__ or error.code).split())
    return {"summary": detail, "value": _problem(error, detail).model_dump(exclude_none=True)}


def _problem(error: RolecastError | type[RolecastError], detail: str, request: str | None = None) -> Problem:
    title, detail = HTTPStatus(error.status).phrase, detail.encode(errors="replace").decode()
    return Problem(title=title, status=error.status, code=error.code, detail=detail, request_id=request)
