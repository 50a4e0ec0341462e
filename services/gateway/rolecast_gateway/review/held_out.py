"""Remembers every sentence that was ever in a sample, so that none is exported for training.

It keeps hashes only, for all jobs together, so it outlives a deleted job and covers its texts elsewhere.
"""

import hashlib
from collections.abc import Iterable

from rolecast_core.document import Sentence
from rolecast_core.wording import wording
from rolecast_gateway.review.database import review_folder, transaction
from rolecast_jobs.store import JobStore

FORMAT_VERSION = 1
_SCHEMA = ("CREATE TABLE held_out (fingerprint TEXT PRIMARY KEY) WITHOUT ROWID",)
_FILE = "held-out.sqlite"


def fingerprint(sentence: Sentence) -> str:
    return hashlib.sha256(wording(sentence.words).encode()).hexdigest()


def hold_out(store: JobStore, sentences: Iterable[Sentence]) -> None:
    with transaction(review_folder(store) / _FILE, _SCHEMA, FORMAT_VERSION, write=True) as database:
        rows = ((fingerprint(sentence),) for sentence in sentences)
        database.executemany("INSERT OR IGNORE INTO held_out VALUES (?)", rows)


def held_out(store: JobStore) -> set[str]:
    with transaction(review_folder(store) / _FILE, _SCHEMA, FORMAT_VERSION) as database:
        return {each for (each,) in database.execute("SELECT fingerprint FROM held_out")}
