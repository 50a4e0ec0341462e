"""One stored job. Each change is one transaction, so a crash leaves it either made or not."""

import json
import sqlite3
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, NamedTuple

from rolecast_claims.attribution import Attribution
from rolecast_core.document import Document, Failure, Frozen, Options, Record
from rolecast_core.errors import BadInput
from rolecast_core.job import FailedDocument, FailureList, JobStatus
from rolecast_jobs.chunks import INTERRUPTIONS_BEFORE_FAILURE, Chunk, add_chunks, grouped
from rolecast_jobs.errors import JobNotFound
from rolecast_jobs.job_schema import FILE_NAME, JOB_SCHEMA
from rolecast_jobs.leases import ChunkResults, unpacked
from rolecast_jobs.progress import Progress
from rolecast_pipeline.pipeline import cited, failed
from rolecast_pipeline.routes import route_of

_PAGE = 128
_COARSEST_FILE_CLOCK = 2

_FINISHED = """
SELECT sequence, position, envelope, document FROM outcomes
CROSS JOIN documents USING (position) CROSS JOIN results USING (text)
"""


class JobRequest(Frozen):
    name: str = ""
    options: Options = Options()
    attribution: Attribution = Attribution()
    deliver: tuple[str, ...] = ()
    idempotency_key: str | None = None
    fingerprint: str | None = None
    """Of the file and its options, to tell a repeated request from a reused key."""
    request_id: str | None = None


class Finished(NamedTuple):
    sequence: int
    position: int
    document: Document


