"""Ends the process when a stage hangs, since a thread cannot be stopped and its stage would be lost."""

import faulthandler
import threading
import time
from collections.abc import Callable, Sequence
from typing import Any

from rolecast_core.stages import Stage, StageWrapper
from rolecast_service.batching import BATCH_WORDS, words_in
from rolecast_service.settings import ServiceSettings

_STDERR = 2
_SOONEST_SECONDS = 0.001

_deadlines: list[float] = []
_lock = threading.Lock()


class WatchedStage(StageWrapper):
    """Only for a stage that runs in a server or a worker, which something restarts."""

    def __init__(self, stage: Stage[Any, Any]) -> None:
        super().__init__(stage)
        settings = ServiceSettings()
        self._seconds = min(settings.stage_hang_seconds, settings.stage_timeout_seconds)

    def __call__(self, batch: Sequence[Any]) -> Sequence[Any]:
        # Asking loads the models, whose download may take any time.
        _ = self.models
        deadline = time.monotonic() + self._seconds * (1 + sum(map(words_in, batch)) / BATCH_WORDS)
        _rearm(_deadlines.append, deadline)
        try:
            return self._stage(batch)
        finally:
            _rearm(_deadlines.remove, deadline)


def _rearm(change: Callable[[float], None], deadline: float) -> None:
    """A process has one such timer. It fires even if the GIL is held, and prints frames but no value."""
    with _lock:
        change(deadline)
        if _deadlines:
            seconds = max(min(_deadlines) - time.monotonic(), _SOONEST_SECONDS)
            faulthandler.dump_traceback_later(seconds, file=_STDERR, exit=True)
        else:
            faulthandler.cancel_dump_traceback_later()
