"""Every call of the API, written once. The blocking client runs these same coroutines."""

import json
import math
import os
import shutil
import tempfile
import time
import uuid
import zipfile
from collections.abc import AsyncGenerator, AsyncIterator, Callable, Mapping, Sequence
from contextlib import ExitStack, asynccontextmanager
from pathlib import Path
from typing import IO, Any, Self, TypeVar, Unpack
from urllib.parse import quote

import httpx
from pydantic import BaseModel, ValidationError

from rolecast.client.errors import UnexpectedAnswer, Unfinished
from rolecast.client.session import DEFAULT_RETRIES, DEFAULT_TIMEOUT_SECONDS, PASSING_ERRORS, Session
from rolecast.files import finished_file
from rolecast.keywords import JobKeywords, LabelKeywords, changed
from rolecast_claims.findings import ClaimRow, claim_filters
from rolecast_claims.record import Proposition
from rolecast_core.delivery import DELIVERY_STATE_HEADER, AnsweredDocument
from rolecast_core.document import Document, Options
from rolecast_core.job import FailedDocument, FailureList, JobList, JobStatus
from rolecast_explanation.account import Account
from rolecast_formats.archives import folder_members
from rolecast_formats.read_options import ReadOptions
from rolecast_formats.registry import format_for

Source = str | os.PathLike[str] | IO[bytes]
Model = TypeVar("Model", bound=BaseModel)

_FIRST_POLL_SECONDS = 0.1
_LONGEST_POLL_SECONDS = 1
_JSON = {"Content-Type": "application/json"}
_PARTIAL = "or take what is finished (--partial, partial=True)."
_WAIT = f"Wait for it (--wait), {_PARTIAL}"
_RESUME = f"See why (rolecast jobs status), resume it (rolecast jobs retry), {_PARTIAL}"