class Job:
    """Safe to share between threads. Every method raises JobNotFound once the job is deleted."""

    def __init__(self, folder: Path, chunk_documents: int | None) -> None:
        self.id = folder.name
        self.folder = folder
        """Other parts keep their files about the job here, and those go when it does."""
        self._file = folder / FILE_NAME
        self._chunk_documents = chunk_documents
        self._writer = threading.Lock()
        self._settled: tuple[float, JobStatus] | None = None
        [(request,)] = self._rows("SELECT request FROM job")
        self.request = JobRequest.model_validate_json(request)

    def status(self) -> JobStatus:
        """Costs one `stat` for a job at rest, so that thousands of them can be watched."""
        try:
            changed = self._file.stat().st_mtime
        except FileNotFoundError:
            raise JobNotFound from None
        if (settled := self._settled) and settled[0] == changed:
            return settled[1]
        at_rest = time.time() - changed > _COARSEST_FILE_CLOCK
        with JOB_SCHEMA.transaction(self._file) as database:
            status = self._status(_progress(database))
        self._settled = (changed, status) if at_rest and status.has_ended else None
        return status

    def result(self, position: int) -> Document | None:
        rows = self._rows(f"{_FINISHED} WHERE position = ?", position)
        return _finished(*rows[0]).document if rows else None

    def results(self) -> Iterator[tuple[int, Document]]:
        """The documents that are finished, by position. One that is being retried still has its failure."""
        return ((row[1], _finished(*row).document) for row in self._by_position(_FINISHED))

    def inputs(self) -> Iterator[Record]:
        """The records that it was made from."""
        query = "SELECT record, position, envelope FROM documents CROSS JOIN texts USING (text)"
        for record, _, envelope in self._by_position(query):
            yield Record.model_validate(json.loads(record) | json.loads(envelope))

    def finished_since(self, after: int, limit: int) -> list[Finished]:
        """In the order of storing. A retried document comes again, under a later sequence number."""
        rows = self._rows(f"{_FINISHED} WHERE sequence > ? ORDER BY sequence LIMIT ?", after, limit)
        return [_finished(*row) for row in rows]

    def last_sequence(self) -> int:
        [(last,)] = self._rows("SELECT max(sequence) FROM outcomes")
        return last or 0

    def failures(self, start: int, limit: int) -> FailureList:
        with JOB_SCHEMA.transaction(self._file) as database:
            total = _progress(database).failed
            query = f"{_FINISHED} WHERE failed AND position >= ? ORDER BY position LIMIT ?"
            rows = database.execute(query, (start, limit + 1)).fetchall()
        failures = [
            FailedDocument(position=position, id=document.id, text=document.text, error=document.error)
            for _, position, document in (_finished(*row) for row in rows)
            if document.error
        ]
        following = failures[limit].position if len(failures) > limit else None
        return FailureList(failures=tuple(failures[:limit]), total=total, next=following)

    def cancel(self) -> None:
        with self._writing() as (database, progress):
            _stop(database, progress)

    def retry(self) -> None:
        """Queues the failed documents again, and resumes a cancelled job."""
        with self._writing() as (database, progress):
            sizes = database.execute(
                "SELECT text, length(record) FROM outcomes CROSS JOIN texts ON text = position "
                "WHERE failed ORDER BY position"
            ).fetchall()
            add_chunks(database, grouped(sizes, self.request.options, self._chunk_documents))
            database.execute("UPDATE outcomes SET failed = 0 WHERE failed")
            progress.reopen(len(sizes))

    def pending(self, limit: int) -> list[Chunk]:
        """The next chunks to label, the most often interrupted first."""
        return self._chunks("ORDER BY interruptions DESC, number LIMIT ?", limit)

    def begun(self) -> list[Chunk]:
        """The chunks that someone set out to label and has not answered for."""
        return self._chunks("WHERE begun")

    def chunk(self, number: int) -> Chunk | None:
        """None when it is no longer wanted."""
        return next(iter(self._chunks("WHERE number = ?", number)), None)

    def records(self, number: int) -> list[Record]:
        with JOB_SCHEMA.transaction(self._file) as database:
            return _records(database, number)

    def begin(self, number: int) -> None:
        """Recorded before the labelling, since a crash cannot be recorded after it."""
        with self._writing() as (database, progress):
            if _wanted(database, "WHERE number = ?", number):
                database.execute("UPDATE chunks SET begun = 1 WHERE number = ?", (number,))
                progress.begin(time.time())

    def finish(self, number: int, results: ChunkResults | Sequence[Document]) -> None:
        """Only a chunk's first answer counts. One from other models than the job's stops the job."""
        packed = results if isinstance(results, ChunkResults) else ChunkResults.of(results)
        with self._writing() as (database, progress):
            for chunk in _wanted(database, "WHERE number = ?", number):
                _store(database, progress, chunk, packed)

    def put_back(self, number: int) -> None:
        """Returns a chunk that is not to blame for being unfinished."""
        with self._writing() as (database, _):
            database.execute("UPDATE chunks SET begun = 0 WHERE number = ? AND begun", (number,))

    def interrupt(self, number: int, reason: str) -> None:
        """Returns a chunk that may have caused a crash."""
        with self._writing() as (database, progress):
            for chunk in _wanted(database, "WHERE number = ?", number):
                if chunk.interruptions + 1 < INTERRUPTIONS_BEFORE_FAILURE:
                    database.execute("DELETE FROM chunks WHERE number = ?", (number,))
                    add_chunks(database, ([text] for text in chunk.texts), chunk.interruptions + 1)
                    return
                failure = Failure(
                    code="poison-document",
                    detail=f"Labelling this document crashed or hung {INTERRUPTIONS_BEFORE_FAILURE} times, "
                    f"even with nothing else being labelled. {reason}",
                )
                records = _records(database, number)
                documents = [failed(record, self.request.options, failure) for record in records]
                _store(database, progress, chunk, ChunkResults.of(documents))

    @contextmanager
    def _writing(self) -> Iterator[tuple[sqlite3.Connection, Progress]]:
        # SQLite's own lock would do, but it is polled at growing intervals.
        with self._writer, JOB_SCHEMA.transaction(self._file, write=True) as database:
            progress = _progress(database)
            yield database, progress
            if progress != _progress(database):
                database.execute("UPDATE job SET progress = ?", (progress.model_dump_json(),))
        self._settled = None

    def _rows(self, query: str, *values: int) -> list[Any]:
        return JOB_SCHEMA.rows(self._file, query, *values)

    def _chunks(self, clause: str, *values: int) -> list[Chunk]:
        with JOB_SCHEMA.transaction(self._file) as database:
            return _wanted(database, clause, *values)

    def _by_position(self, query: str) -> Iterator[Any]:
        """A page at a time, so that a slow reader holds no writer up. The second column is the position."""
        position = -1
        while rows := self._rows(f"{query} WHERE position > ? ORDER BY position LIMIT ?", position, _PAGE):
            position = rows[-1][1]
            yield from rows

    def _status(self, progress: Progress) -> JobStatus:
        route = route_of(self.request.options)
        return JobStatus(
            id=self.id,
            status=progress.state,
            total=progress.total,
            done=progress.done,
            failed=progress.failed,
            distinct=progress.distinct,
            name=self.request.name,
            lang=self.request.options.lang,
            method=route.method,
            checked=route.checked,
            min_confidence=self.request.options.min_confidence,
            author_field=self.request.attribution.author_field,
            deliver=self.request.deliver,
            created=datetime.fromtimestamp(progress.created, UTC),
            started=_moment(progress.started),
            ended=_moment(progress.ended),
            rate=progress.rate,
            seconds_left=progress.seconds_left,
            models=progress.models,
            model_changed=bool(progress.other_models),
            waiting_for=progress.change_of_model(self.id),
        )


