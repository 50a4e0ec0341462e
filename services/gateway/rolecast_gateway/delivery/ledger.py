"""How far each delivery of a job has come, and the detectors' answers: a SQLite file in its folder."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import datetime
from pathlib import Path
from typing import Any

from pydantic import JsonValue

from rolecast_core.document import Failure, Frozen
from rolecast_gateway.delivery.cursor import Cursor
from rolecast_jobs.errors import NewerFormat

FORMAT_VERSION = 1

_SCHEMA = f"""
BEGIN IMMEDIATE;
CREATE TABLE IF NOT EXISTS progress (destination TEXT PRIMARY KEY, progress TEXT NOT NULL);
CREATE TABLE IF NOT EXISTS answers (
    destination TEXT, position INTEGER, sentence INTEGER, answer TEXT NOT NULL,
    PRIMARY KEY (destination, position, sentence)
);
PRAGMA user_version = {FORMAT_VERSION};
COMMIT;
"""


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

    def record(self, progress: Progress, answer: Answer | None = None) -> None:
        """Both are kept, or neither."""
        with self._open() as (database, has_tables):
            if not has_tables:
                database.executescript(_SCHEMA)
            with database:
                row = (self._destination, progress.model_dump_json())
                database.execute("REPLACE INTO progress VALUES (?, ?)", row)
                if answer:
                    key = (self._destination, answer.position, answer.sentence)
                    database.execute(
                        "REPLACE INTO answers VALUES (?, ?, ?, ?)", (*key, answer.model_dump_json())
                    )

    def _select(self, query: str, *parameters: int) -> list[str]:
        if not self._path.exists():
            return []
        with self._open() as (database, has_tables):
            rows = database.execute(query, (self._destination, *parameters)) if has_tables else ()
            return [value for (value,) in rows]

    @contextmanager
    def _open(self) -> Iterator[tuple[sqlite3.Connection, bool]]:
        with closing(sqlite3.connect(self._path, timeout=30)) as database:
            [version] = database.execute("PRAGMA user_version").fetchone()
            if version > FORMAT_VERSION:
                raise NewerFormat(
                    f"This job's deliveries are in format {version}, and this release reads {FORMAT_VERSION}."
                    " Upgrade Rolecast."
                )
            yield database, version > 0
