"""The gateway's internal routes, as a ChunkSource."""

from collections.abc import Sequence

import httpx
from pydantic import TypeAdapter, ValidationError

from rolecast_core.document import Document
from rolecast_jobs.errors import ResultsRefused, StoreUnavailable
from rolecast_jobs.leases import Lease, Results, Setback, Ticket
from rolecast_service.settings import ServiceSettings
from rolecast_service.wire import Problem

_LEASE: TypeAdapter[Lease | None] = TypeAdapter(Lease | None)
_QUICK_SECONDS = 3
_SLOW_SECONDS = 30
_FAULTS_OF_THE_BODY = (400, 413, 415, 422)
"""Any other refusal, such as that of a wrong secret, is mended without touching the results."""


class InternalClient:
    def __init__(self, url: str) -> None:
        self._url = url.rstrip("/")
        self._service = ServiceSettings()
        # A proxy set in the environment must not see the users' text.
        self._client = httpx.Client(trust_env=False, limits=httpx.Limits(keepalive_expiry=2))

    def claim(self, ticket: Ticket) -> Lease | None:
        return _LEASE.validate_json(self._post(ticket, "claim", _SLOW_SECONDS))

    def begin(self, ticket: Ticket) -> bool:
        return self._post(ticket, "begin", _SLOW_SECONDS) == b"true"

    def renew(self, ticket: Ticket) -> None:
        self._post(ticket, "renew", _QUICK_SECONDS)

    def finish(self, ticket: Ticket, documents: Sequence[Document]) -> None:
        self._post(ticket, "finish", _SLOW_SECONDS, Results(documents=tuple(documents)).model_dump_json())

    def release(self, ticket: Ticket, setback: Setback) -> None:
        self._post(ticket, "release", _QUICK_SECONDS, setback.model_dump_json())

    def _post(self, ticket: Ticket, action: str, seconds: float, body: str | None = None) -> bytes:
        try:
            response = self._client.post(
                f"{self._url}/internal/jobs/{ticket.job}/chunks/{ticket.chunk}/{action}",
                content=body,
                headers={"Content-Type": "application/json"} | self._service.service_headers(),
                timeout=httpx.Timeout(seconds, connect=_QUICK_SECONDS),
            )
        except (httpx.HTTPError, httpx.InvalidURL) as error:
            cause = type(error).__name__
            raise StoreUnavailable(
                f"The gateway does not answer at ROLECAST_INTERNAL_URL ({cause})."
            ) from error
        if action == "finish" and response.status_code in _FAULTS_OF_THE_BODY:
            raise ResultsRefused(f"The gateway refused the results. {_cause(response)}")
        if not response.is_success:
            raise StoreUnavailable(
                f"ROLECAST_INTERNAL_URL answers {response.status_code}. {_cause(response)}"
            )
        return response.content


def _cause(response: httpx.Response) -> str:
    if response.status_code == httpx.codes.NOT_FOUND:
        return "It must name the gateway's internal port, not the public one."
    try:
        return Problem.model_validate_json(response.content).detail
    except ValidationError:
        return "It is not a Rolecast gateway."
