"""An index that follows a job's results and corrections, so that a page costs the same at any size."""

import sqlite3
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from typing import NamedTuple
from weakref import WeakSet

from rolecast_core.document import Document, Frozen
from rolecast_gateway.review.corrections import Corrections, subject_of
from rolecast_gateway.review.facets import EVERY_DOCUMENT, Kind, caseless, facets_of
from rolecast_jobs.errors import StoreUnavailable
from rolecast_jobs.job import Finished, Job
from rolecast_jobs.sqlite_files import Schema

# An earlier index is thrown away, and the follower builds it again.
_TABLES = (
    *(f"DROP TABLE IF EXISTS {table}" for table in ("progress", "copies", "facets", "tallies")),
    "CREATE TABLE progress AS SELECT 0 AS sequence, 0 AS version",
    "CREATE TABLE copies (position INTEGER PRIMARY KEY, subject TEXT, sequence INTEGER)",
    "CREATE INDEX same_text ON copies (subject, position)",
    """CREATE TABLE facets (
        position INTEGER, kind TEXT, key TEXT, value TEXT, confidence REAL, occurrences INTEGER,
        PRIMARY KEY (position, kind, key)
    ) WITHOUT ROWID""",
    "CREATE INDEX doubtful_first ON facets (kind, key, confidence, position)",
    """CREATE TABLE tallies (
        kind TEXT, key TEXT, value TEXT, occurrences INTEGER, documents INTEGER, PRIMARY KEY (kind, key)
    ) WITHOUT ROWID""",
    "CREATE INDEX commonest_first ON tallies (kind, documents DESC, key)",
    """CREATE TRIGGER counted AFTER INSERT ON facets BEGIN
        INSERT INTO tallies VALUES (new.kind, new.key, new.value, new.occurrences, 1) ON CONFLICT
        DO UPDATE SET occurrences = occurrences + new.occurrences, documents = documents + 1;
    END""",
    """CREATE TRIGGER uncounted AFTER DELETE ON facets BEGIN
        UPDATE tallies SET occurrences = occurrences - old.occurrences, documents = documents - 1
        WHERE kind = old.kind AND key = old.key;
    END""",
)
_SCHEMA = Schema("This job's index", ((), _TABLES))
_STEP = 250

BROWSED: WeakSet[Job] = WeakSet()
"""The jobs whose index someone has read since the gateway started."""


class Tally(Frozen):
    value: str
    """The first spelling met, among those that differ only in case."""
    count: int
    """How often it occurs."""
    documents: int


class News(NamedTuple):
    reached: tuple[int, int]
    """The numbers of the last result and of the last correction."""
    finished: list[Finished]
    positions: list[int]
    """Of the documents that are new or corrected."""
    documents: Iterator[tuple[int, str, Document]]
    """Each after its position and its subject. They are read one by one: a retweet has many copies."""


def news_since(
    job: Job, sequence: int, version: int, limit: int, copies_of: Callable[[str], Iterable[tuple[int]]]
) -> News:
    """Every later correction, and `limit` later results. `copies_of` gives a subject's known positions."""
    corrections = Corrections(job.folder)
    answers: dict[int, Document | None] = {}
    while change := corrections.change_after(version):
        version, subject = change
        answers |= {at: None for (at,) in copies_of(subject)}
    finished = job.finished_since(sequence, limit)
    answers |= {each.position: each.document for each in finished}

    def documents() -> Iterator[tuple[int, str, Document]]:
        corrected = corrections.overlay()
        for at, in_hand in answers.items():
            if answer := in_hand or job.result(at):
                yield at, subject_of(answer), corrected(answer)

    return News((finished[-1].sequence if finished else sequence, version), finished, [*answers], documents())


