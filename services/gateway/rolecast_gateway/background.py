"""The gateway's own work, which goes on between requests."""

import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from threading import Event, Thread


@contextmanager
def in_background(loops: Mapping[str, Callable[[Event], None]], patience: float | None) -> Iterator[None]:
    """A named thread for each loop. Their event is set at the end, and they get `patience` seconds to go."""
    stop = Event()
    threads = [Thread(target=loop, args=(stop,), name=name, daemon=True) for name, loop in loops.items()]
    for thread in threads:
        thread.start()
    try:
        yield
    finally:
        stop.set()
        stopped = time.monotonic()
        for thread in threads:
            thread.join(patience and stopped + patience - time.monotonic())
