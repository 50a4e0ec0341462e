"""Transactions on a versioned SQLite file, which is made on first use."""

import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path

from rolecast_jobs.database import storage_errors
from rolecast_jobs.errors import NewerFormat
from rolecast_jobs.store import JobStore

_LOCK_SECONDS = 60


def review_folder(store: JobStore) -> Path:
    """For what belongs to no one job."""
    folder = store.folder.with_name("review")
    with storage_errors():
        folder.mkdir(mode=0o700, exist_ok=True)
    return folder


@contextmanager
def transaction(
    file: Path, schema: Sequence[str], version: int, write: bool = False
) -> Iterator[sqlite3.Connection]:
    with storage_errors(), closing(sqlite3.connect(file, _LOCK_SECONDS)) as database, database:
        database.execute("BEGIN IMMEDIATE" if write or not _version(database) else "BEGIN")
        stored = _version(database)
        if stored > version:
            raise NewerFormat(
                f"{file.name} is stored in format {stored}, and this release reads formats up to {version}. "
                "Upgrade Rolecast."
            )
        for statement in () if stored else (*schema, f"PRAGMA user_version = {version}"):
            database.execute(statement)
        yield database


def _version(database: sqlite3.Connection) -> int:
    return int(database.execute("PRAGMA user_version").fetchone()[0])
