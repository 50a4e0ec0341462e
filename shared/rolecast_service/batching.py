"""Batches across callers, so that neither a caller's size nor its faults fall on another."""

import re
import threading
from collections import deque
from collections.abc import Iterator, Sequence
from concurrent.futures import Future
from contextlib import contextmanager
from itertools import cycle
from typing import Any

from rolecast_core.errors import RolecastError
from rolecast_core.stages import Stage, StageWrapper
from rolecast_service.context import is_background
from rolecast_service.errors import MachineFault

BATCH_WORDS = 700
SMALL_CALL_WORDS = 128
_CHARACTERS_PER_WORD = 5
# The model runtimes raise no MemoryError or OSError.
_EXHAUSTED = re.compile(r"out of memory|(fail\w*|can.?t|cannot) (to )?allocate|bad_alloc|no space left", re.I)


class _Call:
    def __init__(self, items: Sequence[Any]) -> None:
        self.items = items
        self.sizes = [words_in(item) for item in items]
        self.is_small = sum(self.sizes) <= SMALL_CALL_WORDS
        # Like lengths go together, so that little of a batch is padding.
        self.waiting = deque(sorted(range(len(items)), key=self.sizes.__getitem__))
        self.answers: dict[int, Any] = {}
        self.future: Future[list[Any]] = Future()
        self.future.set_running_or_notify_cancel()


_Shares = dict[_Call, list[int]]
"""The positions that each call has in one batch."""


class BatchingStage(StageWrapper):
    """Each lane runs one batch at a time. Every other turn goes to the small calls, and no call starves."""

    def __init__(self, stage: Stage[Any, Any], lanes: int = 1) -> None:
        super().__init__(stage)
        self._small: deque[_Call] = deque()
        self._large: deque[_Call] = deque()
        self._background: deque[_Call] = deque()
        self._arrival = threading.Condition()
        for _ in range(lanes):
            threading.Thread(target=self._work, name="batching", daemon=True).start()

    def __call__(self, batch: Sequence[Any]) -> list[Any]:
        return self.submit(batch, is_background()).result()

    def submit(self, batch: Sequence[Any], in_background: bool) -> Future[list[Any]]:
        call = _Call(batch)
        queue = self._background if in_background else self._small if call.is_small else self._large
        if not batch:
            call.future.set_result([])
            return call.future
        with self._arrival:
            queue.append(call)
            self._arrival.notify()
        return call.future

    def _work(self) -> None:
        for calls in cycle((self._small, self._large, self._small, self._background)):
            with self._arrival:
                self._arrival.wait_for(lambda: self._small or self._large or self._background)
                shares = _next_batch(calls)
            if shares:
                self._run(shares)
                with self._arrival:
                    calls.extend(call for call in shares if not call.future.done())

    def _run(self, shares: _Shares) -> None:
        places = [(call, at) for call, positions in shares.items() for at in positions]
        try:
            answered = list(zip(places, self._stage([call.items[at] for call, at in places]), strict=True))
        except Exception as error:
            for call, positions in shares.items():
                if len(shares) == 1:
                    call.future.set_exception(error)
                else:
                    self._run({call: positions})
            return
        for (call, at), answer in answered:
            call.answers[at] = answer
            if len(call.answers) == len(call.items):
                call.future.set_result([call.answers[position] for position in range(len(call.items))])


def _next_batch(calls: deque[_Call]) -> _Shares:
    shares: _Shares = {}
    room = BATCH_WORDS
    while calls and room > 0:
        call = calls.popleft()
        shares[call] = []
        while call.waiting and (room > 0 or call.is_small):
            shares[call].append(call.waiting.popleft())
            room -= call.sizes[shares[call][-1]]
    return shares


def words_in(item: Any) -> int:
    """Every stage's request has a text, its words, or the French side of a pair."""
    if hasattr(item, "text"):
        return 1 + len(item.text) // _CHARACTERS_PER_WORD
    return 1 + len(item.french if hasattr(item, "french") else item.words)


@contextmanager
def blaming_the_machine(stage: str, batch: Sequence[Any]) -> Iterator[None]:
    """A batch of the usual size cannot use up the memory by itself. A longer one is halved by its caller."""
    try:
        yield
    except RolecastError:
        raise
    except OSError as error:
        raise MachineFault(stage, f"its machine failed: {error.strerror or type(error).__name__}.") from error
    except Exception as error:
        is_exhausted = isinstance(error, MemoryError) or _EXHAUSTED.search(str(error))
        if is_exhausted and sum(map(words_in, batch)) <= BATCH_WORDS:
            raise MachineFault(stage, "its machine is out of memory or of disk space.") from error
        raise