class Calls:
    def __init__(self, session: Session) -> None:
        self._session = session

    async def label(
        self, text: str, *, english: str | None = None, **options: Unpack[LabelKeywords]
    ) -> Document:
        """Label one text."""
        return _read(Document, await self._post("/v1/label?format=full", options, text=text, english=english))

    async def label_as(
        self,
        text: str,
        format: str,
        *,
        english: str | None = None,
        author: str | None = None,
        aliases: Mapping[str, Sequence[str]] | None = None,
        **options: Unpack[LabelKeywords],
    ) -> str:
        """Label one text, and return it in an output format. `author` and `aliases` serve propositions."""
        fields = {"text": text, "english": english, "aliases": aliases, "meta": _given(author=author)}
        return (await self._post(f"/v1/label?format={_segment(format)}", options, **fields)).decode()

    async def explain(
        self, text: str, *, english: str | None = None, **options: Unpack[LabelKeywords]
    ) -> Account:
        """Label one text, with the trace of every decision and a reason for every word."""
        return _read(Account, await self._post("/v1/explain", options, text=text, english=english))

    async def submit(
        self,
        file: Source | list[Source],
        *,
        aliases: Source | None = None,
        deliver: str | Sequence[str] = (),
        idempotency_key: str | None = None,
        **options: Unpack[JobKeywords],
    ) -> JobStatus:
        """Upload a file, a folder or several. Retries share one idempotency key, so they make one job."""
        fields = _fields(changed(options, Options, ReadOptions))
        fields["deliver"] = deliver if isinstance(deliver, str) else list(deliver)
        headers = {"Idempotency-Key": (idempotency_key or uuid.uuid4().hex).encode()}
        with ExitStack() as opened:
            files = [("file", _upload(each, opened)) for each in (file if isinstance(file, list) else [file])]
            if aliases is not None:
                files.append(("aliases", _upload(aliases, opened)))
            return await self._fetch(JobStatus, "POST", "/v1/jobs", data=fields, files=files, headers=headers)

    async def job(self, job_id: str) -> JobStatus:
        """A job's status, with its progress and deliveries."""
        return await self._fetch(JobStatus, "GET", _job_path(job_id))

    async def jobs(self) -> AsyncGenerator[JobStatus, None]:
        """Every job, the newest first."""
        seen: set[str] = set()
        offset = 0
        while True:
            page = await self._fetch(JobList, "GET", f"/v1/jobs?offset={offset}")
            for job in page.jobs:
                # A job that is submitted meanwhile pushes the others down a place.
                if job.id not in seen:
                    seen.add(job.id)
                    yield job
            offset += len(page.jobs)
            if not page.jobs or offset >= page.total:
                return

    async def wait(
        self,
        job_id: str,
        *,
        timeout: float | None = None,
        deliveries: bool = False,
        on_status: Callable[[JobStatus], object] | None = None,
    ) -> JobStatus:
        """Return when the job has ended, however it did; with `deliveries`, when those are done too.

        Once the server has answered, the wait outlasts its restarts. Past `timeout`, it raises Unfinished.
        """
        deadline = time.monotonic() + (math.inf if timeout is None else timeout)
        job, interval = await self.job(job_id), _FIRST_POLL_SECONDS
        while True:
            if on_status:
                on_status(job)
            if job.has_ended and (not deliveries or all(each.state == "done" for each in job.deliveries)):
                return job
            if (left := deadline - time.monotonic()) <= 0:
                state = "still delivering" if job.has_ended else f"still {job.status}"
                raise Unfinished(f"Job {job_id} is {state} after {timeout:g} s. It goes on.")
            await self._session.pause(min(interval, left))
            interval = min(interval * 2, _LONGEST_POLL_SECONDS)
            try:
                job = _read(JobStatus, (await self._session.send_once("GET", _job_path(job_id))).content)
            except PASSING_ERRORS as error:
                interval = max(interval, error.retry_after or 0)
                job = job.model_copy(update={"waiting_for": str(error), "rate": None, "seconds_left": None})

    async def results(self, job_id: str, *, partial: bool = False) -> AsyncGenerator[Document, None]:
        """Stream the documents in input order. A job that is running or cancelled needs `partial`."""
        async with self._results(job_id, "full", partial) as response:
            async for line in self._session.lines(response):
                yield _read(Document, line)

    async def propositions(
        self, job_id: str, *, author_field: str | None = None, partial: bool = False
    ) -> AsyncGenerator[Proposition, None]:
        """Stream one record per frame. A document that failed has none: see `failures`."""
        async with self._results(job_id, "propositions", partial, author_field=author_field) as response:
            async for line in self._session.lines(response):
                if "error" not in json.loads(line):
                    yield _read(Proposition, line)

    async def export(
        self, job_id: str, format: str = "conllu", *, author_field: str | None = None, partial: bool = False
    ) -> AsyncGenerator[bytes, None]:
        """Stream the results in any output format. A stream that is cut short raises Unreachable."""
        async with self._results(job_id, format, partial, author_field=author_field) as response:
            async for piece in self._session.pieces(response):
                yield piece

    async def download(
        self, job_id: str, path: str | os.PathLike[str], format: str | None = None, *, partial: bool = False
    ) -> None:
        """Save the results. The file appears only when it is whole. With no format, the suffix chooses."""
        async with self._results(job_id, format or format_for(None, Path(path)).name, partial) as response:
            with finished_file(Path(path)) as file:
                async for piece in self._session.pieces(response):
                    file.write(piece)

    async def claims(
        self, /, job_id: str, *, partial: bool = False, **filters: Any
    ) -> AsyncGenerator[ClaimRow, None]:
        """Stream the table of claims, the commonest first. `filters` are those of `rolecast claims`."""
        async with self._results(job_id, "jsonl", partial, "claims", **_wanted(filters)) as response:
            async for line in self._session.lines(response):
                yield _read(ClaimRow, line)

    async def export_claims(
        self, /, job_id: str, format: str = "csv", *, partial: bool = False, **filters: Any
    ) -> AsyncGenerator[bytes, None]:
        """Stream the claims as csv, jsonl, gexf, html or aliases."""
        async with self._results(job_id, format, partial, "claims", **_wanted(filters)) as response:
            async for piece in self._session.pieces(response):
                yield piece

    async def answers(
        self, job_id: str, destination: str, *, partial: bool = False
    ) -> AsyncGenerator[AnsweredDocument, None]:
        """Stream the documents, each joined to what a `sentences` destination said of it."""
        path = f"{_job_path(job_id)}/deliveries/{_segment(destination)}/answers"
        async with self._session.stream(path) as response:
            if not partial and response.headers.get(DELIVERY_STATE_HEADER) != "done":
                raise Unfinished(f"{destination} has not answered all of job {job_id} yet. {_WAIT}")
            async for line in self._session.lines(response):
                yield _read(AnsweredDocument, line)

    async def failures(self, job_id: str) -> AsyncGenerator[FailedDocument, None]:
        """The documents that could not be labelled, each with its reason."""
        start: int | None = 0
        while start is not None:
            page = await self._fetch(FailureList, "GET", f"{_job_path(job_id)}/failures?start={start}")
            for failure in page.failures:
                yield failure
            start = page.next

    async def retry(self, job_id: str) -> JobStatus:
        """Label the failed documents again, and the rest of a cancelled job."""
        return await self._fetch(JobStatus, "POST", f"{_job_path(job_id)}/retry")

    async def relabel(self, job_id: str) -> JobStatus:
        """Label the same documents with today's models. Gives a new job, which has this one's corrections."""
        return await self._fetch(JobStatus, "POST", f"{_job_path(job_id)}/relabel")

    async def cancel(self, job_id: str) -> JobStatus:
        """Stop a job. What it has finished is kept."""
        return await self._fetch(JobStatus, "POST", f"{_job_path(job_id)}/cancel")

    async def delete(self, job_id: str) -> None:
        """Stop a job, and remove it with its data."""
        await self._session.send("DELETE", _job_path(job_id))

    async def close(self) -> None:
        await self._session.close()

    async def _fetch(self, model: type[Model], method: str, path: str, **parts: Any) -> Model:
        return _read(model, (await self._session.send(method, path, **parts)).content)

    async def _post(self, path: str, options: LabelKeywords, **fields: object) -> bytes:
        # Escaped, so that a lone surrogate reaches the server and gets its reason.
        body = json.dumps(_fields(fields | changed(options, Options)))
        return (await self._session.send("POST", path, content=body, headers=_JSON)).content

    @asynccontextmanager
    async def _results(
        self, job_id: str, format: str, partial: bool, route: str = "results", **query: object
    ) -> AsyncIterator[httpx.Response]:
        params = _given(format=format, **query)
        async with self._session.stream(f"{_job_path(job_id)}/{route}", params=params) as response:
            state = response.headers.get("Rolecast-Job-Status")
            if not partial and state not in ("done", "failed"):
                advice = _RESUME if state == "cancelled" else _WAIT
                raise Unfinished(f"Job {job_id} is {state}, so some of its results are missing. {advice}")
            yield response


