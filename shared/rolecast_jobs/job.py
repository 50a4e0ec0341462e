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
from rolecast_jobs.leases import Results, unpacked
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
        position = -1
        while rows := self._rows(
            f"{_FINISHED} WHERE position > ? ORDER BY position LIMIT ?", position, _PAGE
        ):
            for row in rows:
                _, position, document = _finished(*row)
                yield position, document

    def inputs(self) -> Iterator[Record]:
        """The records that it was made from."""
        query = "SELECT envelope, record FROM documents CROSS JOIN texts USING (text) WHERE position >= ?"
        start = 0
        while rows := self._rows(f"{query} ORDER BY position LIMIT ?", start, _PAGE):
            start += len(rows)
            yield from (Record.model_validate(json.loads(own) | json.loads(text)) for own, text in rows)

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
        with self._writing() as database:
            _save(database, _progress(database).stopped(time.time()))
            database.execute("UPDATE chunks SET begun = 0 WHERE begun")

    def retry(self) -> None:
        """Queues the failed documents again, and resumes a cancelled job."""
        with self._writing() as database:
            sizes = database.execute(
                "SELECT text, length(record) FROM outcomes CROSS JOIN texts ON text = position "
                "WHERE failed ORDER BY position"
            ).fetchall()
            add_chunks(database, grouped(sizes, self.request.options, self._chunk_documents))
            database.execute("UPDATE outcomes SET failed = 0 WHERE failed")
            _save(database, _progress(database).reopened(len(sizes)))

    def pending(self, limit: int) -> list[Chunk]:
        """The next chunks to label, the most often interrupted first."""
        query = "SELECT number, interruptions FROM chunks ORDER BY interruptions DESC, number LIMIT ?"
        with JOB_SCHEMA.transaction(self._file) as database:
            if _progress(database).ended is not None:
                return []
            return [Chunk(*row) for row in database.execute(query, (limit,))]

    def begun(self) -> list[Chunk]:
        """The chunks that someone set out to label and has not answered for."""
        return [Chunk(*row) for row in self._rows("SELECT number, interruptions FROM chunks WHERE begun")]

    def chunk(self, number: int) -> Chunk | None:
        """None when it is no longer wanted."""
        with JOB_SCHEMA.transaction(self._file) as database:
            return _wanted(database, number)

    def records(self, number: int) -> list[Record]:
        with JOB_SCHEMA.transaction(self._file) as database:
            return _records(database, _texts(database, number))

    def begin(self, number: int) -> None:
        """Recorded before the labelling, since a crash cannot be recorded after it."""
        with self._writing() as database:
            if _wanted(database, number):
                database.execute("UPDATE chunks SET begun = 1 WHERE number = ?", (number,))
                _save(database, _progress(database).begun(time.time()))

    def finish(self, number: int, results: Results | Sequence[Document]) -> None:
        """Only a chunk's first answer counts. One from other models than the job's stops the job."""
        packed = results if isinstance(results, Results) else Results.of(results)
        with self._writing() as database:
            if _wanted(database, number):
                _store(database, number, packed)

    def put_back(self, number: int) -> None:
        """Returns a chunk that is not to blame for being unfinished."""
        with self._writing() as database:
            database.execute("UPDATE chunks SET begun = 0 WHERE number = ? AND begun", (number,))

    def interrupt(self, number: int, reason: str) -> None:
        """Returns a chunk that may have caused a crash."""
        with self._writing() as database:
            if not (chunk := _wanted(database, number)):
                return
            texts = _texts(database, number)
            if chunk.interruptions + 1 < INTERRUPTIONS_BEFORE_FAILURE:
                database.execute("DELETE FROM chunks WHERE number = ?", (number,))
                add_chunks(database, ([text] for text in texts), chunk.interruptions + 1)
                return
            failure = Failure(
                code="poison-document",
                detail=f"Labelling this document crashed or hung {INTERRUPTIONS_BEFORE_FAILURE} times, "
                f"even with nothing else being labelled. {reason}",
            )
            _store(
                database,
                number,
                Results.of(
                    [failed(each, self.request.options, failure) for each in _records(database, texts)]
                ),
            )

    @contextmanager
    def _writing(self) -> Iterator[sqlite3.Connection]:
        # SQLite's own lock would do, but it is polled at growing intervals.
        with self._writer, JOB_SCHEMA.transaction(self._file, write=True) as database:
            yield database
        self._settled = None

    def _rows(self, query: str, *values: int) -> list[Any]:
        with JOB_SCHEMA.transaction(self._file) as database:
            return database.execute(query, values).fetchall()

    def _status(self, progress: Progress) -> JobStatus:
        started, ended = (
            None if moment is None else datetime.fromtimestamp(moment, UTC)
            for moment in (progress.started, progress.ended)
        )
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
            started=started,
            ended=ended,
            rate=progress.rate,
            seconds_left=progress.seconds_left,
            models=progress.models,
            model_changed=bool(progress.other_models),
            waiting_for=progress.change_of_model(self.id),
        )


