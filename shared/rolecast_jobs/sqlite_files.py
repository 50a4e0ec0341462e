"""The one way to open, make and migrate a SQLite file."""

import errno
import sqlite3
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from rolecast_jobs.errors import JobNotFound, NewerFormat, StorageFull, StoreUnavailable

Migration = Sequence[str | Callable[[sqlite3.Connection], None]]
"""Single SQL statements, or functions for what SQL cannot say. They run in order, in one transaction."""

_LOCK_SECONDS = 60


@dataclass(frozen=True)
class Schema:
    """A stored format. To change it, add a migration: one that was released is never edited."""

    content: str
    """What the file holds, as the subject of a message: "This job"."""
    migrations: Sequence[Migration]
    """The first makes the tables of version 1, the second turns them into version 2, and so on."""
    made_on_first_write: bool = True
    """Until then it reads as empty. Otherwise a missing file is a deleted job."""

    @property
    def version(self) -> int:
        return len(self.migrations)

    @contextmanager
    def transaction(self, file: Path, *, write: bool = False) -> Iterator[sqlite3.Connection]:
        """On the file, brought to the present version. Keep it short: a reader holds writers up.

        Reading makes no file and needs no free space. Writing needs the file's folder, and raises
        JobNotFound if that has gone.
        """
        try:
            with storage_errors(), ExitStack() as stack:
                if self.made_on_first_write and not write and not file.exists():
                    database = stack.enter_context(closing(sqlite3.connect(":memory:")))
                    self.migrate(database)
                else:
                    mode = "rwc" if write and self.made_on_first_write else "rw"
                    database = stack.enter_context(closing(_connect(file, mode)))
                    database.execute("BEGIN IMMEDIATE" if write else "BEGIN")
                    if write:
                        self.migrate(database)
                    elif self._pending(database):
                        database = self._migrated_for_reading(database, stack)
                with database:
                    yield database
        except StoreUnavailable:
            if not (file.parent if self.made_on_first_write else file).exists():
                raise JobNotFound from None
            raise

    def rows(self, file: Path, query: str, *values: object) -> list[Any]:
        with self.transaction(file) as database:
            return database.execute(query, values).fetchall()

    def migrate(self, database: sqlite3.Connection) -> None:
        """Within the caller's transaction, so that a crash leaves the old version whole."""
        if pending := self._pending(database):
            for step in (step for migration in pending for step in migration):
                if isinstance(step, str):
                    database.execute(step)
                else:
                    step(database)
            database.execute(f"PRAGMA user_version = {self.version}")

    def _pending(self, database: sqlite3.Connection) -> Sequence[Migration]:
        [stored] = database.execute("PRAGMA user_version").fetchone()
        if stored > self.version:
            raise NewerFormat(
                f"{self.content} is stored in format {stored}, and this release reads formats up to "
                f"{self.version}. Upgrade Rolecast."
            )
        return self.migrations[int(stored) :]

    def _migrated_for_reading(self, database: sqlite3.Connection, stack: ExitStack) -> sqlite3.Connection:
        """The file itself or, if the disk takes no writes, a copy of it in memory."""
        database.rollback()
        try:
            with database:
                database.execute("BEGIN IMMEDIATE")
                self.migrate(database)
        except sqlite3.OperationalError:
            copy = stack.enter_context(closing(sqlite3.connect(":memory:")))
            database.backup(copy)
            self.migrate(copy)
            return copy
        database.execute("BEGIN")
        return database


@contextmanager
def storage_errors() -> Iterator[None]:
    """Tells a fault of the disk from a fault of the work."""
    try:
        yield
    except (sqlite3.ProgrammingError, sqlite3.IntegrityError):
        raise
    except sqlite3.DatabaseError as error:
        if error.sqlite_errorcode == sqlite3.SQLITE_FULL:
            raise StorageFull from error
        raise StoreUnavailable(f"The job store (ROLECAST_DATA_DIR) cannot be used: {error}.") from error
    except OSError as error:
        if error.errno in (errno.ENOSPC, errno.EDQUOT):
            raise StorageFull from error
        raise StoreUnavailable(f"The job store (ROLECAST_DATA_DIR) cannot be used: {error}.") from error


def copy_database(source: Path, target: Path) -> None:
    """Whole, even while it is being written."""
    with closing(_connect(source, "rw")) as original, closing(_connect(target, "rwc")) as copy:
        original.backup(copy)


def _connect(file: Path, mode: str) -> sqlite3.Connection:
    database = sqlite3.connect(f"{file.absolute().as_uri()}?mode={mode}", _LOCK_SECONDS, uri=True)
    # Unlike a write-ahead log, a kept journal lets a file be read, and a job cancelled, on a full disk.
    database.execute("PRAGMA journal_mode = PERSIST")
    # A large sort would otherwise need room in the temporary folder.
    database.execute("PRAGMA temp_store = MEMORY")
    return database
