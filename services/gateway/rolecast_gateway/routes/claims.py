"""Who says what about whom in a job: the table, the sentences behind it, and people's decisions."""

from collections.abc import Iterator
from tempfile import TemporaryFile
from typing import IO, Annotated, Any

from fastapi import APIRouter, Depends, Query
from fastapi.responses import StreamingResponse
from pydantic import Field

from rolecast_claims.corpus import UnknownColumn
from rolecast_claims.findings import Actor, Amendment, ClaimFilters, ClaimsFormat, Evidence, Overview
from rolecast_claims.statements import rows_of
from rolecast_core.errors import TooLarge
from rolecast_gateway.claims.counting import claims_of, uncounted
from rolecast_gateway.claims.decisions import Decisions, Merge
from rolecast_gateway.claims.export import export
from rolecast_gateway.gateway import JobDep
from rolecast_gateway.review.corrections import Corrections, subject_of
from rolecast_gateway.review.errors import NothingThere
from rolecast_gateway.routes.jobs import download_headers
from rolecast_jobs.errors import JobNotFound, NewerFormat, StorageFull, StoreUnavailable
from rolecast_jobs.sqlite_files import storage_errors
from rolecast_service.problems import problems

_MEDIA_TYPES: dict[ClaimsFormat, str] = {
    "csv": "text/csv",
    "jsonl": "application/x-ndjson",
    "gexf": "application/gexf+xml",
    "html": "text/html",
    "aliases": "text/csv",
}
_CONTENT: dict[str, Any] = {media_type: {} for media_type in _MEDIA_TYPES.values()}
_ERRORS = (JobNotFound, NothingThere, UnknownColumn, TooLarge, NewerFormat, StoreUnavailable, StorageFull)

router = APIRouter(prefix="/v1/jobs/{job_id}/claims", tags=["Claims"], responses=problems(*_ERRORS))


class ClaimsExport(ClaimFilters):
    format: ClaimsFormat = "csv"


class ClaimsPage(ClaimFilters):
    offset: int = Field(0, ge=0, lt=2**53)
    limit: int = Field(25, ge=1, le=1000)


def _spool() -> Iterator[IO[bytes]]:
    """A download goes through a file, so that a slow one keeps nobody else waiting."""
    with storage_errors(), TemporaryFile() as file:
        yield file


@router.get("", response_class=StreamingResponse, responses={200: {"content": _CONTENT}})
def job_claims(
    job: JobDep, wanted: Annotated[ClaimsExport, Query()], file: Annotated[IO[bytes], Depends(_spool)]
) -> StreamingResponse:
    """The claims of every finished document, counted, with people's corrections and merges."""
    ending = "-aliases.csv" if wanted.format == "aliases" else f"-claims.{wanted.format}"
    headers, filters = download_headers(job, ending), ClaimFilters.model_validate(wanted.model_dump())
    with claims_of(job, whole=True) as corpus:
        file.writelines(export(corpus, filters, wanted.format, job.request.name or job.id))
        file.seek(0)
    pieces = iter(lambda: file.read(1 << 18), b"")
    return StreamingResponse(pieces, media_type=_MEDIA_TYPES[wanted.format], headers=headers)


@router.get("/overview")
def claims_overview(job: JobDep, page: Annotated[ClaimsPage, Query()]) -> Overview:
    """A page of the table, the strongest ties of the network, and the timeline."""
    with claims_of(job) as corpus:
        return corpus.overview(page, page.offset, page.limit).model_copy(update={"uncounted": uncounted(job)})


@router.get("/sentences")
def claim_sentences(job: JobDep, page: Annotated[ClaimsPage, Query()]) -> list[Evidence]:
    """The claims behind a count, in input order, each with its words."""
    with claims_of(job) as corpus:
        return corpus.evidence(page, page.offset, page.limit)


@router.get("/actors")
def claim_actors(
    job: JobDep,
    search: Annotated[str, Query(max_length=500)] = "",
    limit: Annotated[int, Query(ge=1, le=1000)] = 25,
) -> list[Actor]:
    """The most often named, each with the spellings that were merged into it and why."""
    with claims_of(job) as corpus:
        return list(corpus.actors(search, limit))


@router.post("/merges", status_code=204)
def merge_actors(job: JobDep, merge: Merge) -> None:
    """Merges a name into an actor, splits it off, or undoes either."""
    Decisions(job.folder).merge(merge)


@router.post("/amendments", status_code=204)
def amend_claim(job: JobDep, amendment: Amendment) -> None:
    """Corrects a claim's holder, actor or target."""
    answer = job.result(amendment.position)
    if answer is None:
        raise NothingThere(f"The job has no result at position {amendment.position}.")
    claims = rows_of(Corrections(job.folder).applied(answer), job.request.attribution)["statements"]
    if (amendment.start, amendment.found) not in {(each["start"], each[amendment.part]) for each in claims}:
        raise NothingThere(
            f"No claim there has the {amendment.part} {amendment.found!r}. "
            "Take `position`, `start` and `found` from /claims/sentences."
        )
    Decisions(job.folder).amend(subject_of(answer), amendment)