def _progress(database: sqlite3.Connection) -> Progress:
    return Progress.model_validate_json(database.execute("SELECT progress FROM job").fetchone()[0])


def _save(database: sqlite3.Connection, progress: Progress) -> None:
    database.execute("UPDATE job SET progress = ?", (progress.model_dump_json(),))


def _wanted(database: sqlite3.Connection, number: int) -> Chunk | None:
    row = database.execute("SELECT number, interruptions FROM chunks WHERE number = ?", (number,)).fetchone()
    return Chunk(*row) if row and _progress(database).ended is None else None


def _texts(database: sqlite3.Connection, number: int) -> list[int]:
    row = database.execute("SELECT texts FROM chunks WHERE number = ?", (number,)).fetchone()
    texts: list[int] = json.loads(row[0]) if row else []
    return texts


def _records(database: sqlite3.Connection, texts: Sequence[int]) -> list[Record]:
    query = "SELECT record FROM texts WHERE text = ?"
    return [Record.model_validate_json(database.execute(query, (text,)).fetchone()[0]) for text in texts]


def _store(database: sqlite3.Connection, number: int, results: Results) -> None:
    texts, progress = _texts(database, number), _progress(database)
    if (count := len(results.documents)) != len(texts):
        raise BadInput(f"The chunk has {len(texts)} documents, and {count} results came for it.")
    models = progress.models or _stored_models(database)
    if others := {kind: name for kind, name in results.models.items() if models.get(kind, name) != name}:
        _save(
            database,
            progress.model_copy(update={"models": models, "other_models": others}).stopped(time.time()),
        )
        database.execute("UPDATE chunks SET begun = 0 WHERE begun")
        return
    done = failures = 0
    for text, (packed, has_failed) in zip(texts, results.documents, strict=True):
        database.execute("INSERT OR REPLACE INTO results VALUES (?, ?)", (text, packed))
        copies = database.execute(
            "INSERT OR REPLACE INTO outcomes (position, failed) "
            "SELECT position, ? FROM documents WHERE text = ? ORDER BY position",
            (has_failed, text),
        ).rowcount
        done, failures = (done, failures + copies) if has_failed else (done + copies, failures)
    database.execute("DELETE FROM chunks WHERE number = ?", (number,))
    progress = progress.model_copy(update={"models": models | results.models})
    _save(database, progress.advanced(time.time(), texts=len(texts), done=done, failed=failures))


def _stored_models(database: sqlite3.Connection) -> dict[str, str]:
    """Up to release 0.2.0, only a job's results named its models."""
    query = "SELECT document FROM outcomes CROSS JOIN results ON text = position WHERE NOT failed LIMIT ?"
    return cited(unpacked(packed).models for (packed,) in database.execute(query, (_PAGE,)))


def _finished(sequence: int, position: int, envelope: str, packed: bytes) -> Finished:
    return Finished(sequence, position, unpacked(packed).carrying(json.loads(envelope)))
