"""The labels of a run, kept on disk by text: a repeated text is labelled once, and a stopped run goes on."""

import hashlib
import json
import sqlite3
import zlib
from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from importlib.metadata import version
from pathlib import Path

from rolecast_core.document import CARRIED, Document, Options, Record
from rolecast_core.errors import RolecastError
from rolecast_jobs.errors import NewerFormat
from rolecast_jobs.sqlite_files import Schema
from rolecast_pipeline.pipeline import Pipeline, batched

_RELEASE = version("rolecast")
_VERSION_1 = (
    "CREATE TABLE IF NOT EXISTS labels (key BLOB PRIMARY KEY, document BLOB)",
    "CREATE TABLE IF NOT EXISTS witnesses (run TEXT PRIMARY KEY, record TEXT)",
)
_SCHEMA = Schema("The progress", (_VERSION_1,))
_LABELLED_FROM = {"text", "english", "words"}


class ProgressError(RolecastError, code="progress-error"):
    """The file that lets a run go on cannot be used."""


class SavedLabels:
    """Labels are found by what they were made from, so an input that changed never gets another text's."""

    def __init__(self, database: sqlite3.Connection, pipeline: Pipeline, options: Options) -> None:
        self._database = database
        self._pipeline = pipeline
        self._options = options

    def __len__(self) -> int:
        return int(self._database.execute("SELECT count(*) FROM labels").fetchone()[0])

    def drop_if_stale(self) -> None:
        """Only a result names its models, so one text is labelled again for each set that was used."""
        for run, saved in self._database.execute("SELECT run, record FROM witnesses").fetchall():
            [document] = self._pipeline.label([Record.model_validate_json(saved)], self._options)
            if self._run(document) != run:
                self._database.executescript("BEGIN; DELETE FROM labels; DELETE FROM witnesses; COMMIT;")
                return

    def stream(self, records: Iterable[Record]) -> Iterator[Document]:
        begun: deque[tuple[list[tuple[bytes, Record]], dict[bytes, Record]]] = deque()

        def unlabelled() -> Iterator[list[Record]]:
            for batch in batched(records):
                keyed = [(_key(record), record) for record in batch]
                new = {
                    key: record
                    for key, record in keyed
                    if not (self._row(key) or any(key in others for _, others in begun))
                }
                begun.append((keyed, new))
                yield list(new.values())

        for labelled in self._pipeline.stream_batches(unlabelled(), self._options):
            keyed, new = begun.popleft()
            documents = dict(zip(new, labelled, strict=True))
            with self._database:
                for key, record in new.items():
                    self._save(key, record, documents[key])
            for key, record in keyed:
                document = documents.get(key) or self._saved(key, record)
                yield document.carrying({name: getattr(record, name) for name in CARRIED})

    def _row(self, key: bytes) -> tuple[bytes] | None:
        row: tuple[bytes] | None = self._database.execute(
            "SELECT document FROM labels WHERE key = ?", (key,)
        ).fetchone()
        return row

    def _saved(self, key: bytes, record: Record) -> Document:
        """It is missing if it failed in a batch just before."""
        if row := self._row(key):
            return Document.model_validate_json(zlib.decompress(row[0]))
        return self._pipeline.label([record], self._options)[0]

    def _save(self, key: bytes, record: Record, document: Document) -> None:
        """A failure is not kept: the next run tries it again."""
        if document.error is None:
            stored = zlib.compress(document.model_dump_json(exclude={"meta", "conllu"}).encode(), level=1)
            self._database.execute("INSERT OR IGNORE INTO labels VALUES (?, ?)", (key, stored))
            witness = self._run(document), record.model_dump_json(include=_LABELLED_FROM)
            self._database.execute("INSERT OR IGNORE INTO witnesses VALUES (?, ?)", witness)

    def _run(self, document: Document) -> str:
        return json.dumps([_RELEASE, self._options.model_dump(), document.models], sort_keys=True)


@contextmanager
def saved_labels(path: Path | None, pipeline: Pipeline, options: Options) -> Iterator[SavedLabels]:
    """The file is locked while in use, and stays only if a run stops with labels in it. None is temporary."""
    is_spent = False
    try:
        with closing(sqlite3.connect(path or "", timeout=0)) as database:
            database.execute("PRAGMA locking_mode = EXCLUSIVE")
            with database:
                database.execute("BEGIN IMMEDIATE")
                _SCHEMA.migrate(database)
            database.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL;")
            saved = SavedLabels(database, pipeline, options)
            try:
                yield saved
                is_spent = True
            finally:
                is_spent = is_spent or len(saved) == 0
    except NewerFormat as error:
        raise ProgressError(
            f"{path} is from a newer Rolecast. Upgrade, or delete it to start again."
        ) from error
    except sqlite3.Error as error:
        if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
            raise ProgressError(f"Another run is writing the same output: it holds {path}.") from error
        raise ProgressError(f"Cannot keep the progress in {path or 'a temporary file'}: {error}.") from error
    finally:
        if path and is_spent:
            path.unlink(missing_ok=True)


def _key(record: Record) -> bytes:
    return hashlib.sha256(json.dumps(record.model_dump(include={*_LABELLED_FROM, "error"})).encode()).digest()
