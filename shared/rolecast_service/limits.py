"""Bounds on a request's body, and on how many requests a server holds at once."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

from pydantic_core import from_json
from starlette.datastructures import Headers
from starlette.types import Message, Receive, Scope

from rolecast_core.errors import TooLarge
from rolecast_core.settings import Settings
from rolecast_service.errors import Busy, UnreadableBody
from rolecast_service.metrics import QUEUE_DEPTH

Endpoint = TypeVar("Endpoint", bound=Callable[..., Any])

_UPLOAD_MARK = "takes_upload"


def takes_upload(endpoint: Endpoint) -> Endpoint:
    """Let a route's body be as large as an upload."""
    setattr(endpoint, _UPLOAD_MARK, True)
    return endpoint


def media_type(headers: Headers) -> str:
    return headers.get("content-type", "").partition(";")[0].strip().lower()


def within_limits(scope: Scope, receive: Receive, settings: Settings) -> Receive:
    """Checks a body as the route reads it, so that an oversize one is never held."""
    headers = Headers(scope=scope)
    is_json = media_type(headers).endswith(("/json", "+json"))
    received, json_body = 0, bytearray()

    async def checked_receive() -> Message:
        nonlocal received
        is_upload = hasattr(scope.get("endpoint"), _UPLOAD_MARK)
        _check_size(int(headers.get("content-length", 0)), is_upload, settings)
        message = await receive()
        received += len(body := message.get("body", b""))
        _check_size(received, is_upload, settings)
        if is_json and not is_upload and message["type"] == "http.request":
            json_body.extend(body)
            if json_body and not message.get("more_body"):
                _check_json(json_body)
        return message

    return checked_receive


def _check_size(size: int, is_upload: bool, settings: Settings) -> None:
    name = "MAX_UPLOAD_BYTES" if is_upload else "MAX_REQUEST_BYTES"
    if size > (limit := getattr(settings, name.lower())):
        advice = "" if is_upload else " Submit a corpus as a job."
        raise TooLarge(f"The body is over the limit of {limit:,} bytes (ROLECAST_{name}).{advice}")


def _check_json(body: bytearray) -> None:
    """Unlike FastAPI's parser, this one bounds nesting and refuses NaN and stray surrogates."""
    try:
        from_json(body.removeprefix(b"\xef\xbb\xbf"), allow_inf_nan=False)
    except ValueError as error:
        cause = str(error).replace("recursion limit exceeded", "its nesting is over the limit of 200 levels")
        raise UnreadableBody(f"The body cannot be read as JSON: {cause}.") from error


class Admission:
    """A server's bounded queue. Only the event loop may use it."""

    def __init__(self, server: str, bound: int) -> None:
        self._bound = bound
        self._pending = 0
        self._depth = QUEUE_DEPTH.labels(server)

    @contextmanager
    def place(self) -> Iterator[None]:
        if self._pending >= self._bound:
            raise Busy(
                f"The queue is at its limit of {self._bound} requests (ROLECAST_MAX_PENDING_REQUESTS)."
            )
        self._pending += 1
        try:
            with self._depth.track_inprogress():
                yield
        finally:
            self._pending -= 1
