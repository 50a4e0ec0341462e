"""Labels batches side by side, each on its own core."""

import threading
from bisect import bisect
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextvars import copy_context
from itertools import accumulate

from rolecast_core.document import Document, Record
from rolecast_service.errors import StageCrashed

Label = Callable[[Sequence[Record]], list[Document]]


def overlapped(label: Label, batches: Iterator[list[Record]], lanes: int) -> Iterator[Document]:
    """In order, reading no further ahead than the lanes need."""
    begun: deque[Future[list[Document]]] = deque()
    with ThreadPoolExecutor(lanes, "lane") as pool:
        while True:
            try:
                batch = next(batches, [])
            except Exception:
                # An input that breaks off must not lose what came before.
                yield from (document for labelled in begun for document in labelled.result())
                raise
            if batch:
                begun.append(pool.submit(copy_context().run, label, batch))
            if not begun:
                return
            # One batch waits its turn, so that a lane that ends early need not wait for the other.
            if len(begun) > lanes or not batch:
                yield from begun.popleft().result()


def in_halves(label: Label, records: Sequence[Record]) -> list[Document]:
    """One batch in two lanes: the shorter texts in one and the longer in the other, of equal characters."""
    order = sorted(range(len(records)), key=lambda at: len(records[at].text))
    sizes = list(accumulate(len(records[at].text) for at in order))
    middle = bisect(sizes, sizes[-1] / 2)
    documents: dict[int, Document] = {}
    errors: list[Exception] = []

    def run(half: list[int]) -> None:
        try:
            documents.update(zip(half, label([records[at] for at in half]), strict=True))
        except Exception as error:
            errors.append(error)

    # A daemon, since a worker that must stop abandons its chunk.
    other = threading.Thread(target=copy_context().run, args=(run, order[middle:]), daemon=True)
    other.start()
    run(order[:middle])
    other.join()
    if errors:
        # The half that crashed a stage says more than the one that then found it gone.
        raise max(errors, key=lambda error: isinstance(error, StageCrashed))
    return [documents[at] for at in range(len(records))]
