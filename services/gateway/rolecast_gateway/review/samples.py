"""Seeded samples of a job, which people label without seeing the model's answer."""

import hashlib
import sqlite3
from collections.abc import Callable
from itertools import repeat
from typing import Annotated, NamedTuple

from pydantic import Field, StringConstraints, TypeAdapter

from rolecast_core.document import Document, Frozen, TextLang
from rolecast_core.offsets import OffsetDocument, offset_frame
from rolecast_core.spans import SpanFrame, locate
from rolecast_gateway.review.drawing import ByPosition, DrawnFrame, redrawn
from rolecast_gateway.review.errors import InvalidEdit, JobUnfinished, NothingThere, check_version
from rolecast_gateway.review.facets import caseless
from rolecast_gateway.review.held_out import hold_out
from rolecast_jobs.job import Job
from rolecast_jobs.sqlite_files import Schema
from rolecast_jobs.store import JobStore

_VERSION_1 = (
    """CREATE TABLE samples (
        sample INTEGER PRIMARY KEY, seed INTEGER NOT NULL, asked INTEGER NOT NULL, positions TEXT NOT NULL,
        UNIQUE (seed, asked)
    )""",
    """CREATE TABLE labels (
        sample INTEGER NOT NULL, name TEXT NOT NULL COLLATE NOCASE, item INTEGER NOT NULL,
        frames TEXT NOT NULL, finished INTEGER NOT NULL, PRIMARY KEY (sample, name, item)
    )""",
)
_SCHEMA = Schema("A sample", (_VERSION_1,))
_POSITIONS = TypeAdapter(list[int])
_FRAMES = TypeAdapter(list[tuple[SpanFrame, ...]])

Name = Annotated[
    str, StringConstraints(strip_whitespace=True, min_length=1, max_length=60, pattern=r"^[^\x00-\x1f]+$")
]


class Sample(Frozen):
    number: int
    seed: int
    size: int
    labelled: dict[str, tuple[int, ...]]
    """By name, the items that the person has finished."""


class BlindWord(Frozen):
    form: str
    norm: str
    start: int
    end: int


class BlindSentence(Frozen):
    words: tuple[BlindWord, ...]
    frames: dict[int, DrawnFrame]
    """This person's own, by predicate."""


class BlindItem(Frozen):
    """A text and its words, with nothing that a model or another person said about them."""

    text: str
    lang: TextLang
    sentences: tuple[BlindSentence, ...]
    finished: bool
    version: int
    """Of this person's labels. A change names it."""


class Labels(Frozen):
    name: Name
    sentences: tuple[ByPosition[DrawnFrame], ...] = Field(
        description="For each sentence, its frames by predicate."
    )
    finished: bool = Field(True, strict=True, description="An unfinished text is kept, and not scored.")
    version: int | None = Field(None, strict=True, description="That of the item which these labels change.")


class Score(Frozen):
    documents: int
    precision: float
    recall: float
    f1: float
    interval: tuple[float, float] | None
    """95%, for the F1. One document gives none."""


class Agreement(Frozen):
    people: tuple[str, str]
    score: Score
    """The second person's arguments against the first's, on the documents that both labelled."""


class SampleReport(Frozen):
    model: Score | None
    """Against everyone's labels together. None until somebody has labelled."""
    model_by_person: dict[str, Score]
    agreement: list[Agreement]


class _Stored(NamedTuple):
    version: int
    frames: list[tuple[SpanFrame, ...]]
    finished: bool


