"""Seeded samples of a job, which people label without seeing the model's answer."""

import hashlib
import sqlite3
from collections.abc import Sequence
from typing import NamedTuple

from pydantic import TypeAdapter

from rolecast_core.document import Document, Frozen, TextLang
from rolecast_core.offsets import OffsetDocument, as_offsets
from rolecast_core.spans import SpanFrame, locate
from rolecast_gateway.review.drawing import Drawings, DrawnFrame, redrawn
from rolecast_gateway.review.errors import InvalidEdit, JobUnfinished, NothingThere, StaleVersion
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


class _Labels(NamedTuple):
    version: int = 0
    frames: str = "[]"
    finished: bool = False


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
            database.execute(
                "INSERT OR IGNORE INTO samples (seed, asked, positions) VALUES (?, ?, ?)",
                (seed, size, positions),
            )
            [(number,)] = database.execute(
                "SELECT sample FROM samples WHERE seed = ? AND asked = ?", (seed, size)
            )
        return next(sample for sample in self.all() if sample.number == number)

    def all(self, name: str | None = None) -> list[Sample]:
        """With a name, `labelled` has that person alone."""
        with _SCHEMA.transaction(self._file) as database:
            samples = database.execute("SELECT sample, seed, positions FROM samples ORDER BY 1").fetchall()
            rows = database.execute(
                "SELECT sample, name, item FROM labels WHERE finished ORDER BY rowid"
            ).fetchall()
        labelled: dict[int, dict[str, tuple[str, set[int]]]] = {number: {} for number, *_ in samples}
        for sample, spelling, item in rows:
            if name is None or caseless(spelling) == caseless(name):
                labelled[sample].setdefault(caseless(spelling), (spelling, set()))[1].add(item)
        return [
            Sample(
                number=number,
                seed=seed,
                size=len(_POSITIONS.validate_json(positions)),
                labelled={spelling: tuple(sorted(items)) for spelling, items in labelled[number].values()},
            )
            for number, seed, positions in samples
        ]

    def blind_item(self, sample: int, item: int, name: str) -> BlindItem:
        document = self.answer(sample, item)
        own, labels = self._frames(sample, item, name)
        sentences = (
            BlindSentence(
                words=tuple(BlindWord.model_validate(word.model_dump()) for word in sentence.words),
                frames={
                    frame.evoker.predicate: DrawnFrame.model_validate(
                        frame.evoker.model_dump() | frame.model_dump(include={"arguments"})
                    )
                    for frame in (own[at] if own else ())
                },
            )
            for at, sentence in enumerate(document.sentences)
        )
        return BlindItem(
            text=document.text,
            lang=document.lang,
            sentences=tuple(sentences),
            finished=labels.finished,
            version=labels.version,
        )

    def label(
        self,
        sample: int,
        item: int,
        name: str,
        drawings: Sequence[Drawings],
        finished: bool,
        base: int | None = None,
    ) -> None:
        """Unfinished labels are kept, and not scored. `base` is the version that the person saw."""
        document = self.answer(sample, item)
        sentences = document.sentences
        if len(drawings) != len(sentences):
            raise InvalidEdit(
                f"The text has {len(sentences)} sentences, and frames came for {len(drawings)}."
            )
        frames = [
            redrawn((), drawn, each.words, document.lang)
            for drawn, each in zip(drawings, sentences, strict=True)
        ]
        with _SCHEMA.transaction(self._file, write=True) as database:
            latest, stored = _labels(database, sample, item, name), _FRAMES.dump_json(frames).decode()
            if (latest.frames, latest.finished) == (stored, finished):
                return
            if base not in (None, latest.version):
                raise StaleVersion(base, latest.version)
            names = database.execute("SELECT name FROM labels WHERE sample = ? ORDER BY rowid", (sample,))
            spellings = [each for (each,) in names if caseless(each) == caseless(name)] or [name]
            # The new row is written first, so that its number is past that of any row that it replaces.
            row = (sample, spellings[0], item, stored, finished)
            database.execute("REPLACE INTO labels VALUES (?, ?, ?, ?, ?)", row)
            others = [(sample, each, item, spellings[0]) for each in set(spellings)]
            database.executemany(
                "DELETE FROM labels WHERE sample = ? AND name = ? AND item = ? AND name != ?", others
            )

    def answer(self, sample: int, item: int) -> Document:
        """The model's, without corrections."""
        with _SCHEMA.transaction(self._file) as database:
            row = database.execute("SELECT positions FROM samples WHERE sample = ?", (sample,)).fetchone()
        positions = _POSITIONS.validate_json(row[0]) if row else []
        document = self._job.result(positions[item]) if 0 <= item < len(positions) else None
        if document is None:
            raise NothingThere(f"This job has no sample {sample} with an item {item}.")
        return document

    def reference(self, sample: int, item: int, name: str) -> OffsetDocument:
        """What a person made of an item that they finished."""
        document, (own, _) = self.answer(sample, item), self._frames(sample, item, name)
        sentences = tuple(
            each.model_copy(
                update={"frames": tuple(locate(frame, each.words, document.text) for frame in frames)}
            )
            for each, frames in zip(document.sentences, own, strict=True)
        )
        labelled = document.model_copy(update={"sentences": sentences})
        return OffsetDocument(id=document.id, text=document.text, frames=as_offsets(labelled))

    def _frames(self, sample: int, item: int, name: str) -> tuple[list[tuple[SpanFrame, ...]], _Labels]:
        with _SCHEMA.transaction(self._file) as database:
            labels = _labels(database, sample, item, name)
        return _FRAMES.validate_json(labels.frames), labels


def _labels(database: sqlite3.Connection, sample: int, item: int, name: str) -> _Labels:
    """An earlier release may hold a text under two spellings of a name. The last one finished counts."""
    query = "SELECT name, rowid, frames, finished FROM labels WHERE sample = ? AND item = ? ORDER BY 4, 2"
    rows = database.execute(query, (sample, item))
    return [_Labels(), *(_Labels(*row) for spelling, *row in rows if caseless(spelling) == caseless(name))][
        -1
    ]


def _shuffled(total: int, seed: int) -> list[int]:
    """Ordered by a hash, which unlike a random generator is the same in every version of Python."""
    return sorted(range(total), key=lambda position: hashlib.sha256(f"{seed}:{position}".encode()).digest())
