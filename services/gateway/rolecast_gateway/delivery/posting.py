"""One request to a destination. Its failures name no URL and quote no answer, since users see them."""

from collections.abc import Mapping
from contextlib import suppress
from http import HTTPStatus

import httpx

from rolecast_core.backoff import seconds_asked
from rolecast_core.hosts import is_local
from rolecast_gateway.delivery.destinations import Endpoint

MAX_ANSWER_BYTES = 1_000_000

# The statuses by which a service may be objecting to one message rather than to all.
_OBJECTIONS = {400, 413, 422, 500}


class Undelivered(Exception):
    def __init__(self, reason: str, retry_after: float | None = None) -> None:
        super().__init__(reason)
        self.retry_after = retry_after


class Objection(Undelivered):
    """The destination is up, and the message itself may be the cause."""


def connect(endpoint: Endpoint) -> httpx.Client:
    """It follows no redirect, which could send users' text to an address that the operator never named."""
    headers = {"Content-Type": "application/json", "User-Agent": "rolecast"}
    if endpoint.authorization:
        headers["Authorization"] = endpoint.authorization.get_secret_value()
    # Given a transport, httpx ignores the proxy that the environment names.
    transport = httpx.HTTPTransport() if is_local(httpx.URL(str(endpoint.url)).host) else None
    return httpx.Client(
        transport=transport, headers=headers, timeout=endpoint.timeout_seconds, follow_redirects=False
    )


def post(http: httpx.Client, url: str, body: bytes, headers: Mapping[str, str] | None = None) -> bytes | None:
    """The body of a 2xx answer, or None if it is past MAX_ANSWER_BYTES."""
    try:
        with http.stream("POST", url, content=body, headers=headers) as response:
            if not response.is_success:
                raise _refusal(response)
            answer = bytearray()
            for piece in response.iter_bytes():
                answer += piece
                if len(answer) > MAX_ANSWER_BYTES:
                    return None
            return bytes(answer)
    except httpx.TimeoutException as error:
        raise Undelivered(f"No answer came within {http.timeout.read:g} s.") from error
    except httpx.ConnectError as error:
        raise Undelivered("The destination cannot be reached.") from error
    except httpx.HTTPError as error:
        raise Undelivered(f"The exchange broke off ({type(error).__name__}).") from error


def _refusal(response: httpx.Response) -> Undelivered:
    status = str(response.status_code)
    with suppress(ValueError):
        status += f" {HTTPStatus(response.status_code).phrase}"
    retry_after = seconds_asked(response.headers.get("Retry-After"))
    kind = Objection if response.status_code in _OBJECTIONS and retry_after is None else Undelivered
    return kind(f"The destination answered {status}.", retry_after)
