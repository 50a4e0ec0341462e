"""Corrections, kept beside the model's answers. Each save or undo adds a version, and none is changed."""

import hashlib
import json
import sqlite3
from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any, NamedTuple

from pydantic import Field

from rolecast_core.document import Document, Frozen, Sentence
from rolecast_core.spans import SpanFrame
from rolecast_gateway.review.drawing import ByPosition, DrawnFrame, Position
from rolecast_gateway.review.errors import NothingThere, check_version
from rolecast_jobs.sqlite_files import Schema

CORRECTIONS_FILE = "corrections.sqlite"
_NEWEST = 2**62


class Edit(Frozen):
    """A person's changes to one sentence. Word positions count from 0."""

    english: Annotated[str, Field(max_length=5000)] | None = None
    links: tuple[tuple[Position, Position], ...] | None = None
    """Every link, as an English and a French position."""
    english_frames: ByPosition[DrawnFrame | None] = Field(default_factory=dict)
    frames: ByPosition[DrawnFrame | None] = Field(default_factory=dict)
    """By predicate, laid over what the projection gives. Null removes a frame."""

    @property
    def is_projected(self) -> bool:
        return self != Edit(frames=self.frames)


class Correction(Frozen):
    model: Document
    """The model's answer."""
    edits: dict[int, Edit]
    """By sentence."""
    sentences: dict[int, Sentence]
    """What the edits gave, so that reading a correction needs no model."""
    hidden: dict[int, tuple[SpanFrame, ...]] = Field(default_factory=dict)
    """What a minimum confidence kept the person from seeing, where that is known."""

    def under(self, answer: Document) -> Document:
        """The answer, with the sentences that were edited as the model had them then."""
        return self._replaced(answer, {at: self.model.sentences[at] for at in self.sentences})

    def over(self, answer: Document) -> Document:
        marked = {at: each.model_copy(update={"corrected": True}) for at, each in self.sentences.items()}
        return self._replaced(answer, marked)

    def _replaced(self, answer: Document, sentences: dict[int, Sentence]) -> Document:
        """The answer may be that of a copy of the text, or of a later model that splits it elsewhere."""
        if answer.error or not sentences:
            return answer
        then, now = ([(each.start, each.end) for each in one.sentences] for one in (self.model, answer))
        others = (answer if now == then else self.model).sentences
        return answer.model_copy(update={"sentences": tuple(map(sentences.get, range(len(others)), others))})


class Version(NamedTuple):
    """Version 0 is the model's answer."""

    number: int = 0
    saved: str = ""
    below: int = 0
    """The version that an undo goes back to."""
    undone: int | None = None
    """Set when this version is the undoing of that one."""
    correction: Correction | None = None

    @property
    def edits(self) -> dict[int, Edit]:
        return self.correction.edits if self.correction else {}


def subject_of(answer: Document) -> str:
    """The same for the copies of a text in a job. A translation or words that came with it count too."""
    given = "translator" not in answer.models
    english = "".join(each.english or "" for each in answer.sentences if given).replace(" ", "")
    forms = [word.form for each in answer.sentences for word in each.words] if answer.conllu else []
    return hashlib.sha256(json.dumps([answer.text, english, forms]).encode()).hexdigest()[:32]


def _join_copies(database: sqlite3.Connection) -> None:
    """Format 1 corrected each copy apart. Their layers become one pile, which keeps each one's sentences."""
    tops: dict[str, dict[str, dict[str, Any]]] = {}
    below: dict[str, int] = {}
    query = "SELECT layer, subject, saved, correction FROM corrections ORDER BY layer"
    for layer, old, saved, stored in database.execute(query).fetchall():
        correction = json.loads(stored)
        subject = subject_of(Document.model_validate(correction["model"])) if old.isdigit() else old
        copies = tops.setdefault(subject, {})
        copies.pop(old, None)
        copies[old] = correction
        joined = correction | {
            part: {at: value for each in copies.values() for at, value in each[part].items()}
            for part in ("edits", "sentences")
        }
        row = (layer, subject, saved, below.get(subject, 0), json.dumps(joined))
        database.execute("INSERT INTO versions VALUES (?, ?, ?, ?, NULL, ?)", row)
        below[subject] = layer


