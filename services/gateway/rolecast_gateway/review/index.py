"""An index that follows a job's results, so that a page of them costs the same at any size."""

import sqlite3
from collections.abc import Mapping, Sequence
from contextlib import AbstractContextManager

from rolecast_core.document import Document, Frozen
from rolecast_gateway.review.corrections import Corrections
from rolecast_gateway.review.facets import EVERY_DOCUMENT, Kind, facets_of
from rolecast_jobs.job import Job
from rolecast_jobs.sqlite_files import Schema

_VERSION_1 = (
    "CREATE TABLE progress (sequence INTEGER NOT NULL)",
    "INSERT INTO progress VALUES (0)",
    """CREATE TABLE facets (
        position INTEGER, kind TEXT, value TEXT, confidence REAL, occurrences INTEGER,
        PRIMARY KEY (position, kind, value)
    ) WITHOUT ROWID""",
    "CREATE INDEX doubtful_first ON facets (kind, value, confidence, position)",
    """CREATE TABLE tallies (
        kind TEXT, value TEXT, occurrences INTEGER, documents INTEGER, PRIMARY KEY (kind, value)
    ) WITHOUT ROWID""",
    "CREATE INDEX commonest_first ON tallies (kind, occurrences DESC, value)",
    """CREATE TRIGGER counted AFTER INSERT ON facets BEGIN
        INSERT INTO tallies VALUES (new.kind, new.value, new.occurrences, 1) ON CONFLICT
        DO UPDATE SET occurrences = occurrences + new.occurrences, documents = documents + 1;
    END""",
    """CREATE TRIGGER uncounted AFTER DELETE ON facets BEGIN
        UPDATE tallies SET occurrences = occurrences - old.occurrences, documents = documents - 1
        WHERE kind = old.kind AND value = old.value;
    END""",
)
_SCHEMA = Schema("This job's index", (_VERSION_1,))
_STEP = 250


class Tally(Frozen):
    value: str
    count: int


class Index:
    """It holds nothing that the results and the corrections do not."""

    def __init__(self, job: Job) -> None:
        self._job = job

    def advance(self) -> bool:
        """Take in some new results. Returns whether more are waiting."""
        if not self.backlog():
            return False
        with self._transaction(write=True) as database:
            finished = self._job.finished_since(_sequence(database), _STEP)
            self._enter(database, [(each.position, each.document) for each in finished])
            if finished:
                database.execute("UPDATE progress SET sequence = ?", (finished[-1].sequence,))
        return len(finished) == _STEP

    def catch_up_if_close(self) -> None:
        """A reader waits for a few results, and leaves many to the follower."""
        if self.backlog() <= _STEP:
            self.advance()

    def backlog(self) -> int:
        with self._transaction() as database:
            return self._job.last_sequence() - _sequence(database)

    def refresh(self, position: int, answer: Document) -> None:
        """After a correction was saved or undone."""
        with self._transaction(write=True) as database:
            self._enter(database, [(position, answer)])

    def find(self, wanted: Mapping[Kind, str], offset: int, limit: int) -> tuple[dict[int, float], int]:
        """A page of the positions that have every wanted value, with confidences, and how many do."""
        with self._transaction() as database:
            sizes = {facet: _documents(database, *facet) for facet in wanted.items() or [EVERY_DOCUMENT]}
            # The rarest value leads, so that the others are checked on few documents.
            facets = sorted(sizes, key=sizes.__getitem__)
            also = " AND EXISTS (SELECT 1 FROM facets WHERE position = f.position AND kind = ? AND value = ?)"
            matching = "FROM facets AS f WHERE kind = ? AND value = ?" + also * (len(facets) - 1)
            values = [part for facet in facets for part in facet]
            page = database.execute(
                f"SELECT position, confidence {matching} ORDER BY confidence, position LIMIT ? OFFSET ?",
                [*values, limit, offset],
            ).fetchall()
            total = sizes[facets[0]]
            if len(facets) > 1:
                [(total,)] = database.execute(f"SELECT count(*) {matching}", values)
        return dict(page), total

    def commonest(self, kind: Kind, limit: int) -> tuple[Tally, ...]:
        with self._transaction() as database:
            rows = database.execute(
                "SELECT value, occurrences FROM tallies WHERE kind = ? AND occurrences > 0 "
                "ORDER BY occurrences DESC, value LIMIT ?",
                (kind, limit),
            )
            return tuple(Tally(value=value, count=count) for value, count in rows)

    def _enter(self, database: sqlite3.Connection, results: Sequence[tuple[int, Document]]) -> None:
        """Corrections are read under the index's lock, so one saved meanwhile is not written over."""
        corrections = Corrections(self._job.folder)
        subjects = set(corrections.subjects())
        for position, answer in results:
            correction = corrections.latest(str(position)) if str(position) in subjects else None
            document = correction.document if correction else answer
            facets = facets_of(document, self._job.request.attribution, bool(correction and correction.edits))
            database.execute("DELETE FROM facets WHERE position = ?", (position,))
            database.executemany(
                "INSERT INTO facets VALUES (?, ?, ?, ?, ?)", [(position, *each) for each in facets]
            )

    def _transaction(self, write: bool = False) -> AbstractContextManager[sqlite3.Connection]:
        return _SCHEMA.transaction(self._job.folder / "index.sqlite", write=write)


def _sequence(database: sqlite3.Connection) -> int:
    [(sequence,)] = database.execute("SELECT sequence FROM progress")
    return int(sequence)


def _documents(database: sqlite3.Connection, kind: Kind, value: str) -> int:
    row = database.execute(
        "SELECT documents FROM tallies WHERE kind = ? AND value = ?", (kind, value)
    ).fetchone()
    return int(row[0]) if row else 0
