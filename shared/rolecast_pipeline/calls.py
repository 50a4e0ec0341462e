"""What the pipeline notes about each call to a stage: that it is out, and whose fault a failure is."""

import time
from collections.abc import Sequence
from contextvars import ContextVar
from typing import Any

from rolecast_core.stages import Stage, StageWrapper
from rolecast_service.batching import blaming_the_machine

OPEN_CALLS: ContextVar[list[tuple[float, str]]] = ContextVar("open_calls")
"""A caller that sets a list finds there when each unanswered call began, and its stage."""


class NotedStage(StageWrapper):
    def __init__(self, name: str, stage: Stage[Any, Any]) -> None:
        self._name = name
        super().__init__(stage)

    def __call__(self, batch: Sequence[Any]) -> Sequence[Any]:
        calls = OPEN_CALLS.get([])
        calls.append(call := (time.monotonic(), self._name))
        try:
            with blaming_the_machine(self._name, batch):
                return self._stage(batch)
        finally:
            calls.remove(call)
