"""Makes batches, and labels them side by side, each on its own core."""

import gc
import multiprocessing
import os
import signal
import sys
from bisect import bisect
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import BrokenExecutor, Executor, Future, ProcessPoolExecutor, ThreadPoolExecutor
from contextvars import copy_context
from itertools import accumulate
from typing import Any, TypeVar

from rolecast_core.document import Document, Record
from rolecast_service.context import in_thread
from rolecast_service.errors import StageCrashed

Item = TypeVar("Item")
Label = Callable[[Sequence[Record]], list[Document]]
Batches = Iterator[list[Record]]

_inherited: list[Label] = []
"""In a forked process, what it labels with."""


def bounded_batches(sized: Iterable[tuple[Item, int]], most: int, full_size: int) -> Iterator[list[Item]]:
    """A batch ends at `most` items, or with the item that brings it to `full_size`."""
    batch, total = [], 0
    for item, size in sized:
        batch.append(item)
        total += size
        if len(batch) == most or total >= full_size:
            yield batch
            batch, total = [], 0
    if batch:
        yield batch


def in_threads(label: Label, batches: Batches, lanes: int) -> Iterator[list[Document]]:
    pool = ThreadPoolExecutor(lanes, "lane")
    return _in_order(pool, lambda batch: pool.submit(copy_context().run, label, batch), batches, lanes)


def can_fork() -> bool:
    return sys.platform == "linux" and not multiprocessing.current_process().daemon


def in_processes(label: Label, batches: Batches, lanes: int) -> Iterator[list[Document]]:
    """Forked, so they share the loaded model and word lists, and a caller's script is not run again."""
    pool = ProcessPoolExecutor(lanes, multiprocessing.get_context("fork"), _begin, (label,))
    sent: deque[list[Record]] = deque()

    def begin(batch: list[Record]) -> Future[list[str]]:
        """What a caller put in `meta` stays here: it may be anything."""
        sent.append(batch)
        return pool.submit(_as_json, [each.model_copy(update={"meta": {}}) for each in batch])

    try:
        for answers in _in_order(pool, begin, batches, 2 * lanes):
            yield [
                Document.model_validate_json(each).model_copy(update={"meta": record.meta})
                for record, each in zip(sent.popleft(), answers, strict=True)
            ]
    except BrokenExecutor as error:
        raise StageCrashed(
            "fast", "one of its processes was killed. If memory ran out, lower ROLECAST_THREADS."
        ) from error


def _begin(label: Label) -> None:
    def end_with_parent(parent: Any) -> None:
        parent.join()
        os._exit(1)

    gc.freeze()
    gc.set_threshold(100_000)
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)  # The caller's handler could keep it alive.
    in_thread(lambda: end_with_parent(multiprocessing.parent_process()))
    _inherited[:] = [label]


def _as_json(batch: Sequence[Record]) -> list[str]:
    """It is quicker than a pickle."""
    return [each.model_dump_json(exclude_computed_fields=True) for each in _inherited[0](batch)]


def _in_order(
    pool: Executor, begin: Callable[[list[Record]], Future[Any]], batches: Batches, ahead: int
) -> Iterator[Any]:
    begun: deque[Future[Any]] = deque()
    try:
        while True:
            try:
                batch = next(batches, None)
            except Exception:
                # An input that breaks off must not lose what came before.
                yield from (each.result() for each in begun)
                raise
            if batch is not None:
                begun.append(begin(batch))
            if not begun:
                return
            # A batch waits its turn, so that a lane that ends early need not wait for another.
            if len(begun) > ahead or batch is None:
                yield begun.popleft().result()
    finally:
        pool.shutdown(wait=not begun, cancel_futures=True)


def in_halves(label: Label, records: Sequence[Record]) -> list[Document]:
    """One batch in two lanes: the shorter texts in one and the longer in the other, of equal characters."""
    order = sorted(range(len(records)), key=lambda at: len(records[at].text))
    sizes = list(accumulate(len(records[at].text) for at in order))
    middle = bisect(sizes, sizes[-1] / 2)
    longer = in_thread(lambda: label([records[at] for at in order[middle:]]))
    try:
        shorter = label([records[at] for at in order[:middle]])
    except Exception:
        # The half that crashed a stage says more than the one that then found it gone.
        if isinstance(longer.exception(), StageCrashed):
            longer.result()
        raise
    documents = dict(zip(order, shorter + longer.result(), strict=True))
    return [documents[at] for at in range(len(records))]
