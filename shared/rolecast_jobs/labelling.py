"""Labels one chunk after another. A worker and the single process both do it this way."""

import logging
import threading
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from contextvars import copy_context
from typing import TypeVar

from rolecast_core.document import Document, Record
from rolecast_core.errors import ModelError, RolecastError, StageUnavailable
from rolecast_jobs.errors import ResultsRefused, StoreUnavailable
from rolecast_jobs.leases import ChunkSource, Lease, Results, Setback, Ticket
from rolecast_pipeline.calls import OPEN_CALLS
from rolecast_pipeline.pipeline import Pipeline, batched
from rolecast_pipeline.routes import PROBES
from rolecast_service.errors import StageCrashed
from rolecast_service.logs import request_scope
from rolecast_service.priority import background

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
            logger.warning("A chunk cannot be fetched. %s", error, extra=ticket.model_dump())
            return
        if lease:
            abandoned = threading.Event()
            OPEN_CALLS.set([])
            work = threading.Thread(
                target=copy_context().run,
                args=(self._work, ticket, lease, abandoned),
                name="chunk",
                daemon=True,
            )
            work.start()
            with request_scope(lease.request_id):
                if not self._attend(work, ticket, lease):
                    abandoned.set()
                    with suppress(StoreUnavailable):
                        self._source.release(ticket, Setback())
                        logger.info("Returned the chunk in hand", extra=ticket.model_dump())

    def _attend(self, work: threading.Thread, ticket: Ticket, lease: Lease) -> bool:
        """Renews the lease until the work ends. False if the process must stop first."""
        renewed = calm = time.monotonic()
        while True:
            work.join(_GLANCE_SECONDS)
            if not work.is_alive():
                return True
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

    def _work(self, ticket: Ticket, lease: Lease, abandoned: threading.Event) -> None:
        with request_scope(lease.request_id), background():
            try:
                outcome = self._attempt(ticket, lease, abandoned)
                if not abandoned.is_set():
                    self._answer(ticket, outcome)
            except Exception:
                logger.exception("A chunk failed, and its lease will lapse", extra=ticket.model_dump())

    def _answer(self, ticket: Ticket, outcome: Sequence[Document] | Setback) -> None:
        if isinstance(outcome, Setback):
            if outcome.reason:
                self._doubts_stages = True
                logger.warning(
                    "A chunk goes back to the queue. %s", outcome.reason, extra=ticket.model_dump()
                )
            _insist(lambda: self._source.release(ticket, outcome))
            return
        results = Results.of(outcome)
        try:
            _insist(lambda: self._source.finish(ticket, results))
        except ResultsRefused as error:
            # As after a crash, the chunk is split until only the documents at fault fail.
            self._answer(ticket, Setback(reason=str(error), crashed=True))
        else:
            logger.info("Labelled a chunk", extra=ticket.model_dump())

    def _attempt(
        self, ticket: Ticket, lease: Lease, abandoned: threading.Event
    ) -> Sequence[Document] | Setback:
        begun = False
        try:
            if self._doubts_stages or lease.on_trial:
                self._check_stages(lease)
            if abandoned.is_set() or not (begun := _insist(lambda: self._source.begin(ticket))):
                return Setback()
            documents = [
                each
                for batch in batched(lease.records)
                for each in self._pipeline.label(batch, lease.options)
            ]
            if any(_is_internal_fault(document) for document in documents):
                begun = False
                self._check_stages(lease)
        except (StageUnavailable, ModelError) as error:
            return Setback(reason=str(error), crashed=begun and isinstance(error, StageCrashed))
        return documents

    def _check_stages(self, lease: Lease) -> None:
        """A document is only blamed for what a harmless one, sent the same way, does not do."""
        english = PROBES["en"].text if all(record.english for record in lease.records) else None
        [control] = self._pipeline.label(
            [Record(text=PROBES[lease.options.lang].text, english=english)], lease.options
        )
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
