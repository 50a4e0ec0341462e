"""Follows a job's results as one growing list of items, which a restart finds again in the same order."""

from collections.abc import Callable, Sequence
from typing import Generic, NamedTuple, TypeVar

from rolecast_core.document import Document, Frozen
from rolecast_jobs.job import Job

Item = TypeVar("Item")

_DOCUMENTS_READ = 200


class Cursor(Frozen):
    """Past every result up to `sequence`, and past `offset` items of the next one."""

    sequence: int = 0
    offset: int = 0


class Unsent(NamedTuple, Generic[Item]):
    item: Item
    after: Cursor


class Backlog(NamedTuple, Generic[Item]):
    unsent: list[Unsent[Item]]
    end: Cursor
    """Also past the documents that had no item."""


def read_after(
    job: Job, cursor: Cursor, limit: int, items_of: Callable[[int, Document], Sequence[Item]]
) -> Backlog[Item]:
    """The next `limit` items, or all that there are. `items_of` takes a document and its position."""
    unsent: list[Unsent[Item]] = []
    while results := job.finished_since(cursor.sequence, min(limit, _DOCUMENTS_READ)):
        for sequence, position, document in results:
            items = items_of(position, document)
            for index in range(cursor.offset, len(items)):
                if len(unsent) == limit:
                    return Backlog(unsent, unsent[-1].after)
                unsent.append(Unsent(items[index], Cursor(sequence=sequence - 1, offset=index + 1)))
            cursor = Cursor(sequence=sequence)
    return Backlog(unsent, cursor)
