import threading

import pytest
from fastapi import FastAPI, Response

from rolecast_jobs.errors import ResultsRefused, StoreUnavailable
from rolecast_jobs.leases import ChunkResults, Ticket
from rolecast_worker.internal_client import InternalClient
from support.threads import serving


@pytest.mark.parametrize(
    ("status", "error"),
    [(413, ResultsRefused), (422, ResultsRefused), (401, StoreUnavailable), (503, StoreUnavailable)],
)
def test_results_are_sent_again_only_if_the_fault_is_not_theirs(status, error):
    app = FastAPI()
    app.post("/{path:path}")(lambda: Response(status_code=status))
    with serving(app) as url, pytest.raises(error):
        InternalClient(url, threading.Event()).finish(Ticket(job="job", chunk=1), ChunkResults.of([]))
