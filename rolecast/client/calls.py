"""Every call of the API, written once. The blocking client runs these same coroutines."""

import json
import math
import os
import shutil
import tempfile
import time
import uuid
import zipfile
from collections.abc import AsyncGenerator, AsyncIterator, Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack, asynccontextmanager, contextmanager
from pathlib import Path
from typing import IO, Any, Self
from urllib.parse import quote

import httpx

from rolecast.client.connection import AsyncConnection
from rolecast.client.errors import Unfinished
from rolecast.client.reading import lines, read_model
from rolecast.client.session import (
    DEFAULT_RETRIES,
    DEFAULT_TIMEOUT_SECONDS,
    PASSING_ERRORS,
    Session,
    given,
    http_options,
)
from rolecast.files import finished_file
from rolecast_claims.findings import ClaimRow, claim_filters
from rolecast_claims.record import Proposition
from rolecast_core.delivery import DELIVERY_STATE_HEADER, AnsweredDocument
from rolecast_core.document import DEFAULT_LANG, Document, Method, TextLang
from rolecast_core.job import FailedDocument, FailureList, JobList, JobStatus
from rolecast_explanation.account import Account
from rolecast_formats.archives import folder_members
from rolecast_formats.registry import format_for

Source = str | os.PathLike[str] | IO[bytes]

_FIRST_POLL_SECONDS = 0.1
_LONGEST_POLL_SECONDS = 1
_PARTIAL = "or take what is finished (--partial, partial=True)."
_ADVICE = f"Wait for it (--wait), {_PARTIAL}"


