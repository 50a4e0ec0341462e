"""What every Rolecast server has: problems, limits, a guard, a log, health and metrics."""

import logging
import re
import time
import uuid
from dataclasses import dataclass

from fastapi import APIRouter, FastAPI
from fastapi.exceptions import RequestValidationError
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest
from starlette.datastructures import Headers, MutableHeaders
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect
from starlette.responses import PlainTextResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from rolecast_core.errors import RolecastError
from rolecast_core.settings import Settings
from rolecast_service.access import Guard
from rolecast_service.context import REQUEST_ID_HEADER, request_scope
from rolecast_service.limits import within_limits
from rolecast_service.metrics import REQUEST_SECONDS
from rolecast_service.problems import answer_with_problem, problem_response
from rolecast_service.settings import ServiceSettings
from rolecast_service.wire import Alive

logger = logging.getLogger(__name__)

_INTERNAL_BYTES = 512_000_000
_USABLE_ID = re.compile(r"[\w.:-]{1,128}", re.ASCII)
_POLLED = {"/healthz", "/readyz", "/metrics"}
_CLIENT_LEFT = 499
_BROWSER_RULES = {
    "X-Content-Type-Options": "nosniff",
    "X-Frame-Options": "DENY",
    "Cross-Origin-Resource-Policy": "same-origin",
}

_router = APIRouter(tags=["Operations"])


@_router.get("/healthz", summary="Whether the process is alive")
async def health() -> Alive:
    return Alive()


@_router.get("/metrics", summary="Prometheus metrics", response_class=PlainTextResponse)
def metrics() -> Response:
    return Response(generate_latest(), media_type=CONTENT_TYPE_LATEST)


def equip(app: FastAPI, public: Settings | None = None) -> FastAPI:
    """The public app has the API key and the users' limits. Others have the secret, and room for batches."""
    service = ServiceSettings()
    key = "api_key" if public else "service_secret"
    guard = Guard(getattr(service, key), f"ROLECAST_{key.upper()}", service.host_names)
    limits = public or Settings(max_request_bytes=_INTERNAL_BYTES, max_upload_bytes=_INTERNAL_BYTES)
    for kind in (RolecastError, RequestValidationError, HTTPException):
        app.add_exception_handler(kind, answer_with_problem)
    app.include_router(_router)
    app.add_middleware(_Middleware, guard, limits)
    return app


@dataclass(frozen=True)
class _Middleware:
    """Guards and limits each request, gives it an id, a log line and a measure, and answers for a failure."""

    app: ASGIApp
    guard: Guard
    limits: Settings

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self.app(scope, receive, send)
            return
        offered = Headers(scope=scope).get(REQUEST_ID_HEADER, "")
        identifier = offered if _USABLE_ID.fullmatch(offered) else uuid.uuid4().hex
        began, status = time.perf_counter(), None

        async def stamped_send(message: Message) -> None:
            nonlocal status
            if message["type"] == "http.response.start":
                status = message["status"]
                MutableHeaders(scope=message).update({REQUEST_ID_HEADER: identifier, **_BROWSER_RULES})
            await send(message)

        with request_scope(identifier):
            try:
                refusal = self.guard.refusal(scope)
                answer = problem_response(refusal) if refusal else self.app
                await answer(scope, within_limits(scope, receive, self.limits), stamped_send)
            except ClientDisconnect:
                pass
            except Exception as error:
                logger.exception("The request failed")
                if status is not None:
                    # Only a broken connection tells the client that a stream is incomplete.
                    raise
                failure = RolecastError(f"The server failed with {type(error).__name__}. See its log.")
                await problem_response(failure)(scope, receive, stamped_send)
            finally:
                _record(scope, status or _CLIENT_LEFT, time.perf_counter() - began)


def _record(scope: Scope, status: int, seconds: float) -> None:
    # The route's template, since a path or a query may hold the user's words.
    route = getattr(scope.get("route"), "path", "other")
    if route not in _POLLED:
        REQUEST_SECONDS.labels(route, status).observe(seconds)
        fields = {"method": scope["method"], "route": route, "status": status, "seconds": round(seconds, 3)}
        logger.info("Answered", extra=fields)
