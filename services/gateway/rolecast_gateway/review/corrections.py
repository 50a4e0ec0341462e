"""Corrections, kept beside the model's answers. Each is a layer over the one before, and can be lifted."""

import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager
from pathlib import Path
from typing import Annotated

from pydantic import Field

from rolecast_core.document import Document, Frozen, Sentence
from rolecast_gateway.review.drawing import ByPosition, DrawnFrame, Position
from rolecast_gateway.review.errors import NothingThere
from rolecast_jobs.sqlite_files import Schema

_VERSION_1 = (
    """CREATE TABLE corrections (
        layer INTEGER PRIMARY KEY AUTOINCREMENT,
        subject TEXT NOT NULL,
        saved TEXT NOT NULL DEFAULT CURRENT_TIMESTAMP,
        correction TEXT NOT NULL
    )""",
    "CREATE INDEX layers ON corrections (subject, layer)",
)
_SCHEMA = Schema("A correction", (_VERSION_1,))


class Edit(Frozen):
    """A person's changes to one sentence. Word positions count from 0."""

    english: Annotated[str, Field(max_length=5000)] | None = None
    links: tuple[tuple[Position, Position], ...] | None = None
    """Every link, as an English and a French position."""
    english_frames: ByPosition[DrawnFrame | None] = Field(default_factory=dict)
    frames: ByPosition[DrawnFrame | None] = Field(default_factory=dict)
    """By predicate, laid over what the projection gives. Null removes a frame."""

    @property
    def projection_inputs(self) -> "Edit":
        return self.model_copy(update={"frames": {}})


class Correction(Frozen):
    model: Document
    """The model's answer."""
    edits: dict[int, Edit]
    """By sentence."""
    sentences: dict[int, Sentence]
    """What the edits gave, so that reading a correction needs no model."""

    @property
    def document(self) -> Document:
        sentences = (self.sentences.get(at, each) for at, each in enumerate(self.model.sentences))
        return self.model.model_copy(update={"sentences": tuple(sentences)})


class Corrections:
    """Those of one job, in its folder, or those of typed texts, in the review folder."""

    def __init__(self, folder: Path) -> None:
        self._file = folder / "corrections.sqlite"

    def save(self, subject: str, correction: Correction) -> None:
        with self._transaction(write=True) as database:
            database.execute(
                "INSERT INTO corrections (subject, correction) VALUES (?, ?)",
                (subject, correction.model_dump_json()),
            )

    def undo(self, subject: str) -> None:
        with self._transaction(write=True) as database:
            lifted = database.execute(
                "DELETE FROM corrections "
                "WHERE layer = (SELECT max(layer) FROM corrections WHERE subject = ?)",
                (subject,),
            )
            if not lifted.rowcount:
                raise NothingThere("This text has no saved correction to undo.")

    def latest(self, subject: str) -> Correction | None:
        rows = self._read(
            "SELECT correction FROM corrections WHERE subject = ? ORDER BY layer DESC LIMIT 1", subject
        )
        return Correction.model_validate_json(rows[0]) if rows else None

    def subjects(self) -> list[str]:
        """The one corrected last comes first."""
        return self._read("SELECT subject FROM corrections GROUP BY subject ORDER BY max(layer) DESC")

    def _read(self, query: str, *values: str) -> list[str]:
        with self._transaction() as database:
            return [value for (value,) in database.execute(query, values)]

    def _transaction(self, write: bool = False) -> AbstractContextManager[sqlite3.Connection]:
        return _SCHEMA.transaction(self._file, write=write)


def corrected(job_folder: Path, results: Iterable[tuple[int, Document]]) -> Iterator[Document]:
    """A job's results, given with their positions, with people's corrections laid over them."""
    corrections = Corrections(job_folder)
    subjects = set(corrections.subjects())

    def overlaid(position: int, document: Document) -> Document:
        correction = corrections.latest(str(position)) if str(position) in subjects else None
        return correction.document if correction else document

    return (overlaid(position, document) for position, document in results)
