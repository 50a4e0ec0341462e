"""How far each delivery of a job has come, and the detectors' answers: a SQLite file in its folder."""

from datetime import datetime
from pathlib import Path
from typing import Any

from pydantic import JsonValue

from rolecast_core.document import Failure, Frozen
from rolecast_gateway.delivery.cursor import Cursor
from rolecast_jobs.sqlite_files import Schema

_VERSION_1 = (
    "CREATE TABLE progress (destination TEXT PRIMARY KEY, progress TEXT NOT NULL)",
    """CREATE TABLE answers (
        destination TEXT, position INTEGER, sentence INTEGER, answer TEXT NOT NULL,
        PRIMARY KEY (destination, position, sentence)
    )""",
)
LEDGER_SCHEMA = Schema("This job's delivery", (_VERSION_1,))


class Setback(Frozen):
    attempts: int
    reason: str
    next_attempt: datetime


class Progress(Frozen):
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
    setback: Setback | None = None

    def advanced(self, **changes: Any) -> "Progress":
        return self.model_copy(update={"setback": None, "in_flight": None, **changes})


class Answer(Frozen):
    position: int
    sentence: int
    answer: JsonValue = None
    error: Failure | None = None


class Ledger:
    """One destination's part of the file. Reading never writes, so a job's status is safe on a full disk."""

    def __init__(self, job_folder: Path, destination: str) -> None:
        self._path = job_folder / "deliveries.sqlite"
        self._destination = destination

    def progress(self) -> Progress:
        found = self._select("SELECT progress FROM progress WHERE destination = ?")
        return Progress.model_validate_json(found[0]) if found else Progress()

    def answers(self, position: int) -> list[Answer]:
        found = self._select("SELECT answer FROM answers WHERE destination = ? AND position = ?", position)
        return [Answer.model_validate_json(answer) for answer in found]

    def record(self, progress: Progress, *answers: Answer) -> None:
        """All are kept, or none."""
        with LEDGER_SCHEMA.transaction(self._path, write=True) as database:
            row = (self._destination, progress.model_dump_json())
            database.execute("REPLACE INTO progress VALUES (?, ?)", row)
            for answer in answers:
                key = (self._destination, answer.position, answer.sentence)
                database.execute("REPLACE INTO answers VALUES (?, ?, ?, ?)", (*key, answer.model_dump_json()))

    def _select(self, query: str, *parameters: int) -> list[str]:
        with LEDGER_SCHEMA.transaction(self._path) as database:
            return [value for (value,) in database.execute(query, (self._destination, *parameters))]
