"""A stage that runs in another process, called over HTTP."""

import random
import socket
from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any, TypeVar

import httpx
from pydantic import BaseModel, ValidationError
from tenacity import Retrying, retry_if_exception_type, stop_after_delay, wait_random

from rolecast_core.errors import RolecastError, StageUnavailable
from rolecast_core.settings import Settings, url_variable
from rolecast_core.stages import Contract
from rolecast_service.errors import (
    InvalidRequest,
    StageBusy,
    StageCrashed,
    StageLoading,
    Unauthorized,
    error_from,
)
from rolecast_service.settings import ServiceSettings
from rolecast_service.wire import Answers, Batch, Problem, StageReady, stage_path

Body = TypeVar("Body", bound=BaseModel)

_QUICK_SECONDS = 5
_KEEPALIVE = {"TCP_KEEPIDLE": 15, "TCP_KEEPINTVL": 5, "TCP_KEEPCNT": 3}


class RemoteStage:
    def __init__(self, contract: Contract, settings: Settings) -> None:
        self._name, answer_type = contract.name, contract.answer
        self._url = (settings.url_of(self._name) or "").rstrip("/")
        self._url_setting = url_variable(self._name)
        self._service = ServiceSettings()
        self._answers = Answers[answer_type]  # type: ignore[valid-type]
        self._models: Mapping[str, str] | None = None

    @property
    def models(self) -> Mapping[str, str]:
        return self.check() if self._models is None else self._models

    def check(self) -> Mapping[str, str]:
        """Raise unless the stage is ready now. Gives its models."""
        self._models = self._call("/readyz", None, StageReady, _QUICK_SECONDS).models
        return self._models

    def __call__(self, batch: Sequence[Any]) -> Sequence[Any]:
        if not batch:
            return []
        patiently = Retrying(
            retry=retry_if_exception_type((StageBusy, StageLoading)),
            stop=stop_after_delay(self._service.stage_wait_seconds),
            wait=wait_random(0.2, 1),
            reraise=True,
        )
        body = Batch[Any](items=tuple(batch)).model_dump_json()
        seconds = self._service.stage_timeout_seconds
        answers: Answers[Any] = patiently(self._call, stage_path(self._name), body, self._answers, seconds)
        self._models = answers.models
        return answers.items

    def _call(self, path: str, body: str | None, expected: type[Body], seconds: float) -> Body:
        """Ask one replica after another, until one takes the request."""
        refusal = StageUnavailable(self._name, f"nothing answers at {self._url_setting}.")
        url, replicas = self._replicas(path)
        headers = {"Host": url.netloc.decode(), "Content-Type": "application/json"}
        for replica in replicas:
            try:
                response = _client().request(
                    "POST" if body else "GET",
                    url.copy_with(host=replica),
                    content=body,
                    headers=headers | self._service.service_headers(),
                    timeout=httpx.Timeout(seconds, connect=_QUICK_SECONDS),
                    extensions={"sni_hostname": url.host},
                )
                return self._read(response, expected)
            except (httpx.ConnectError, httpx.ConnectTimeout):
                continue
            except (StageBusy, StageLoading) as error:
                refusal = error
            except httpx.TransportError as error:
                reason = f"it did not answer ({type(error).__name__})."
                # The batch may be what killed or hung this replica, so it is not passed on to the next.
                raise (StageCrashed if body else StageUnavailable)(self._name, reason) from error
        raise refusal

    def _replicas(self, path: str) -> tuple[httpx.URL, list[str]]:
        """A scaled stage has many addresses under one name, and a resolver may always put the same first."""
        try:
            url = httpx.URL(self._url + path)
            if url.scheme not in ("http", "https"):
                raise httpx.InvalidURL("it does not begin with http:// or https://")
            found = socket.getaddrinfo(url.host, None, type=socket.SOCK_STREAM)
        except (httpx.InvalidURL, OSError, UnicodeError) as error:
            raise StageUnavailable(self._name, f"{self._url_setting} leads nowhere: {error}.") from error
        addresses = list({str(entry[4][0]) for entry in found})
        return url, random.sample(addresses, len(addresses))

    def _read(self, response: httpx.Response, expected: type[Body]) -> Body:
        try:
            if response.is_success:
                return expected.model_validate_json(response.content)
            problem = Problem.model_validate_json(response.content)
        except ValidationError as error:
            if response.status_code in (500, 502):
                raise StageCrashed(self._name, f"it broke off (HTTP {response.status_code}).") from error
            raise self._stranger(response.status_code) from error
        raise self._error(problem)

    def _error(self, problem: Problem) -> RolecastError:
        match problem.code:
            case StageBusy.code:
                return StageBusy(self._name, "its queue is full.")
            case StageLoading.code:
                return StageLoading(self._name, "it is loading its models.")
            case Unauthorized.code:
                return StageUnavailable(self._name, "it does not accept this ROLECAST_SERVICE_SECRET.")
            case InvalidRequest.code | "not-found" | "method-not-allowed":
                return self._stranger(problem.status)
        if problem.status in (403, 503):
            return StageUnavailable(self._name, problem.detail.rpartition("stage is unavailable: ")[2])
        return error_from(problem.code, problem.detail)

    def _stranger(self, status: int) -> StageUnavailable:
        reason = f"what answers at {self._url_setting} is not this stage, or not this release"
        return StageUnavailable(self._name, f"{reason} (HTTP {status}).")


@cache
def _client() -> httpx.Client:
    # TCP's own probes notice a host that vanishes in the middle of a long batch.
    options = [(socket.SOL_SOCKET, socket.SO_KEEPALIVE, 1)] + [
        (socket.IPPROTO_TCP, getattr(socket, name), value)
        for name, value in _KEEPALIVE.items()
        if hasattr(socket, name)
    ]
    # A reused connection that had gone stale would look like a crash. Naming the transport also keeps
    # the users' text away from any proxy that the environment sets.
    limits = httpx.Limits(max_connections=None, max_keepalive_connections=0)
    return httpx.Client(transport=httpx.HTTPTransport(limits=limits, socket_options=options))
