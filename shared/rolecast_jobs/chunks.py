"""A chunk is the unit of work: some distinct texts, labelled and stored together.

A chunk that is interrupted, by the death of a stage or of whoever held it, is split into single texts.
A single text that is interrupted goes on trial: it is labelled while nothing else is, so that it cannot be
blamed for another's crash. It fails when two trials end in a crash.
"""

import json
import sqlite3
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from rolecast_core.document import Options
from rolecast_pipeline.lanes import bounded_batches
from rolecast_pipeline.routes import route_of

INTERRUPTIONS_BEFORE_TRIAL = 2
INTERRUPTIONS_BEFORE_FAILURE = 4

_CHARACTERS_A_TEXT = 625


class Chunk(NamedTuple):
    number: int
    """Never used twice in a job, so a late answer cannot be taken for another chunk's."""
    interruptions: int
    texts: list[int]

    @property
    def on_trial(self) -> bool:
        return self.interruptions >= INTERRUPTIONS_BEFORE_TRIAL


def grouped(sizes: Iterable[tuple[int, int]], options: Options, most: int | None) -> Iterator[list[int]]:
    """Groups texts, given by number and size, into chunks that take about as long as one another."""
    stages = route_of(options).stages
    # Each chunk costs two writes to the disk, so a quicker route takes more texts at a time.
    usual = 32 if "translator" in stages else 256 // len(stages)
    most = most or usual
    return bounded_batches(sizes, most, max(most, usual) * _CHARACTERS_A_TEXT)


def add_chunks(database: sqlite3.Connection, groups: Iterable[list[int]], interruptions: int = 0) -> None:
    rows = ((json.dumps(group), interruptions) for group in groups)
    database.executemany("INSERT INTO chunks (texts, interruptions) VALUES (?, ?)", rows)
