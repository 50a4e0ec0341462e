"""Gives each request an id, a log line and a measure, and answers for any failure that it meets."""

import logging
import re
import time
import uuid
from dataclasses import dataclass

from starlette.datastructures import Headers, MutableHeaders
from starlette.requests import ClientDisconnect
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from rolecast_core.errors import RolecastError
from rolecast_service.logs import REQUEST_ID_HEADER, request_scope
from rolecast_service.metrics import REQUEST_SECONDS
from rolecast_service.problems import problem_response

logger = logging.getLogger(__name__)

_USABLE_ID = re.compile(r"[\w.:-]{1,128}", re.ASCII)
_POLLED = {"/healthz", "/readyz", "/metrics"}
_CLIENT_LEFT = 499
_BROWSER_RULES = {
    "X-Content-Type-Options": "nosniff",
    "X-Frame-Options": "DENY",
    "Cross-Origin-Resource-Policy": "same-origin",
}


@dataclass(frozen=True)
class RequestLog:
    app: ASGIApp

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
                await self.app(scope, receive, stamped_send)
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
