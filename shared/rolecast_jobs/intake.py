"""Writes a new job's file from a stream of records, in bounded memory."""

import hashlib
import sqlite3
import time
from collections.abc import Iterable
from contextlib import closing
from pathlib import Path

from pydantic_core import PydanticSerializationError

from rolecast_core.document import CARRIED, Record
from rolecast_core.errors import BadInput
from rolecast_jobs.chunks import add_chunks, grouped
from rolecast_jobs.job import JobRequest
from rolecast_jobs.job_schema import FILE_NAME, JOB_SCHEMA
from rolecast_jobs.progress import Progress

_ENVELOPE = set(CARRIED)


def write_job(
    folder: Path, records: Iterable[Record], request: JobRequest, chunk_documents: int | None
) -> None:
    digests = folder / "digests.sqlite"
    with closing(sqlite3.connect(folder / FILE_NAME)) as database:
        database.execute("ATTACH ? AS scratch", (str(digests),))
        # The folder is thrown away unless it is finished, so there is nothing to roll back.
        database.executescript("PRAGMA journal_mode = OFF; PRAGMA scratch.synchronous = OFF; BEGIN;")
        JOB_SCHEMA.migrate(database)
        database.execute("CREATE TABLE scratch.seen (digest BLOB PRIMARY KEY, text INTEGER) WITHOUT ROWID")
        for position, record in enumerate(records):
            _add(database, position, record)
        total, distinct = database.execute("SELECT count(*), sum(text = position) FROM documents").fetchone()
        if not total:
            raise BadInput("The file holds no document.")
        sizes = database.execute("SELECT text, length(record) FROM texts")
        add_chunks(database, grouped(sizes, request.options, chunk_documents))
        progress = Progress(total=total, distinct=distinct, texts_left=distinct, created=time.time())
        database.execute(
            "INSERT INTO job VALUES (?, ?)", (request.model_dump_json(), progress.model_dump_json())
        )
        database.commit()
    digests.unlink()


def _add(database: sqlite3.Connection, position: int, record: Record) -> None:
    try:
        envelope, content = _halves(record)
    except PydanticSerializationError:
        envelope, content = _halves(_refused(record))
    digest = hashlib.blake2b(content.encode(), digest_size=16).digest()
    [text] = database.execute("SELECT text FROM seen WHERE digest = ?", (digest,)).fetchone() or [position]
    if text == position:
        database.execute("INSERT INTO seen VALUES (?, ?)", (digest, text))
        database.execute("INSERT INTO texts VALUES (?, ?)", (text, content))
    database.execute("INSERT INTO documents VALUES (?, ?, ?)", (position, text, envelope))


def _halves(record: Record) -> tuple[str, str]:
    """What belongs to this document alone, and what decides its labels."""
    envelope = record.model_dump_json(include=_ENVELOPE)
    return envelope, record.model_dump_json(exclude=_ENVELOPE, exclude_defaults=True)


def _refused(record: Record) -> Record:
    id_, text = (value.encode(errors="replace").decode() for value in (record.id, record.text))
    failure = BadInput("The record holds half of a surrogate pair, which is not Unicode text.").failure
    return Record(id=id_, text=text, error=record.error or failure)
