"""The propositions received. One that comes twice has the same key, and is kept once."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

from stance_example.messages import Batch, Proposition


class Inbox:
    def __init__(self, path: Path) -> None:
        self._path = path
        with closing(sqlite3.connect(path)) as database:
            database.execute("CREATE TABLE IF NOT EXISTS propositions (key TEXT UNIQUE, job TEXT, body TEXT)")

    def add(self, batch: Batch) -> None:
        rows = [(each.key, batch.job, each.model_dump_json()) for each in batch.propositions]
        with closing(sqlite3.connect(self._path)) as database, database:
            if batch.replaces:
                database.execute("DELETE FROM propositions WHERE instr(key, ?) = 1", (batch.replaces,))
            database.executemany("INSERT OR IGNORE INTO propositions VALUES (?, ?, ?)", rows)

    def propositions(self, job: str) -> Iterator[Proposition]:
        with closing(sqlite3.connect(self._path)) as database:
            for (body,) in database.execute(
                "SELECT body FROM propositions WHERE job = ? ORDER BY rowid", (job,)
            ):
                yield Proposition.model_validate_json(body)