def _progress(database: sqlite3.Connection) -> Progress:
    return Progress.model_validate_json(database.execute("SELECT progress FROM job").fetchone()[0])


def _moment(seconds: float | None) -> datetime | None:
    return None if seconds is None else datetime.fromtimestamp(seconds, UTC)


def _wanted(database: sqlite3.Connection, clause: str, *values: int) -> list[Chunk]:
    """A job that has ended wants none of its chunks."""
    if _progress(database).ended is not None:
        return []
    rows = database.execute(f"SELECT number, interruptions, texts FROM chunks {clause}", values)
    return [Chunk(number, interruptions, json.loads(texts)) for number, interruptions, texts in rows]


def _records(database: sqlite3.Connection, number: int) -> list[Record]:
    [texts] = database.execute("SELECT texts FROM chunks WHERE number = ?", (number,)).fetchone() or ["[]"]
    rows = (
        database.execute("SELECT record FROM texts WHERE text = ?", (text,)) for text in json.loads(texts)
    )
    return [Record.model_validate_json(row.fetchone()[0]) for row in rows]


def _stop(database: sqlite3.Connection, progress: Progress) -> None:
    if progress.ended is None:
        progress.ended, progress.cancelled = time.time(), True
    database.execute("UPDATE chunks SET begun = 0 WHERE begun")


def _store(database: sqlite3.Connection, progress: Progress, chunk: Chunk, results: ChunkResults) -> None:
    if (count := len(results.documents)) != len(chunk.texts):
        raise BadInput(f"The chunk has {len(chunk.texts)} documents, and {count} results came for it.")
    models = progress.models = progress.models or _stored_models(database)
    if others := {kind: name for kind, name in results.models.items() if models.get(kind, name) != name}:
        progress.other_models = others
        _stop(database, progress)
        return
    for text, (packed, has_failed) in zip(chunk.texts, results.documents, strict=True):
        database.execute("INSERT OR REPLACE INTO results VALUES (?, ?)", (text, packed))
        copies = database.execute(
            "INSERT OR REPLACE INTO outcomes (position, failed) "
            "SELECT position, ? FROM documents WHERE text = ? ORDER BY position",
            (has_failed, text),
        ).rowcount
        if has_failed:
            progress.failed += copies
        else:
            progress.done += copies
    database.execute("DELETE FROM chunks WHERE number = ?", (chunk.number,))
    progress.models |= results.models
    progress.advance(time.time(), len(chunk.texts))


def _stored_models(database: sqlite3.Connection) -> dict[str, str]:
    """Up to release 0.2.0, only a job's results named its models."""
    query = "SELECT document FROM outcomes CROSS JOIN results ON text = position WHERE NOT failed LIMIT ?"
    return cited(unpacked(packed).models for (packed,) in database.execute(query, (_PAGE,)))


def _finished(sequence: int, position: int, envelope: str, packed: bytes) -> Finished:
    return Finished(sequence, position, unpacked(packed).carrying(json.loads(envelope)))
