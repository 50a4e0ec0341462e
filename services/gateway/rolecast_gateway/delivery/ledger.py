"""How far each delivery of a job has come, what lies past that point, and the detectors' answers."""

from collections.abc import Callable, Sequence
from datetime import datetime
from pathlib import Path
from typing import Any, TypeVar

from pydantic import JsonValue

from rolecast_core.document import Document, Failure, Frozen
from rolecast_gateway.review.corrections import Corrections
from rolecast_jobs.job import Job
from rolecast_jobs.sqlite_files import Schema

_VERSION_1 = (
    "CREATE TABLE progress (destination TEXT PRIMARY KEY, progress TEXT NOT NULL)",
    """CREATE TABLE answers (
        destination TEXT, position INTEGER, sentence INTEGER, answer TEXT NOT NULL,
        PRIMARY KEY (destination, position, sentence)
    )""",
)
LEDGER_SCHEMA = Schema("This job's delivery", (_VERSION_1,))
_DOCUMENTS_READ = 200

Item = TypeVar("Item")


class Cursor(Frozen):
    """Past every result up to `sequence`, and past `offset` items of the next one."""

    sequence: int = 0
    offset: int = 0


class FailedAttempts(Frozen):
    attempts: int
    reason: str
    next_attempt: datetime


class DeliveryProgress(Frozen):
    cursor: Cursor = Cursor()
    delivered: int = 0
    unanswered: int = 0
    in_flight: int | None = None
    """The size of the batch that is out, so that it is the same batch when it is sent again."""
    version: int = 0
    """The corrections up to this one have been delivered, and the results go out with them."""
    copies_from: int = 0
    """The next correction has been delivered for the positions before this."""
    ending: str | None = None
    """The end of the job that this delivery has caught up with. A job that is retried ends again."""
    setback: FailedAttempts | None = None

    def advanced(self, **changes: Any) -> "DeliveryProgress":
        return self.model_copy(update={"setback": None, "in_flight": None, **changes})


class Answer(Frozen):
    position: int
    sentence: int
    answer: JsonValue = None
    error: Failure | None = None


class Ledger:
    """One destination's part of a job's file. Reading never writes, so a status is safe on a full disk."""

    def __init__(self, job_folder: Path, destination: str) -> None:
        self._path = job_folder / "deliveries.sqlite"
        self._destination = destination

    def progress(self) -> DeliveryProgress:
        query = "SELECT progress FROM progress WHERE destination = ?"
        rows = LEDGER_SCHEMA.rows(self._path, query, self._destination)
        return DeliveryProgress.model_validate_json(rows[0][0]) if rows else DeliveryProgress()

    def answers(self, position: int) -> list[Answer]:
        query = "SELECT answer FROM answers WHERE destination = ? AND position = ?"
        rows = LEDGER_SCHEMA.rows(self._path, query, self._destination, position)
        return [Answer.model_validate_json(answer) for (answer,) in rows]

    def record(self, progress: DeliveryProgress, *answers: Answer) -> None:
        """All are kept, or none."""
        with LEDGER_SCHEMA.transaction(self._path, write=True) as database:
            row = (self._destination, progress.model_dump_json())
            database.execute("REPLACE INTO progress VALUES (?, ?)", row)
            for answer in answers:
                key = (self._destination, answer.position, answer.sentence)
                database.execute("REPLACE INTO answers VALUES (?, ?, ?, ?)", (*key, answer.model_dump_json()))


def read_after(
    job: Job, progress: DeliveryProgress, limit: int, items_of: Callable[[int, Document], Sequence[Item]]
) -> tuple[list[tuple[Item, Cursor]], Cursor]:
    """Up to `limit` items, each with the cursor past it, and a cursor also past the documents that had none.

    A restart finds them again in the same order. `items_of` takes a position and its corrected document.
    """
    cursor, corrections = progress.cursor, Corrections(job.folder)
    unsent: list[tuple[Item, Cursor]] = []
    while results := job.finished_since(cursor.sequence, min(limit, _DOCUMENTS_READ)):
        for sequence, position, answer in results:
            items = items_of(position, corrections.applied(answer, progress.version))
            for index in range(cursor.offset, len(items)):
                if len(unsent) == limit:
                    return unsent, unsent[-1][1]
                unsent.append((items[index], Cursor(sequence=sequence - 1, offset=index + 1)))
            cursor = Cursor(sequence=sequence)
    return unsent, cursor
