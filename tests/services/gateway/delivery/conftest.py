from contextlib import ExitStack

import pytest

from rolecast_claims.attribution import Attribution
from rolecast_core.document import Failure, Options, Record
from rolecast_gateway.delivery.courier import delivering, delivery_status
from rolecast_gateway.delivery.destinations import DeliverySettings
from rolecast_jobs.job import JobRequest
from rolecast_jobs.store import JobStore
from rolecast_pipeline.pipeline import failed
from support.destinations import recording
from support.processes import wait_until

TEXTS = (
    "Nous soutenons votre projet.",
    "Marie aime Paul. Paul aime Jeanne. Jeanne aime Marie.",
    "Bravo !",
    "Je refuse cette taxe.",
)


@pytest.fixture(scope="session")
def labelled(pipeline):
    return dict(zip(TEXTS, pipeline.label([Record(text=text) for text in TEXTS], Options()), strict=True))


@pytest.fixture
def store(tmp_path):
    return JobStore(tmp_path, chunk_documents=1)


@pytest.fixture
def recorder():
    with recording() as started:
        yield started


class Jobs:
    """Jobs whose real results are stored when the test chooses, and their deliveries."""

    def __init__(self, store, labelled):
        self.store = store
        self.texts = TEXTS
        self._labelled = labelled
        self._running = ExitStack()

    def create(self, *deliver, texts=TEXTS, finished=True):
        records = [Record(id=f"0{at}", text=text, meta={"qui": "alice"}) for at, text in enumerate(texts)]
        job = self.store.create(
            records, JobRequest(deliver=deliver, attribution=Attribution(author_field="qui"))
        )
        if finished:
            self.finish(job)
        return job

    def finish(self, job, chunks=slice(None), failing=()):
        for chunk in job.pending(100)[chunks]:
            [record] = job.records(chunk.number)
            failure = failed(record, Options(), Failure(code="internal-error", detail="It broke."))
            job.finish(chunk.number, [failure if record.text in failing else self._labelled[record.text]])

    def deliver(self, backoff=0.01, **destinations):
        """Starts delivery, or restarts it with these settings."""
        self.stop()
        self.settings = DeliverySettings(destinations=destinations, delivery_backoff_seconds=backoff)
        self._running.enter_context(delivering(self.store, self.settings))

    def stop(self):
        self._running.close()

    def status(self, job, name=None):
        return delivery_status(job, job.status(), name or job.request.deliver[0], self.settings)

    def until(self, job, state, name=None):
        return wait_until(lambda: (status := self.status(job, name)).state == state and status, state)


@pytest.fixture
def jobs(store, labelled, recorder):
    made = Jobs(store, labelled)
    yield made
    made.stop()