class Index:
    """It holds nothing that the results and the corrections do not."""

    def __init__(self, job: Job) -> None:
        self._job = job
        self._file = job.folder / "index.sqlite"

    def advance(self) -> bool:
        """Takes in the new corrections and some new results. Returns whether more are waiting."""
        if not self.backlog():
            return False
        with _SCHEMA.transaction(self._file, write=True) as database:
            [(sequence, version)] = database.execute("SELECT * FROM progress")
            copies = "SELECT position FROM copies WHERE subject = ?"
            news = news_since(
                self._job, sequence, version, _STEP, lambda key: database.execute(copies, [key])
            )
            rows = [(position, subject_of(answer), sequence) for sequence, position, answer in news.finished]
            database.executemany("REPLACE INTO copies VALUES (?, ?, ?)", rows)
            for position, _, document in news.documents:
                database.execute("DELETE FROM facets WHERE position = ?", (position,))
                facets = [(position, *each) for each in facets_of(document, self._job.request.attribution)]
                database.executemany("INSERT INTO facets VALUES (?, ?, ?, ?, ?, ?)", facets)
            database.execute("UPDATE progress SET sequence = ?, version = ?", news.reached)
        return len(news.finished) == _STEP

    def backlog(self) -> int:
        [(reached,)] = _SCHEMA.rows(self._file, "SELECT sequence + version FROM progress")
        return self._job.last_sequence() + Corrections(self._job.folder).last_number() - int(reached)

    def next_copy(self, subject: str, start: int, last_sequence: int) -> int | None:
        """The first position from `start` that has this text, among the results up to a sequence number."""
        query = "SELECT position FROM copies WHERE subject = ? AND position >= ? AND sequence <= ? ORDER BY 1"
        rows = _SCHEMA.rows(self._file, f"{query} LIMIT 1", subject, start, last_sequence)
        return rows[0][0] if rows else None

    def find(self, wanted: Mapping[Kind, str], offset: int, limit: int) -> tuple[dict[int, float], int]:
        """A page of the positions that have every wanted value, with confidences, and how many do."""
        with _SCHEMA.transaction(self._file) as database:
            matching, values = _matching(database, wanted)
            query = f"SELECT position, confidence {matching} ORDER BY confidence, position LIMIT ? OFFSET ?"
            page = dict(database.execute(query, [*values, limit, offset]))
            [(total,)] = database.execute(f"SELECT count(*) {matching}", values)
        return page, total

    def commonest(self, kind: Kind, limit: int, wanted: Mapping[Kind, str]) -> tuple[Tally, ...]:
        """Its own kind's filter is left out, so each tally is what filtering by its value would find."""
        query = "SELECT value, occurrences, documents FROM tallies WHERE documents AND kind = ?"
        values: list[str] = []
        with _SCHEMA.transaction(self._file) as database:
            if others := {each: value for each, value in wanted.items() if each != kind}:
                matching, values = _matching(database, others)
                query = (
                    "SELECT tallies.value, sum(facets.occurrences), count(*) "
                    f"FROM (SELECT position {matching}) CROSS JOIN facets USING (position) "
                    "CROSS JOIN tallies USING (kind, key) "
                    "WHERE kind = ? GROUP BY key"
                )
            rows = database.execute(f"{query} ORDER BY 3 DESC, key LIMIT ?", [*values, kind, limit])
            return tuple(Tally(value=value, count=count, documents=among) for value, count, among in rows)


def browsed_index(job: Job) -> Index:
    """A reader waits for a few results, if the disk takes them, and leaves many to the follower."""
    BROWSED.add(job)
    index = Index(job)
    if index.backlog() <= _STEP:
        with suppress(StoreUnavailable):
            index.advance()
    return index


def _matching(database: sqlite3.Connection, wanted: Mapping[Kind, str]) -> tuple[str, list[str]]:
    """A FROM clause with its values. The rarest leads, so that the others are checked on few documents."""

    def size(facet: tuple[str, str]) -> list[tuple[int]]:
        return database.execute("SELECT documents FROM tallies WHERE kind = ? AND key = ?", facet).fetchall()

    facets = sorted(((kind, caseless(value)) for kind, value in wanted.items() or [EVERY_DOCUMENT]), key=size)
    also = " AND EXISTS (SELECT 1 FROM facets WHERE position = f.position AND kind = ? AND key = ?)"
    clause = "FROM facets AS f WHERE kind = ? AND key = ?" + also * (len(facets) - 1)
    return clause, [part for facet in facets for part in facet]
