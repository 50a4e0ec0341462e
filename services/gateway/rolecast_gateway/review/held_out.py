"""Remembers every sentence that was ever in a sample, so that none is exported for training.

It keeps hashes only, for all jobs together, so it outlives a deleted job and covers its texts elsewhere.
"""

import hashlib
from collections.abc import Iterable

from rolecast_core.document import Sentence
from rolecast_core.wording import wording
from rolecast_jobs.sqlite_files import Schema
from rolecast_jobs.store import JobStore

_VERSION_1 = ("CREATE TABLE held_out (fingerprint TEXT PRIMARY KEY) WITHOUT ROWID",)
_SCHEMA = Schema("The list of sampled sentences", (_VERSION_1,))
_FILE = "held-out.sqlite"


def fingerprint(sentence: Sentence) -> str:
    return hashlib.sha256(wording(sentence.words).encode()).hexdigest()


def hold_out(store: JobStore, sentences: Iterable[Sentence]) -> None:
    with _SCHEMA.transaction(store.review_folder / _FILE, write=True) as database:
        rows = ((fingerprint(sentence),) for sentence in sentences)
        database.executemany("INSERT OR IGNORE INTO held_out VALUES (?)", rows)


def held_out(store: JobStore) -> set[str]:
    return {each for (each,) in _SCHEMA.rows(store.review_folder / _FILE, "SELECT fingerprint FROM held_out")}
