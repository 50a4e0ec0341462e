"""Times the stages and the models from outside, so that the product does not mark its own work."""

import pkgutil
import sys
import threading
import time
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from typing import Any
from unittest.mock import patch

from rolecast_core.stages import Stage

MODEL_CALLS = (
    "onnxruntime:InferenceSession.run",
    "onnxruntime:InferenceSession.run_with_iobinding",
    "torch.nn:Module.__call__",
    "rolecast_parser.network:SyntaxHeads.arcs",
    "rolecast_parser.network:SyntaxHeads.relations",
    "rolecast_srl.network:RoleHeads.frame_scores",
)
"""Where the networks run. Anything else, such as tokenising or decoding a tree, is outside the models."""


class BusyClock:
    """The time during which at least one call is under way, whether calls nest or run in threads."""

    def __init__(self, now: Callable[[], float] = time.perf_counter) -> None:
        self.seconds = 0.0
        self._now, self._lock = now, threading.Lock()
        self._calls, self._since = 0, 0.0

    def timed(self, function: Callable[..., Any]) -> Callable[..., Any]:
        def call(*arguments: Any, **options: Any) -> Any:
            self._count(+1)
            try:
                return function(*arguments, **options)
            finally:
                self._count(-1)

        return call

    def _count(self, change: int) -> None:
        with self._lock:
            now = self._now()
            self.seconds += now - self._since if self._calls else 0
            self._calls, self._since = self._calls + change, now


@contextmanager
def model_clock() -> Iterator[BusyClock]:
    clock = BusyClock()
    with ExitStack() as stack:
        # Importing a library that the run has not needed would add to its memory.
        for name in (name for name in MODEL_CALLS if name.partition(":")[0] in sys.modules):
            owner, _, method = name.rpartition(".")
            stack.enter_context(
                patch.object(pkgutil.resolve_name(owner), method, clock.timed(pkgutil.resolve_name(name)))
            )
        yield clock


class StageClock:
    def __init__(self) -> None:
        self._clocks: dict[str, BusyClock] = defaultdict(BusyClock)

    def wrap(self, name: str, stage: Stage[Any, Any]) -> Stage[Any, Any]:
        return _TimedStage(stage, self._clocks[name])

    def seconds(self) -> dict[str, float]:
        return {name: clock.seconds for name, clock in self._clocks.items() if clock.seconds}


@dataclass(frozen=True)
class _TimedStage:
    stage: Stage[Any, Any]
    clock: BusyClock

    @property
    def models(self) -> Mapping[str, str]:
        return self.stage.models

    def __call__(self, batch: Sequence[Any]) -> Sequence[Any]:
        answers: Sequence[Any] = self.clock.timed(self.stage)(batch)
        return answers
