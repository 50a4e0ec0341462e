"""Sends requests, again when that may help, and turns every failure into a ClientError."""

import os
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator, Mapping
from contextlib import asynccontextmanager, contextmanager
from typing import Any, TypeVar

import httpx

from rolecast.client.connection import Connection
from rolecast.client.errors import Busy, ClientError, Unavailable, Unreachable, error_of
from rolecast_core.backoff import backoff
from rolecast_core.hosts import is_local

Result = TypeVar("Result")

DEFAULT_URL = "http://127.0.0.1:8000"
DEFAULT_RETRIES = 5
DEFAULT_TIMEOUT_SECONDS = 600.0
PASSING_ERRORS = (Unreachable, Busy, Unavailable)

_CONNECT_SECONDS = 10
_FIRST_BACKOFF_SECONDS = 0.25
_LONGEST_BACKOFF_SECONDS = 30
_LONGEST_RETRY_AFTER_SECONDS = 120


def http_options(
    url: str | None,
    api_key: str | None,
    timeout: float | None,
    transport: object,
    direct: Callable[[], object],
) -> dict[str, Any]:
    """The arguments of an httpx client of either kind."""
    url = url or os.environ.get("ROLECAST_URL") or DEFAULT_URL
    api_key = (api_key or os.environ.get("ROLECAST_API_KEY", "")).strip()
    if not (api_key.isascii() and api_key.isprintable()):
        raise ClientError("The API key has a character that no key has. It must be printable ASCII.")
    try:
        base_url = httpx.URL(url if "://" in url else f"http://{url}")
    except httpx.InvalidURL as error:
        raise ClientError(f"The server's URL cannot be used: {error}") from error
    if base_url.scheme not in ("http", "https") or not base_url.host:
        raise ClientError(f"The server's URL must look like {DEFAULT_URL}.")
    return {
        "base_url": base_url,
        # Given a transport, httpx ignores the proxy that the environment names.
        "transport": transport or (direct() if is_local(base_url.host) else None),
        "headers": {"Authorization": f"Bearer {api_key}"} if api_key else {},
        "timeout": httpx.Timeout(timeout, connect=min(timeout or _CONNECT_SECONDS, _CONNECT_SECONDS)),
    }


def given(**values: Any) -> dict[str, Any]:
    return {name: value for name, value in values.items() if value is not None}


class Session:
    """Every call of the API can be repeated safely: a submission carries an idempotency key."""

    def __init__(self, connection: Connection, retries: int) -> None:
        self.connection = connection
        self._retries = retries

    async def fetch(self, method: str, path: str, **parts: Any) -> bytes:
        """`parts` are httpx's: params, json, data, files, headers."""

        async def attempt() -> bytes:
            return await self._read(await self._open(method, path, parts))

        return await self._retrying(attempt)

    @asynccontextmanager
    async def stream(self, path: str, **parts: Any) -> AsyncIterator[httpx.Response]:
        """Once the body has begun, a break is raised and not retried: the caller has used a part of it."""
        response = await self._retrying(lambda: self._open("GET", path, parts))
        try:
            with self._reaching():
                yield response
        finally:
            await self.connection.release(response)

    async def _open(self, method: str, path: str, parts: Mapping[str, Any]) -> httpx.Response:
        with self._reaching():
            response = await self.connection.send(self.connection.http.build_request(method, path, **parts))
        if response.is_success:
            return response
        await self._read(response)
        raise error_of(response)

    async def _read(self, response: httpx.Response) -> bytes:
        try:
            with self._reaching():
                return await self.connection.read(response)
        finally:
            await self.connection.release(response)

    async def _retrying(self, attempt: Callable[[], Awaitable[Result]]) -> Result:
        for failures in range(1, self._retries + 1):
            try:
                return await attempt()
            except PASSING_ERRORS as error:
                asked = getattr(error, "retry_after", None) or 0
                if asked > _LONGEST_RETRY_AFTER_SECONDS:
                    raise
            seconds = backoff(failures, _FIRST_BACKOFF_SECONDS, _LONGEST_BACKOFF_SECONDS)
            await self.connection.pause(asked + seconds)
        return await attempt()

    @contextmanager
    def _reaching(self) -> Iterator[None]:
        server = self.connection.http.base_url.netloc.decode()
        try:
            yield
        except (httpx.ConnectError, httpx.ConnectTimeout) as error:
            raise Unreachable(
                f"No server answers at {server} ({error or 'timed out'}). "
                "Start one with `rolecast serve`, or name another in ROLECAST_URL."
            ) from error
        except httpx.TimeoutException as error:
            raise Unreachable(f"The server at {server} did not answer in time.") from error
        except httpx.RequestError as error:
            raise Unreachable(f"The answer from {server} broke off ({type(error).__name__}).") from error
