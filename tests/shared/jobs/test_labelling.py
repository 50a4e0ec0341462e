import threading

import pytest

from rolecast_core.document import Failure, Options, Record
from rolecast_core.errors import ModelError, StageUnavailable
from rolecast_jobs.coordinator import Coordinator
from rolecast_jobs.errors import ResultsRefused
from rolecast_jobs.job import JobRequest
from rolecast_jobs.labelling import ChunkLabeller
from rolecast_jobs.leases import Ticket, unpacked
from rolecast_jobs.settings import JobSettings
from rolecast_pipeline.pipeline import failed
from rolecast_service.context import request_id
from rolecast_service.errors import StageBusy, StageCrashed


class Troubled:
    """The real pipeline, once its fault is taken away."""

    def __init__(self, pipeline, fault):
        self.pipeline, self.fault, self.request_ids = pipeline, fault, set()

    def label(self, records, options):
        self.request_ids.add(request_id())
        if isinstance(self.fault, Failure):
            return [failed(record, options, self.fault) for record in records]
        if self.fault:
            raise self.fault
        return self.pipeline.label(records, options)


@pytest.mark.parametrize(
    "fault",
    [
        StageUnavailable("parser", "the cause"),
        StageBusy("parser", "the cause"),
        StageCrashed("parser", "the cause"),
        ModelError("the cause"),
        Failure(code="internal-error", detail="the cause"),
    ],
    ids=["down", "busy", "drops-every-connection", "cannot-load", "fails-on-every-text"],
)
def test_a_stage_in_trouble_fails_no_document_however_long_it_lasts(store, pipeline, fault):
    request = JobRequest(options=Options(method="direct"), request_id="evening")
    job = store.create([Record(text=text) for text in ("Il part.", "Elle reste.", "Tu viens.")], request)
    coordinator = Coordinator(store, JobSettings())
    coordinator.take_charge(holders_may_live=False)
    troubled = Troubled(pipeline, None)
    labeller = ChunkLabeller(troubled, coordinator, threading.Event())

    def label_next():
        labeller.label(Ticket(job=job.id, chunk=job.pending(1)[0].number))

    label_next()
    troubled.fault = fault
    for _ in range(20):
        label_next()
    assert "the cause" in coordinator.waiting_for(job.id)
    troubled.fault = None
    label_next()
    assert (job.status().status, job.status().done, coordinator.waiting_for(job.id)) == ("done", 3, None)
    assert troubled.request_ids == {"evening"}


def test_results_that_the_gateway_refuses_fail_alone_and_the_job_ends(store, pipeline):
    class Refusing(Coordinator):
        def finish(self, ticket, results):
            if any("reste" in unpacked(each).text for each, _ in results.documents):
                raise ResultsRefused("They are too large.")
            super().finish(ticket, results)

    records = [Record(text=text) for text in ("Il part.", "Elle reste.", "Tu viens.")]
    job = store.create(records, JobRequest(options=Options(method="direct")))
    coordinator = Refusing(store, JobSettings())
    coordinator.take_charge(holders_may_live=False)
    labeller = ChunkLabeller(pipeline, coordinator, threading.Event())
    for _ in range(10):
        for chunk in job.pending(1):
            labeller.label(Ticket(job=job.id, chunk=chunk.number))
    assert (job.status().status, job.status().done, job.status().failed) == ("done", 2, 1)
    assert "too large" in job.result(1).error.detail


def test_a_panic_in_a_library_leaves_the_chunk_to_its_lease(store):
    class Panic(BaseException):
        """As a Rust library raises."""

    job = store.create([Record(text="Il part.")], JobRequest())
    coordinator = Coordinator(store, JobSettings())
    coordinator.take_charge(holders_may_live=False)
    ChunkLabeller(Troubled(None, Panic()), coordinator, threading.Event()).label(Ticket(job=job.id, chunk=1))
    assert (coordinator.is_idle, job.status().status, len(job.pending(5))) == (False, "queued", 1)