class Calls:
    def __init__(self, session: Session) -> None:
        self._session = session

    async def label(
        self,
        text: str,
        *,
        english: str | None = None,
        lang: TextLang = DEFAULT_LANG,
        method: Method = "projection",
        check: bool = True,
        min_confidence: float = 0.0,
    ) -> Document:
        """Label one text."""
        body = given(text=text, english=english) | _options(lang, method, check, min_confidence)
        return read_model(Document, await self._post("/v1/label", body, format="full"))

    async def label_as(
        self,
        text: str,
        format: str,
        *,
        english: str | None = None,
        lang: TextLang = DEFAULT_LANG,
        method: Method = "projection",
        check: bool = True,
        min_confidence: float = 0.0,
        author: str | None = None,
        aliases: Mapping[str, Sequence[str]] | None = None,
    ) -> str:
        """Label one text, and return it in an output format. `author` and `aliases` serve propositions."""
        body = given(text=text, english=english, aliases=aliases)
        body |= _options(lang, method, check, min_confidence)
        body["meta"] = given(author=author)
        return (await self._post("/v1/label", body, format=format)).decode()

    async def explain(
        self,
        text: str,
        *,
        english: str | None = None,
        lang: TextLang = DEFAULT_LANG,
        method: Method = "projection",
        check: bool = True,
        min_confidence: float = 0.0,
    ) -> Account:
        """Label one text, with the trace of every decision and a reason for every word."""
        body = given(text=text, english=english) | _options(lang, method, check, min_confidence)
        return read_model(Account, await self._post("/v1/explain", body))

    async def submit(
        self,
        file: Source | list[Source],
        *,
        lang: TextLang = DEFAULT_LANG,
        method: Method = "projection",
        check: bool = True,
        min_confidence: float = 0.0,
        text_field: str | None = None,
        id_field: str | None = None,
        date_field: str | None = None,
        date_order: str | None = None,
        encoding: str | None = None,
        input_format: str | None = None,
        author_field: str | None = None,
        aliases: Source | None = None,
        deliver: str | Sequence[str] = (),
        idempotency_key: str | None = None,
    ) -> JobStatus:
        """Upload a file, a folder or several. Retries share one idempotency key, so they make one job."""
        fields = _options(lang, method, check, min_confidence) | given(
            text_field=text_field,
            id_field=id_field,
            date_field=date_field,
            date_order=date_order,
            encoding=encoding,
            input_format=input_format,
            author_field=author_field,
            deliver=deliver if isinstance(deliver, str) else list(deliver),
        )
        headers = {"Idempotency-Key": (idempotency_key or uuid.uuid4().hex).encode()}
        with ExitStack() as opened:
            sources = [("file", each) for each in (file if isinstance(file, list) else [file])]
            sources += given(aliases=aliases).items()
            files = [(name, opened.enter_context(_upload(source))) for name, source in sources]
            return await self._status("POST", "/v1/jobs", data=fields, files=files, headers=headers)

    async def job(self, job_id: str) -> JobStatus:
        """A job's status, with its progress and deliveries."""
        return await self._status("GET", _job_path(job_id))

    async def jobs(self) -> AsyncGenerator[JobStatus, None]:
        """Every job, the newest first."""
        seen: set[str] = set()
        offset = 0
        while True:
            page = read_model(
                JobList, await self._session.fetch("GET", "/v1/jobs", params={"offset": offset})
            )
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
            await self._session.connection.pause(min(interval, left))
            interval = min(interval * 2, _LONGEST_POLL_SECONDS)
            try:
                job = await Calls(Session(self._session.connection, retries=0)).job(job_id)
            except PASSING_ERRORS as error:
                interval = max(interval, getattr(error, "retry_after", None) or 0)
                job = job.model_copy(update={"waiting_for": str(error), "rate": None, "seconds_left": None})

    async def results(self, job_id: str, *, partial: bool = False) -> AsyncGenerator[Document, None]:
        """Stream the documents in input order. A job that is running or cancelled needs `partial`."""
        async with self._results(job_id, "full", partial) as pieces:
            async for line in lines(pieces):
                yield read_model(Document, line)

    async def propositions(
        self, job_id: str, *, author_field: str | None = None, partial: bool = False
    ) -> AsyncGenerator[Proposition, None]:
        """Stream one record per frame. A document that failed has none: see `failures`."""
        async with self._results(job_id, "propositions", partial, author_field) as pieces:
            async for line in lines(pieces):
                if "error" not in json.loads(line):
                    yield read_model(Proposition, line)

    async def export(
        self, job_id: str, format: str = "conllu", *, author_field: str | None = None, partial: bool = False
    ) -> AsyncGenerator[bytes, None]:
        """Stream the results in any output format. A stream that is cut short raises Unreachable."""
        async with self._results(job_id, format, partial, author_field) as pieces:
            async for piece in pieces:
                yield piece

    async def download(
        self, job_id: str, path: str | os.PathLike[str], format: str | None = None, *, partial: bool = False
    ) -> None:
        """Save the results. The file appears only when it is whole. With no format, the suffix chooses."""
        async with self._results(job_id, format or format_for(None, Path(path)).name, partial) as pieces:
            with finished_file(Path(path)) as file:
                async for piece in pieces:
                    file.write(piece)

    async def claims(
        self, /, job_id: str, *, partial: bool = False, **filters: Any
    ) -> AsyncGenerator[ClaimRow, None]:
        """Stream the table of claims, the commonest first. `filters` are those of `rolecast claims`."""
        async for line in lines(self.export_claims(job_id, "jsonl", partial=partial, **filters)):
            yield read_model(ClaimRow, line)

    async def export_claims(
        self, /, job_id: str, format: str = "csv", *, partial: bool = False, **filters: Any
    ) -> AsyncGenerator[bytes, None]:
        """Stream the claims as csv, jsonl, gexf, html or aliases."""
        wanted = claim_filters(**filters).model_dump(exclude_defaults=True)
        async with self._results(job_id, format, partial, route="claims", filters=wanted) as pieces:
            async for piece in pieces:
                yield piece

    async def answers(
        self, job_id: str, destination: str, *, partial: bool = False
    ) -> AsyncGenerator[AnsweredDocument, None]:
        """Stream the documents, each joined to what a `sentences` destination said of it."""
        path = f"{_job_path(job_id)}/deliveries/{_segment(destination)}/answers"
        async with self._session.stream(path) as response:
            if not partial and response.headers.get(DELIVERY_STATE_HEADER) != "done":
                raise Unfinished(f"{destination} has not answered all of job {job_id} yet. {_ADVICE}")
            async for line in lines(self._session.connection.pieces(response)):
                yield read_model(AnsweredDocument, line)

    async def failures(self, job_id: str) -> AsyncGenerator[FailedDocument, None]:
        """The documents that could not be labelled, each with its reason."""
        start: int | None = 0
        while start is not None:
            body = await self._session.fetch("GET", f"{_job_path(job_id)}/failures", params={"start": start})
            page = read_model(FailureList, body)
            for failure in page.failures:
                yield failure
            start = page.next

    async def retry(self, job_id: str) -> JobStatus:
        """Label the failed documents again, and the rest of a cancelled job."""
        return await self._status("POST", f"{_job_path(job_id)}/retry")

    async def relabel(self, job_id: str) -> JobStatus:
        """Label the same documents with today's models. Gives a new job, which has this one's corrections."""
        return await self._status("POST", f"{_job_path(job_id)}/relabel")

    async def cancel(self, job_id: str) -> JobStatus:
        """Stop a job. What it has finished is kept."""
        return await self._status("POST", f"{_job_path(job_id)}/cancel")

    async def delete(self, job_id: str) -> None:
        """Stop a job, and remove it with its data."""
        await self._session.fetch("DELETE", _job_path(job_id))

    async def close(self) -> None:
        await self._session.connection.close()

    async def _post(self, path: str, body: Mapping[str, Any], **params: str) -> bytes:
        # Escaped, so that a lone surrogate reaches the server and gets its reason.
        content, headers = json.dumps(body), {"Content-Type": "application/json"}
        return await self._session.fetch("POST", path, content=content, headers=headers, params=params)

    async def _status(self, method: str, path: str, **parts: Any) -> JobStatus:
        return read_model(JobStatus, await self._session.fetch(method, path, **parts))

    @asynccontextmanager
    async def _results(
        self,
        job_id: str,
        format: str,
        partial: bool,
        author_field: str | None = None,
        route: str = "results",
        filters: Mapping[str, Any] | None = None,
    ) -> AsyncIterator[AsyncIterator[bytes]]:
        params = given(format=format, author_field=author_field, **filters or {})
        async with self._session.stream(f"{_job_path(job_id)}/{route}", params=params) as response:
            state = response.headers.get("Rolecast-Job-Status")
            if not partial and state not in ("done", "failed"):
                advice = (
                    f"See why (rolecast jobs status), resume it (rolecast jobs retry), {_PARTIAL}"
                    if state == "cancelled"
                    else _ADVICE
                )
                raise Unfinished(f"Job {job_id} is {state}, so some of its results are missing. {advice}")
            yield self._session.connection.pieces(response)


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
        http = httpx.AsyncClient(**http_options(url, api_key, timeout, transport, httpx.AsyncHTTPTransport))
        super().__init__(Session(AsyncConnection(http), retries))

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()


