"""Seeded samples of a job, which people label without seeing the model's answer."""

import hashlib
import sqlite3
from collections import defaultdict
from collections.abc import Sequence
from contextlib import AbstractContextManager

from pydantic import TypeAdapter

from rolecast_core.document import Document, Frozen, TextLang
from rolecast_core.offsets import OffsetDocument, as_offsets
from rolecast_core.spans import SpanFrame, locate
from rolecast_gateway.review.drawing import Drawings, DrawnFrame, redrawn
from rolecast_gateway.review.errors import InvalidEdit, JobUnfinished, NothingThere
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
        with self._transaction(write=True) as database:
            database.execute(
                "INSERT OR IGNORE INTO samples (seed, asked, positions) VALUES (?, ?, ?)",
                (seed, size, positions),
            )
            [(number,)] = database.execute(
                "SELECT sample FROM samples WHERE seed = ? AND asked = ?", (seed, size)
            )
        return next(sample for sample in self.all() if sample.number == number)

    def all(self) -> list[Sample]:
        with self._transaction() as database:
            samples = database.execute(
                "SELECT sample, seed, positions FROM samples ORDER BY sample"
            ).fetchall()
            labelled: dict[int, dict[str, list[int]]] = defaultdict(lambda: defaultdict(list))
            for sample, name, item in database.execute(
                "SELECT sample, name, item FROM labels WHERE finished"
            ):
                labelled[sample][name].append(item)
        return [
            Sample(
                number=number,
                seed=seed,
                size=len(_POSITIONS.validate_json(positions)),
                labelled={name: tuple(items) for name, items in labelled[number].items()},
            )
            for number, seed, positions in samples
        ]

    def blind_item(self, sample: int, item: int, name: str) -> BlindItem:
        document = self.answer(sample, item)
        own, finished = self._labels(sample, item, name)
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
            text=document.text, lang=document.lang, sentences=tuple(sentences), finished=finished
        )

    def label(self, sample: int, item: int, name: str, drawings: Sequence[Drawings], finished: bool) -> None:
        """Unfinished labels are kept, and not scored."""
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
        with self._transaction(write=True) as database:
            # A name keeps its first spelling, so that "ana" and "Ana" are not counted as two people.
            known = database.execute(
                "SELECT name FROM labels WHERE sample = ? AND name = ?", (sample, name)
            ).fetchone()
            database.execute(
                "INSERT OR REPLACE INTO labels VALUES (?, ?, ?, ?, ?)",
                (sample, known[0] if known else name, item, _FRAMES.dump_json(frames).decode(), finished),
            )

    def answer(self, sample: int, item: int) -> Document:
        """The model's, without corrections."""
        with self._transaction() as database:
            row = database.execute("SELECT positions FROM samples WHERE sample = ?", (sample,)).fetchone()
        positions = _POSITIONS.validate_json(row[0]) if row else []
        document = self._job.result(positions[item]) if 0 <= item < len(positions) else None
        if document is None:
            raise NothingThere(f"This job has no sample {sample} with an item {item}.")
        return document

    def reference(self, sample: int, item: int, name: str) -> OffsetDocument:
        """What a person made of an item that they finished."""
        document, (own, _) = self.answer(sample, item), self._labels(sample, item, name)
        sentences = tuple(
            each.model_copy(
                update={"frames": tuple(locate(frame, each.words, document.text) for frame in frames)}
            )
            for each, frames in zip(document.sentences, own, strict=True)
        )
        labelled = document.model_copy(update={"sentences": sentences})
        return OffsetDocument(id=document.id, text=document.text, frames=as_offsets(labelled))

    def _labels(self, sample: int, item: int, name: str) -> tuple[list[tuple[SpanFrame, ...]], bool]:
        with self._transaction() as database:
            row = database.execute(
                "SELECT frames, finished FROM labels WHERE sample = ? AND name = ? AND item = ?",
                (sample, name, item),
            ).fetchone()
        return (_FRAMES.validate_json(row[0]), bool(row[1])) if row else ([], False)

    def _transaction(self, write: bool = False) -> AbstractContextManager[sqlite3.Connection]:
        return _SCHEMA.transaction(self._file, write=write)


def _shuffled(total: int, seed: int) -> list[int]:
    """Ordered by a hash, which unlike a random generator is the same in every version of Python."""
    return sorted(range(total), key=lambda position: hashlib.sha256(f"{seed}:{position}".encode()).digest())