_VERSION_1 = (
    "CREATE TABLE corrections (layer INTEGER PRIMARY KEY, subject TEXT, saved TEXT, correction TEXT)",
)
_VERSION_2 = (
    """CREATE TABLE versions (
        number INTEGER PRIMARY KEY, subject TEXT NOT NULL, saved TEXT NOT NULL, below INTEGER NOT NULL,
        undone INTEGER, correction TEXT
    )""",
    "CREATE INDEX history ON versions (subject, number)",
    _join_copies,
    "DROP TABLE corrections",
)
_SCHEMA = Schema("A correction", (_VERSION_1, _VERSION_2))


class Corrections:
    """Those of one job, in its folder, or those of typed texts, in the review folder."""

    def __init__(self, folder: Path) -> None:
        self._file = folder / CORRECTIONS_FILE

    def save(self, subject: str, correction: Correction, base: int | None = None) -> None:
        """`base` is the version that the person saw. What is already saved is not saved again."""
        with _SCHEMA.transaction(self._file, write=True) as database:
            latest = _version(database, subject)
            if correction.edits != latest.edits:
                check_version(base, latest.number)
                database.execute(
                    "INSERT INTO versions (subject, saved, below, correction) "
                    "VALUES (?, strftime('%Y-%m-%d %H:%M:%f'), ?, ?)",
                    (subject, latest.number, correction.model_dump_json()),
                )

    def undo(self, subject: str, base: int | None = None) -> None:
        with _SCHEMA.transaction(self._file, write=True) as database:
            latest = _version(database, subject)
            if base is not None and latest.undone == base:
                return
            check_version(base, latest.number)
            if latest.correction is None:
                raise NothingThere("This text has no saved correction to undo.")
            _, saved, below, _, correction = _version(database, subject, latest.below)
            row = (subject, saved, below, latest.number, correction and correction.model_dump_json())
            database.execute("INSERT INTO versions VALUES (NULL, ?, ?, ?, ?, ?)", row)

    def latest(self, subject: str, until: int = _NEWEST) -> Version:
        with _SCHEMA.transaction(self._file) as database:
            return _version(database, subject, until)

    def subjects(self, until: int = _NEWEST) -> list[str]:
        """Those that have a correction. The one changed last comes first."""
        newest = "SELECT subject, max(number) FROM versions WHERE number <= ? GROUP BY 1"
        return [row[0] for row in self._rows(f"{newest} HAVING correction NOT NULL ORDER BY 2 DESC", until)]

    def change_after(self, number: int) -> tuple[int, str] | None:
        """The next version of any text, with its subject."""
        rows = self._rows("SELECT number, subject FROM versions WHERE number > ? ORDER BY 1 LIMIT 1", number)
        return rows[0] if rows else None

    def last_number(self) -> int:
        return max((number or 0 for (number,) in self._rows("SELECT max(number) FROM versions")), default=0)

    def applied(self, answer: Document, until: int = _NEWEST) -> Document:
        correction = self.latest(subject_of(answer), until).correction if self._file.exists() else None
        return correction.over(answer) if correction else answer

    def overlay(self, until: int = _NEWEST) -> Callable[[Document], Document]:
        """`applied`, for many answers. It first lists the texts that have a correction, to skip the rest."""
        subjects = set(self.subjects(until))
        return lambda each: self.applied(each, until) if subjects and subject_of(each) in subjects else each

    def _rows(self, query: str, *values: int) -> list[Any]:
        # Every job is asked several times a second, and most have no correction.
        return _SCHEMA.rows(self._file, query, *values) if self._file.exists() else []


def _version(database: sqlite3.Connection, subject: str, until: int = _NEWEST) -> Version:
    for number, saved, below, undone, stored in database.execute(
        "SELECT number, saved, below, undone, correction FROM versions WHERE subject = ? AND number <= ? "
        "ORDER BY number DESC LIMIT 1",
        (subject, until),
    ):
        return Version(number, saved, below, undone, stored and Correction.model_validate_json(stored))
    return Version()
