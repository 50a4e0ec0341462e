"""The gateway's internal routes, as a ChunkSource."""

import threading

import httpx
from pydantic import TypeAdapter, ValidationError

from rolecast_jobs.errors import ResultsRefused, StoreUnavailable
from rolecast_jobs.leases import RELEASE, ChunkResults, Lease, Setback, Ticket
from rolecast_service.settings import ServiceSettings
from rolecast_service.wire import Problem

_LEASE: TypeAdapter[Lease | None] = TypeAdapter(Lease | None)
_QUICK_SECONDS = 3
_SLOW_SECONDS = 30
_MOST_REFUSALS = 10
_FAULTS_OF_THE_BODY = (400, 413, 415, 422)
"""Any other refusal, such as that of a wrong secret, is mended without touching the results."""


class InternalClient:
    """Once the gateway has refused many requests in a row, it keeps the `refusal` and sets `stopping`."""

    def __init__(self, url: str, stopping: threading.Event) -> None:
        self.refusal: str | None = None
        self._stopping = stopping
        self._refusals = 0
        self._url = url.rstrip("/")
        self._service = ServiceSettings()
        # A proxy set in the environment must not see the users' text.
        self._client = httpx.Client(trust_env=False, limits=httpx.Limits(keepalive_expiry=2))

    def claim(self, ticket: Ticket) -> Lease | None:
        return _LEASE.validate_json(self._post(ticket, "claim", _SLOW_SECONDS))

    def begin(self, ticket: Ticket) -> bool:
        return self._post(ticket, "begin", _SLOW_SECONDS) == b"true"

    def renew(self, ticket: Ticket, awaited: str | None = None) -> None:
        self._post(ticket, "renew", _QUICK_SECONDS, awaited=awaited)

    def finish(self, ticket: Ticket, results: ChunkResults) -> None:
        self._post(ticket, "finish", _SLOW_SECONDS, results.model_dump_json())

    def release(self, ticket: Ticket, setback: Setback) -> None:
        self._post(ticket, "release", _QUICK_SECONDS, setback.model_dump_json())

    def _post(
        self, ticket: Ticket, action: str, seconds: float, body: str | None = None, **params: str | None
    ) -> bytes:
        try:
            response = self._client.post(
                f"{self._url}/internal/jobs/{ticket.job}/chunks/{ticket.chunk}/{action}",
                content=body,
                params={"release": RELEASE, **params},
                headers={"Content-Type": "application/json"} | self._service.service_headers(),
                timeout=httpx.Timeout(seconds, connect=_QUICK_SECONDS),
            )
        except (httpx.HTTPError, httpx.InvalidURL) as error:
            reason = f"The gateway does not answer at ROLECAST_INTERNAL_URL ({type(error).__name__})."
            raise StoreUnavailable(reason) from error
        if action == "finish" and response.status_code in _FAULTS_OF_THE_BODY:
            raise ResultsRefused(f"The gateway refused the results. {_cause(response)}")
        is_refusal = response.is_client_error and response.status_code not in (408, 429)
        self._refusals = self._refusals + 1 if is_refusal else 0
        if not response.is_success:
            reason = f"ROLECAST_INTERNAL_URL answers {response.status_code}. {_cause(response)}"
            if self._refusals >= _MOST_REFUSALS:
                self.refusal = self.refusal or reason
                self._stopping.set()
            raise StoreUnavailable(reason)
        return response.content


def _cause(response: httpx.Response) -> str:
    if response.status_code == httpx.codes.NOT_FOUND:
        return "It must name the gateway's internal port, not the public one."
    try:
        return Problem.model_validate_json(response.content).detail
    except ValidationError:
        return "It is not a Rolecast gateway."
