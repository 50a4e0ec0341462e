"""Keeps a job's claims up with its results, its corrections and people's decisions."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from weakref import WeakKeyDictionary

from rolecast_claims.corpus import Corpus, open_corpus
from rolecast_gateway.claims.decisions import Decisions
from rolecast_gateway.review.index import BROWSED, news_since
from rolecast_jobs.errors import JobNotFound, StoreUnavailable
from rolecast_jobs.job import Job
from rolecast_jobs.sqlite_files import storage_errors

_FILE = "claims-1.duckdb"
"""It holds nothing that the job does not. Under another number, it is counted again."""
_STEP = 500


@dataclass
class _State:
    lock: threading.Lock = field(default_factory=threading.Lock)
    sequence: int = 0
    """The last result known to be counted."""
    settled: tuple[int, int, int] | None = None


_STATES: WeakKeyDictionary[Job, _State] = WeakKeyDictionary()


def uncounted(job: Job) -> int:
    return job.last_sequence() - _STATES.setdefault(job, _State()).sequence


def count_ahead(job: Job) -> bool:
    """Takes a step if a reader would wait too long. Returns whether more are needed."""
    if uncounted(job) > _STEP:
        with _opened(job) as corpus:
            _advance(job, corpus)
    return uncounted(job) > _STEP


@contextmanager
def claims_of(job: Job, *, whole: bool = False) -> Iterator[Corpus]:
    """Unless `whole`, a long backlog is left to the follower. One reader has a job's claims at a time."""
    BROWSED.add(job)
    while whole and count_ahead(job):
        pass
    with _opened(job) as corpus:
        state, decisions = _STATES[job], Decisions(job.folder)
        reached = (*_advance(job, corpus, 2 * _STEP if whole else _STEP), decisions.version())
        if state.settled != reached:
            corpus.settle(decisions.merges(), decisions.amendments())
            state.settled = reached
        yield corpus


@contextmanager
def _opened(job: Job) -> Iterator[Corpus]:
    from duckdb import FatalException, IOException, TransactionException

    state = _STATES.setdefault(job, _State())
    try:
        with state.lock, storage_errors(), open_corpus(job.folder / _FILE, job.request.attribution) as corpus:
            yield corpus
    except (IOException, FatalException, TransactionException, StoreUnavailable) as error:
        state.settled = None
        if not job.folder.exists():
            raise JobNotFound from None
        raise StoreUnavailable(f"The claims cannot be counted in ROLECAST_DATA_DIR: {error}") from error


def _advance(job: Job, corpus: Corpus, limit: int = _STEP) -> tuple[int, int]:
    """Takes in the new corrections and some new results. Returns the last number of each."""
    database, copies = corpus.database, "SELECT position FROM texts WHERE subject = ?"
    database.execute("CREATE TABLE IF NOT EXISTS progress AS SELECT 0::BIGINT sequence, 0::BIGINT AS version")
    [(sequence, version)] = database.execute("FROM progress").fetchall()
    news = news_since(job, sequence, version, limit, lambda each: database.execute(copies, [each]).fetchall())
    if news.reached != (sequence, version):
        database.begin()
        corpus.remove(news.positions)
        corpus.add(news.documents)
        database.execute("UPDATE progress SET sequence = ?, version = ?", news.reached)
        database.commit()
    _STATES[job].sequence, _ = news.reached
    return news.reached
