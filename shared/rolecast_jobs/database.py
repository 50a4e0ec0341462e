"""A job's SQLite file: its format, and transactions on it."""

import errno
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from rolecast_jobs.errors import JobNotFound, NewerFormat, StorageFull, StoreUnavailable

FORMAT_VERSION = 1
FILE_NAME = "job.sqlite"

# A text's number is the position of the first document that has it.
SCHEMA = f"""
PRAGMA user_version = {FORMAT_VERSION};
CREATE TABLE job (request TEXT NOT NULL, progress TEXT NOT NULL);
CREATE TABLE documents (position INTEGER PRIMARY KEY, text INTEGER NOT NULL, envelope TEXT NOT NULL);
CREATE INDEX copies ON documents (text);
CREATE TABLE texts (text INTEGER PRIMARY KEY, record TEXT NOT NULL);
CREATE TABLE chunks (
    number INTEGER PRIMARY KEY AUTOINCREMENT,
    texts TEXT NOT NULL,
    interruptions INTEGER NOT NULL DEFAULT 0,
    begun INTEGER NOT NULL DEFAULT 0
);
CREATE INDEX turns ON chunks (interruptions DESC, number);
CREATE TABLE results (text INTEGER PRIMARY KEY, document BLOB NOT NULL);
CREATE TABLE outcomes (
    sequence INTEGER PRIMARY KEY AUTOINCREMENT,
    position INTEGER NOT NULL UNIQUE,
    failed INTEGER NOT NULL
);
CREATE INDEX failures ON outcomes (position) WHERE failed;
"""

_LOCK_SECONDS = 60


@contextmanager
def storage_errors() -> Iterator[None]:
    """Tells a fault of the disk from a fault of the work."""
    try:
        yield
    except sqlite3.DatabaseError as error:
        if error.sqlite_errorcode == sqlite3.SQLITE_FULL:
            raise StorageFull from error
        raise StoreUnavailable(f"The job store (ROLECAST_DATA_DIR) cannot be used: {error}.") from error
    except OSError as error:
        if error.errno in (errno.ENOSPC, errno.EDQUOT):
            raise StorageFull from error
        raise StoreUnavailable(f"The job store (ROLECAST_DATA_DIR) cannot be used: {error}.") from error


@contextmanager
def transaction(file: Path, *, write: bool = False) -> Iterator[sqlite3.Connection]:
    """Keep it short: a reader holds writers up."""
    try:
        with (
            storage_errors(),
            closing(sqlite3.connect(f"{file.as_uri()}?mode=rw", _LOCK_SECONDS, uri=True)) as database,
            database,
        ):
            # Unlike a write-ahead log, a kept journal lets a job be read, and cancelled, on a full disk.
            database.execute("PRAGMA journal_mode = PERSIST")
            database.execute("BEGIN IMMEDIATE" if write else "BEGIN")
            [version] = database.execute("PRAGMA user_version").fetchone()
            if version > FORMAT_VERSION:
                raise NewerFormat(
                    f"This job is stored in format {version}, and this release reads formats up to "
                    f"{FORMAT_VERSION}. Upgrade Rolecast."
                )
            yield database
    except StoreUnavailable:
        if not file.exists():
            raise JobNotFound from None
        raise