class Samples:
    def __init__(self, job: Job) -> None:
        self._job = job
        self._file = job.folder / "samples.sqlite"

    def draw(self, size: int, seed: int, store: JobStore) -> Sample:
        """The same size and seed give the same sample."""
        status = self._job.status()
        if status.status != "done":
            raise JobUnfinished(f"A sample is drawn from a finished job, and this one is {status.status}.")
        drawn: dict[str, tuple[int, Document]] = {}
        for position in _shuffled(status.total, seed):
            document = self._job.result(position)
            if document and not document.error:
                drawn.setdefault(document.text, (position, document))
            if len(drawn) == size:
                break
        hold_out(store, (sentence for _, document in drawn.values() for sentence in document.sentences))
        positions = _POSITIONS.dump_json([position for position, _ in drawn.values()]).decode()
        with _SCHEMA.transaction(self._file, write=True) as database:
            database.execute("INSERT OR IGNORE INTO samples VALUES (NULL, ?, ?, ?)", (seed, size, positions))
            query = "SELECT sample FROM samples WHERE seed = ? AND asked = ?"
            [(number,)] = database.execute(query, (seed, size))
        return self.numbered(number)

    def all(self, name: str | None = None) -> list[Sample]:
        """With a name, `labelled` has that person alone."""
        query = "SELECT sample, seed, json_array_length(positions) FROM samples ORDER BY 1"
        return [
            Sample(number=number, seed=seed, size=size, labelled=self._finished(number, name))
            for number, seed, size in _SCHEMA.rows(self._file, query)
        ]

    def numbered(self, number: int) -> Sample:
        for sample in self.all():
            if sample.number == number:
                return sample
        raise NothingThere(f"This job has no sample {number}.")

    def blind_item(self, sample: int, item: int, name: str) -> BlindItem:
        document = self.answer(sample, item)
        with _SCHEMA.transaction(self._file) as database:
            version, frames, finished = _stored(database, sample, item, name)
        sentences = tuple(
            BlindSentence(
                words=tuple(BlindWord(**dict(word)) for word in sentence.words),
                frames={frame.evoker.predicate: _drawing(frame) for frame in own},
            )
            for sentence, own in zip(document.sentences, frames or repeat(()), strict=False)
        )
        return BlindItem(
            text=document.text, lang=document.lang, sentences=sentences, finished=finished, version=version
        )

    def label(self, sample: int, item: int, labels: Labels) -> None:
        document = self.answer(sample, item)
        if (given := len(labels.sentences)) != len(document.sentences):
            raise InvalidEdit(
                f"The text has {len(document.sentences)} sentences, and frames came for {given}."
            )
        frames = [
            redrawn((), drawings, sentence.words, document.lang)
            for drawings, sentence in zip(labels.sentences, document.sentences, strict=True)
        ]
        with _SCHEMA.transaction(self._file, write=True) as database:
            latest = _stored(database, sample, item, labels.name)
            if (latest.frames, latest.finished) == (frames, labels.finished):
                return
            check_version(labels.version, latest.version)
            names = database.execute("SELECT name FROM labels WHERE sample = ? ORDER BY rowid", (sample,))
            spellings = [each for (each,) in names if caseless(each) == caseless(labels.name)]
            first, *later = dict.fromkeys(spellings or [labels.name])
            # The new row is written first, so that its number is past that of any row that it replaces.
            row = (sample, first, item, _FRAMES.dump_json(frames).decode(), labels.finished)
            database.execute("REPLACE INTO labels VALUES (?, ?, ?, ?, ?)", row)
            others = "DELETE FROM labels WHERE sample = ? AND item = ? AND name != ? AND name = ?"
            database.executemany(others, [(sample, item, first, each) for each in later])

    def answer(self, sample: int, item: int) -> Document:
        """The model's, without corrections."""
        rows = _SCHEMA.rows(self._file, "SELECT positions FROM samples WHERE sample = ?", sample)
        positions = _POSITIONS.validate_json(rows[0][0]) if rows else []
        document = self._job.result(positions[item]) if 0 <= item < len(positions) else None
        if document is None:
            raise NothingThere(f"This job has no sample {sample} with an item {item}.")
        return document

    def reference(self, sample: int, item: int, name: str) -> OffsetDocument:
        """What a person made of an item that they finished."""
        document = self.answer(sample, item)
        with _SCHEMA.transaction(self._file) as database:
            frames = _stored(database, sample, item, name).frames
        located = (
            locate(frame, sentence.words, document.text)
            for sentence, own in zip(document.sentences, frames, strict=True)
            for frame in own
        )
        return OffsetDocument(id=document.id, text=document.text, frames=tuple(map(offset_frame, located)))

    def _finished(self, sample: int, name: str | None) -> dict[str, tuple[int, ...]]:
        """Each person goes by the first spelling of their name."""
        query = "SELECT name, item FROM labels WHERE sample = ? AND finished ORDER BY rowid"
        people: dict[str, tuple[str, set[int]]] = {}
        for spelling, item in _SCHEMA.rows(self._file, query, sample):
            if name is None or caseless(spelling) == caseless(name):
                people.setdefault(caseless(spelling), (spelling, set()))[1].add(item)
        return {spelling: tuple(sorted(items)) for spelling, items in people.values()}


def _stored(database: sqlite3.Connection, sample: int, item: int, name: str) -> _Stored:
    """An earlier release may hold a text under two spellings of a name. The last one finished counts."""
    query = "SELECT name, rowid, frames, finished FROM labels WHERE sample = ? AND item = ? ORDER BY 4, 2"
    for spelling, version, frames, finished in reversed(database.execute(query, (sample, item)).fetchall()):
        if caseless(spelling) == caseless(name):
            return _Stored(version, _FRAMES.validate_json(frames), finished)
    return _Stored(0, [], False)


def _drawing(frame: SpanFrame) -> DrawnFrame:
    return DrawnFrame.model_validate(frame.evoker.model_dump() | frame.model_dump(include={"arguments"}))


def _shuffled(total: int, seed: int) -> list[int]:
    """Ordered by a hash, which unlike a random generator is the same in every version of Python."""
    return sorted(range(total), key=lambda position: hashlib.sha256(f"{seed}:{position}".encode()).digest())


Scorer = Callable[[Samples, Sample], SampleReport]
"""The front door, where all scoring lives, hands the gateway one."""
