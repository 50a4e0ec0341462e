"""Browsing a job's results, and the counts behind its charts."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Annotated, Literal, get_args

from fastapi import APIRouter, FastAPI, Query
from pydantic import Field

from rolecast_core.document import Divergence, Frozen
from rolecast_gateway.job_dependencies import JobDep
from rolecast_gateway.page.follower import following
from rolecast_gateway.review.corrections import corrected
from rolecast_gateway.review.facets import Kind
from rolecast_gateway.review.found import Found, found
from rolecast_gateway.review.index import Index, Tally
from rolecast_jobs.errors import JobNotFound
from rolecast_service.problems import problems


@asynccontextmanager
async def _lifespan(app: FastAPI) -> AsyncIterator[None]:
    with following(app.state.jobs):
        yield


router = APIRouter(
    prefix="/v1/jobs/{job_id}", tags=["Browsing"], lifespan=_lifespan, responses=problems(JobNotFound)
)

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
    index = Index(job)
    index.catch_up_if_close()
    page, total = index.find(search.wanted, search.offset, search.limit)
    answers = {position: answer for position in page if (answer := job.result(position))}
    documents = zip(answers, corrected(job.folder, answers.items()), strict=True)
    results = (found(position, page[position], document, search.wanted) for position, document in documents)
    return Results(results=tuple(results), total=total, indexing=index.backlog() > 0)


@router.get("/counts")
def count(job: JobDep, counting: Annotated[Counting, Query()]) -> dict[Kind, tuple[Tally, ...]]:
    """The commonest rolesets, lemmas, actors, targets, fillers of ARG0 and ARG1, divergences and failures.

    Each kind is counted in the documents that pass the filters of the other kinds.
    """
    index = Index(job)
    index.catch_up_if_close()
    return {kind: index.commonest(kind, counting.limit, counting.wanted) for kind in get_args(Kind)}
