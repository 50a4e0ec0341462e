"""Marks work that nobody waits for, such as a job's, so that it gives way to requests."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

BACKGROUND_HEADER = "Rolecast-Background"

_background = ContextVar("background", default=False)


def is_background() -> bool:
    return _background.get()


@contextmanager
def background() -> Iterator[None]:
    token = _background.set(True)
    try:
        yield
    finally:
        _background.reset(token)
