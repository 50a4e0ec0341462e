"""Browsing a job's results, and the counts behind its charts."""

from typing import Annotated, Literal, get_args

from fastapi import APIRouter, Query
from pydantic import Field

from rolecast_core.document import Divergence, Frozen
from rolecast_gateway.gateway import JobDep
from rolecast_gateway.review.corrections import Corrections
from rolecast_gateway.review.facets import Kind
from rolecast_gateway.review.found import Found, found
from rolecast_gateway.review.index import Tally, browsed_index
from rolecast_jobs.errors import JobNotFound
from rolecast_service.problems import problems

router = APIRouter(prefix="/v1/jobs/{job_id}", tags=["Browsing"], responses=problems(JobNotFound))

_Value = Annotated[str | None, Field(max_length=500)]


class Filters(Frozen):
    """A document must have every value that is given, in any letter case."""

    roleset: _Value = None
    lemma: _Value = None
    divergence: Divergence | None = None
    failure: _Value = Field(None, description="An error's code.")
    actor: _Value = Field(None, description="As the charts name it.")
    target: _Value = None
    ARG0: _Value = None
    ARG1: _Value = None
    state: Literal["failed", "corrected"] | None = None

    @property
    def wanted(self) -> dict[Kind, str]:
        return {kind: value for kind in get_args(Kind) if (value := getattr(self, kind))}


class Counting(Filters):
    limit: int = Field(12, ge=1, le=1000)


class Search(Filters):
    offset: int = Field(0, ge=0, lt=2**53)
    limit: int = Field(20, ge=1, le=100)


class Results(Frozen):
    results: tuple[Found, ...]
    total: int
    indexing: bool
    """Whether some finished documents are not yet counted."""


@router.get("/documents")
def browse(job: JobDep, search: Annotated[Search, Query()]) -> Results:
    """A page of results, least confident first, with corrections laid over them."""
    index = browsed_index(job)
    page, total = index.find(search.wanted, search.offset, search.limit)
    corrected = Corrections(job.folder).overlay()
    results = (
        found(position, confidence, corrected(answer), search.wanted, job.request.attribution)
        for position, confidence in page.items()
        if (answer := job.result(position))
    )
    return Results(results=tuple(results), total=total, indexing=index.backlog() > 0)


@router.get("/counts")
def count(job: JobDep, counting: Annotated[Counting, Query()]) -> dict[Kind, tuple[Tally, ...]]:
    """The commonest rolesets, lemmas, actors, targets, fillers of ARG0 and ARG1, divergences and failures.

    Each kind is counted in the documents that pass the filters of the other kinds.
    """
    index = browsed_index(job)
    return {kind: index.commonest(kind, counting.limit, counting.wanted) for kind in get_args(Kind)}