def _options(lang: TextLang, method: Method, check: bool, min_confidence: float) -> dict[str, Any]:
    """The server judges them. Those that an older one does not know are sent only when they are set."""
    return given(
        lang=lang, method=method, check=None if check else False, min_confidence=min_confidence or None
    )


def _job_path(job_id: str) -> str:
    return f"/v1/jobs/{_segment(job_id)}"


def _segment(name: str) -> str:
    """Whatever it holds, it stays one step of the path."""
    return quote(name or " ", safe="").replace(".", "%2E")


@contextmanager
def _upload(source: Source) -> Iterator[tuple[str, IO[bytes]]]:
    """A name and a file that can be read again for a retry, as a pipe cannot."""
    with ExitStack() as opened:
        if isinstance(source, str | os.PathLike) and (folder := Path(source).resolve()).is_dir():
            packed = Path(opened.enter_context(tempfile.TemporaryDirectory()), f"{folder.name}.zip")
            with zipfile.ZipFile(source := packed, "w", strict_timestamps=False) as archive:
                for member in folder_members(folder):
                    archive.write(folder / member.name, member.name)
        file = (
            opened.enter_context(Path(source).open("rb")) if isinstance(source, str | os.PathLike) else source
        )
        name = Path(str(getattr(file, "name", "upload"))).name
        if not file.seekable():
            copy = opened.enter_context(tempfile.TemporaryFile())
            shutil.copyfileobj(file, copy)
            copy.flush()
            file = copy
        yield name, file
