"""Sends requests, again when that may help, and turns every failure into a ClientError."""

import asyncio
import os
import time
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from typing import Any

import httpx

from rolecast.client.errors import Busy, ClientError, Unavailable, Unreachable, error_of
from rolecast_core.backoff import backoff
from rolecast_core.hosts import is_local

DEFAULT_URL = "http://127.0.0.1:8000"
DEFAULT_RETRIES = 5
DEFAULT_TIMEOUT_SECONDS = 600.0
PASSING_ERRORS = (Unreachable, Busy, Unavailable)

_CONNECT_SECONDS = 10
_FIRST_BACKOFF_SECONDS = 0.25
_LONGEST_BACKOFF_SECONDS = 30
_LONGEST_RETRY_AFTER_SECONDS = 120


class Session:
    """Every call of the API can be repeated safely: a submission carries an idempotency key.

    If it `blocks`, its coroutines never suspend, so they run to their end with no event loop.
    """

    def __init__(
        self,
        url: str | None,
        key: str | None,
        retries: int,
        timeout: float | None,
        transport: Any,
        blocks: bool,
    ) -> None:
        key = (key or os.environ.get("ROLECAST_API_KEY", "")).strip()
        if not (key.isascii() and key.isprintable()):
            raise ClientError("The API key has a character that no key has. It must be printable ASCII.")
        base_url = _base_url(url or os.environ.get("ROLECAST_URL") or DEFAULT_URL)
        if not transport and is_local(base_url.host):
            # Given a transport, httpx ignores the proxy that the environment names.
            transport = httpx.HTTPTransport() if blocks else httpx.AsyncHTTPTransport()
        self._retries = retries
        self._http = (httpx.Client if blocks else httpx.AsyncClient)(
            base_url=base_url,
            transport=transport,
            headers={"Authorization": f"Bearer {key}"} if key else {},
            timeout=httpx.Timeout(timeout, connect=min(timeout or _CONNECT_SECONDS, _CONNECT_SECONDS)),
        )

    async def send(self, method: str, path: str, **parts: Any) -> httpx.Response:
        """`parts` are httpx's: params, content, data, files, headers, stream."""
        for failures in range(1, self._retries + 1):
            try:
                return await self.send_once(method, path, **parts)
            except PASSING_ERRORS as error:
                asked = error.retry_after or 0
                if asked > _LONGEST_RETRY_AFTER_SECONDS:
                    raise
            await self.pause(asked + backoff(failures, _FIRST_BACKOFF_SECONDS, _LONGEST_BACKOFF_SECONDS))
        return await self.send_once(method, path, **parts)

    async def send_once(self, method: str, path: str, stream: bool = False, **parts: Any) -> httpx.Response:
        with self._reaching():
            sent = self._http.send(self._http.build_request(method, path, **parts), stream=stream)
            response = sent if isinstance(sent, httpx.Response) else await sent
            if response.is_success:
                return response
            try:
                raise error_of(response, b"".join([piece async for piece in self.pieces(response)]))
            finally:
                await self.close(response)

    @asynccontextmanager
    async def stream(self, path: str, **parts: Any) -> AsyncIterator[httpx.Response]:
        """Once the body has begun, a break is raised and not retried: the caller has used a part of it."""
        response = await self.send("GET", path, stream=True, **parts)
        try:
            with self._reaching():
                yield response
        finally:
            await self.close(response)

    async def pieces(self, response: httpx.Response) -> AsyncIterator[bytes]:
        if isinstance(self._http, httpx.Client):
            for piece in response.iter_bytes():
                yield piece
        else:
            async for piece in response.aiter_bytes():
                yield piece

    async def lines(self, response: httpx.Response) -> AsyncIterator[bytes]:
        """Splits at line feeds only, where httpx would also split at the U+2028 of a tweet."""
        begun: list[bytes] = []
        async for piece in self.pieces(response):
            *ended, rest = piece.split(b"\n")
            for end in ended:
                yield b"".join((*begun, end))
                begun.clear()
            begun.append(rest)
        if any(begun):
            yield b"".join(begun)

    async def pause(self, seconds: float) -> None:
        if isinstance(self._http, httpx.Client):
            time.sleep(seconds)
        else:
            await asyncio.sleep(seconds)

    async def close(self, response: httpx.Response | None = None) -> None:
        """The response, or else the whole session."""
        if isinstance(self._http, httpx.Client):
            (response or self._http).close()
        else:
            await (response or self._http).aclose()

    @contextmanager
    def _reaching(self) -> Iterator[None]:
        server = self._http.base_url.netloc.decode()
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


def _base_url(url: str) -> httpx.URL:
    try:
        base_url = httpx.URL(url if "://" in url else f"http://{url}")
    except httpx.InvalidURL as error:
        raise ClientError(f"The server's URL cannot be used: {error}") from error
    if base_url.scheme not in ("http", "https") or not base_url.host:
        raise ClientError(f"The server's URL must look like {DEFAULT_URL}.")
    return base_url
