"""Labels one chunk after another. A worker and the single process both do it this way."""

import logging
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future, wait
from contextlib import suppress
from typing import TypeVar

from rolecast_core.document import Document, Record
from rolecast_core.errors import ModelError, RolecastError, StageUnavailable
from rolecast_jobs.errors import ResultsRefused, StoreUnavailable
from rolecast_jobs.leases import ChunkResults, ChunkSource, Lease, Setback, Ticket
from rolecast_pipeline.calls import OPEN_CALLS
from rolecast_pipeline.pipeline import Pipeline, batched
from rolecast_pipeline.routes import PROBES
from rolecast_service.context import in_thread, request_scope
from rolecast_service.errors import StageCrashed

logger = logging.getLogger(__name__)

Answer = TypeVar("Answer")

GRACE_SECONDS = 5
"""For the chunk in hand after a signal. Compose kills after ten."""

_GLANCE_SECONDS = 0.2
_INSIST_SECONDS = 1
_RENEWAL_SECONDS = 4
_SILENT_SECONDS = 15
"""After which a job names the stage that it waits for."""


class ChunkLabeller:
    def __init__(self, pipeline: Pipeline, source: ChunkSource, stopping: threading.Event) -> None:
        self._pipeline = pipeline
        self._source = source
        self._stopping = stopping
        self._doubts_stages = True

    def label(self, ticket: Ticket) -> None:
        """Finishes the chunk or returns it. If it cannot do either, the lease lapses to the same effect."""
        try:
            lease = self._source.claim(ticket)
        except StoreUnavailable as error:
            logger.warning("A chunk cannot be fetched. %s", error, extra=dict(ticket))
            return
        if not lease:
            return
        with request_scope(lease.request_id, background=True):
            abandoned = threading.Event()
            OPEN_CALLS.set([])
            work = in_thread(lambda: self._work(ticket, lease, abandoned), "chunk")
            if not self._attend(work, ticket, lease):
                abandoned.set()
                with suppress(StoreUnavailable):
                    self._source.release(ticket, Setback())
                    logger.info("Returned the chunk in hand", extra=dict(ticket))
            elif fault := work.exception():
                logger.error("A chunk failed, and its lease will lapse", exc_info=fault, extra=dict(ticket))

    def _attend(self, work: Future[None], ticket: Ticket, lease: Lease) -> bool:
        """Renews the lease until the work ends. False if the process must stop first."""
        renewed = calm = time.monotonic()
        while not wait([work], _GLANCE_SECONDS).done:
            now = time.monotonic()
            if not self._stopping.is_set():
                calm = now
            elif now - calm > GRACE_SECONDS:
                return False
            if now - renewed > min(lease.seconds / 5, _RENEWAL_SECONDS):
                renewed = now
                since, stage = min([*OPEN_CALLS.get(), (now, "")])
                with suppress(StoreUnavailable):
                    self._source.renew(ticket, stage if now - since > _SILENT_SECONDS else None)
        return True

    def _work(self, ticket: Ticket, lease: Lease, abandoned: threading.Event) -> None:
        outcome = self._attempt(ticket, lease, abandoned)
        if abandoned.is_set():
            return
        try:
            if isinstance(outcome, Setback):
                self._give_back(ticket, outcome)
            else:
                _insist(lambda: self._source.finish(ticket, outcome))
                logger.info("Labelled a chunk", extra=dict(ticket))
        except ResultsRefused as error:
            # As after a crash, the chunk is split until only the documents at fault fail.
            self._give_back(ticket, Setback(reason=str(error), crashed=True))

    def _give_back(self, ticket: Ticket, setback: Setback) -> None:
        if setback.reason:
            self._doubts_stages = True
            logger.warning("A chunk goes back to the queue. %s", setback.reason, extra=dict(ticket))
        _insist(lambda: self._source.release(ticket, setback))

    def _attempt(self, ticket: Ticket, lease: Lease, abandoned: threading.Event) -> ChunkResults | Setback:
        begun = False
        try:
            if self._doubts_stages or lease.on_trial:
                self._check_stages(lease)
            if abandoned.is_set() or not (begun := _insist(lambda: self._source.begin(ticket))):
                return Setback()
            documents: list[Document] = []
            for batch in batched(lease.records):
                documents += self._pipeline.label(batch, lease.options)
            if any(map(_is_internal_fault, documents)):
                begun = False
                self._check_stages(lease)
        except (StageUnavailable, ModelError) as error:
            return Setback(reason=str(error), crashed=begun and isinstance(error, StageCrashed))
        return ChunkResults.of(documents)

    def _check_stages(self, lease: Lease) -> None:
        """A document is only blamed for what a harmless one, sent the same way, does not do."""
        english = PROBES["en"].text if all(record.english for record in lease.records) else None
        harmless = Record(text=PROBES[lease.options.lang].text, english=english)
        [control] = self._pipeline.label([harmless], lease.options)
        if control.error and _is_internal_fault(control):
            raise ModelError(f"The stages fail on every text. {control.error.detail}")
        self._doubts_stages = False


def _is_internal_fault(document: Document) -> bool:
    return document.error is not None and document.error.code == RolecastError.code


def _insist(call: Callable[[], Answer]) -> Answer:
    """Keeps the work in hand for as long as the gateway is away or its disk is full."""
    last_warning = None
    while True:
        try:
            return call()
        except StoreUnavailable as error:
            if str(error) != last_warning:
                last_warning = str(error)
                logger.warning("A chunk waits. %s", error)
            time.sleep(_INSIST_SECONDS)
