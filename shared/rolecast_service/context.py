"""What work takes along to logs, other threads and other services: its request's id and its priority."""

import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager
from contextvars import ContextVar, copy_context
from typing import TypeVar

REQUEST_ID_HEADER = "X-Request-ID"
BACKGROUND_HEADER = "Rolecast-Background"

Result = TypeVar("Result")


_request_id: ContextVar[str | None] = ContextVar("request_id", default=None)
_background = ContextVar("background", default=False)
request_id = _request_id.get
is_background = _background.get


@contextmanager
def request_scope(identifier: str, *, background: bool = False) -> Iterator[None]:
    """Nobody waits for work in the `background`, such as a job's, so it gives way to requests."""
    tokens = _request_id.set(identifier), _background.set(background)
    try:
        yield
    finally:
        _request_id.reset(tokens[0])
        _background.reset(tokens[1])


def in_thread(work: Callable[[], Result], name: str | None = None) -> Future[Result]:
    """Unlike an executor's thread, this one does not keep the process open for a download or a chunk."""
    future: Future[Result] = Future()

    def run() -> None:
        try:
            future.set_result(work())
        except BaseException as error:  # As a panic in a Rust library is. Nobody may wait for ever.
            future.set_exception(error)

    threading.Thread(target=copy_context().run, args=(run,), name=name, daemon=True).start()
    return future
