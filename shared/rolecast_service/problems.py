"""Every error leaves as an RFC 9457 problem document with a stable code."""

from collections.abc import Mapping
from http import HTTPStatus
from typing import Any

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException
from starlette.responses import Response
from starlette.routing import Match

from rolecast_core.errors import RolecastError
from rolecast_service.errors import InvalidRequest, UnreadableBody, UnsupportedMediaType
from rolecast_service.logs import request_id
from rolecast_service.wire import Problem

MEDIA_TYPE = "application/problem+json"

_FAULTS_NAMED = 5


class Refusal(HTTPException):
    """Carries an error out of FastAPI's reading of a body, which hides any other exception."""

    def __init__(self, error: RolecastError) -> None:
        super().__init__(error.status)
        self.error = error


def problem_response(error: RolecastError) -> Response:
    headers = {}
    if error.retry_after:
        headers["Retry-After"] = str(error.retry_after)
    if error.status == HTTPStatus.UNAUTHORIZED:
        headers["WWW-Authenticate"] = "Bearer"
    return _response(error.status, error.code, str(error), headers)


def problems(*errors: type[RolecastError]) -> dict[int | str, dict[str, Any]]:
    """A route's `responses`, with an example for each code."""
    responses: dict[int | str, dict[str, Any]] = {}
    for status in dict.fromkeys(error.status for error in errors):
        described = {error.code: _description(error) for error in errors if error.status == status}
        examples = {
            code: {"summary": detail, "value": _problem(status, code, detail).model_dump(exclude_none=True)}
            for code, detail in described.items()
        }
        content = {"schema": {"$ref": "#/components/schemas/Problem"}, "examples": examples}
        responses[status] = {"description": HTTPStatus(status).phrase, "content": {MEDIA_TYPE: content}}
    return responses


def answer_with_problems(app: FastAPI) -> None:
    @app.exception_handler(RolecastError)
    async def _known(request: Request, error: RolecastError) -> Response:
        return problem_response(error)

    @app.exception_handler(RequestValidationError)
    async def _invalid(request: Request, error: RequestValidationError) -> Response:
        if isinstance(error.body, bytes):
            return problem_response(UnsupportedMediaType("Send the body as Content-Type: application/json."))
        faults = [
            f"{'.'.join(map(str, fault['loc'][1:] or fault['loc']))}: {fault['msg'].rstrip('.')}."
            for fault in error.errors()[:_FAULTS_NAMED]
        ]
        return problem_response(InvalidRequest(" ".join(faults)))

    @app.exception_handler(HTTPException)
    async def _http(request: Request, error: HTTPException) -> Response:
        if isinstance(error, Refusal):
            return problem_response(error.error)
        if error.status_code == UnreadableBody.status:
            return problem_response(UnreadableBody(error.detail))
        code = HTTPStatus(error.status_code).phrase.lower().replace(" ", "-")
        detail = f"{error.detail}: {request.method} {request.scope['path']}"
        allow = {"Allow": _allowed(app, request)} if code == "method-not-allowed" else {}
        return _response(error.status_code, code, detail, {**(error.headers or {}), **allow})


def _allowed(app: FastAPI, request: Request) -> str:
    """Starlette names the methods of only the first route that has the path."""
    scope = {"type": "http", "path": request.scope["path"], "headers": []}
    return ", ".join(
        method
        for method in ("GET", "HEAD", "POST", "PUT", "PATCH", "DELETE")
        if any(
            route.matches(scope | {"method": "GET" if method == "HEAD" else method})[0] is Match.FULL
            for route in app.routes
        )
    )


def _description(error: type[RolecastError]) -> str:
    if error is RolecastError:
        return "The server failed. Its log has the cause, under the request id."
    return " ".join((error.__doc__ or error.code).split())


def _problem(status: int, code: str, detail: str, request: str | None = None) -> Problem:
    detail = detail.encode(errors="replace").decode()
    return Problem(
        title=HTTPStatus(status).phrase, status=status, code=code, detail=detail, request_id=request
    )


def _response(status: int, code: str, detail: str, headers: Mapping[str, str] | None) -> Response:
    return Response(
        _problem(status, code, detail, request_id()).model_dump_json(), status, headers, MEDIA_TYPE
    )