class AsyncClient(Calls):
    """`url` and `api_key` default to ROLECAST_URL and ROLECAST_API_KEY. `timeout` bounds each silence."""

    def __init__(
        self,
        url: str | None = None,
        *,
        api_key: str | None = None,
        retries: int = DEFAULT_RETRIES,
        timeout: float | None = DEFAULT_TIMEOUT_SECONDS,
        transport: httpx.AsyncBaseTransport | None = None,
    ) -> None:
        super().__init__(Session(url, api_key, retries, timeout, transport, blocks=False))

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()


def _read(model: type[Model], body: bytes) -> Model:
    try:
        return model.model_validate_json(body)
    except ValidationError as error:
        message = f"The answer is not a {model.__name__}. Is the URL that of a Rolecast gateway?"
        raise UnexpectedAnswer(message) from error


def _given(**values: object) -> dict[str, Any]:
    return {name: value for name, value in values.items() if value is not None}


def _fields(chosen: Mapping[str, object]) -> dict[str, Any]:
    """The server judges them. Those that an older one does not know are sent only when they are set."""
    unchecked = {} if chosen.get("check", True) else {"check": False}
    return Options().model_dump() | _given(**chosen) | unchecked


def _wanted(filters: Mapping[str, Any]) -> dict[str, Any]:
    return claim_filters(**filters).model_dump(exclude_defaults=True)


def _job_path(job_id: str) -> str:
    return f"/v1/jobs/{_segment(job_id)}"


def _segment(name: str) -> str:
    """Whatever it holds, it stays one part of the URL."""
    return quote(name or " ", safe="").replace(".", "%2E")


def _upload(source: Source, opened: ExitStack) -> tuple[str, IO[bytes]]:
    """A name and a file that can be read again for a retry, as a pipe cannot."""
    if isinstance(source, str | os.PathLike):
        path = Path(source)
        if (folder := path.resolve()).is_dir():
            path = Path(opened.enter_context(tempfile.TemporaryDirectory()), f"{folder.name}.zip")
            with zipfile.ZipFile(path, "w", strict_timestamps=False) as archive:
                for member in folder_members(folder):
                    archive.write(folder / member.name, member.name)
        source = opened.enter_context(path.open("rb"))
    name = Path(str(getattr(source, "name", "upload"))).name
    if source.seekable():
        return name, source
    copy = opened.enter_context(tempfile.TemporaryFile())  # noqa: SIM115
    shutil.copyfileobj(source, copy)
    copy.flush()
    return name, copy
