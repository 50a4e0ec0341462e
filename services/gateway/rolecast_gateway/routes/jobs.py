"""The routes of corpus jobs."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import Annotated

from fastapi import APIRouter, Path, Query, Response
from fastapi.responses import StreamingResponse

from rolecast_core.delivery import DELIVERY_STATE_HEADER, AnsweredDocument, AnsweredSentence
from rolecast_core.job import FailureList, JobList, JobStatus
from rolecast_formats.json_lines import json_line
from rolecast_formats.registry import FORMATS, FormatName
from rolecast_gateway.claims.decisions import DECISIONS_FILE
from rolecast_gateway.delivery.courier import delivery_status
from rolecast_gateway.delivery.destinations import NoAnswers, Subscriber
from rolecast_gateway.delivery.sentences import PROBE, answered_documents
from rolecast_gateway.gateway import GatewayDep, JobDep
from rolecast_gateway.review.corrections import CORRECTIONS_FILE, Corrections
from rolecast_gateway.submission import what_was_read
from rolecast_gateway.text_input import EXAMPLE
from rolecast_jobs.errors import JobNotFound, NewerFormat, StorageFull, StoreUnavailable, TooManyJobs
from rolecast_jobs.job import Job
from rolecast_service.problems import problems

STATUS_HEADER = "Rolecast-Job-Status"

_PIECE_BYTES = 65_536
_READING_ERRORS = problems(JobNotFound, NewerFormat, StoreUnavailable)
_WRITING_ERRORS = problems(JobNotFound, NewerFormat, StoreUnavailable, StorageFull)
_RESULTS = {
    "description": "Every document that is finished, in input order.",
    "content": {each.media_type.partition(";")[0]: {} for each in FORMATS.values()},
    "headers": {
        STATUS_HEADER: {
            "description": "The job's status as the stream began. `done` and `failed` mean it is whole.",
            "schema": {"type": "string"},
        }
    },
}
_JSON_LINES = "application/x-ndjson"
_SENTENCE = AnsweredSentence(start=0, end=len(EXAMPLE), text=EXAMPLE, english=PROBE, answer={"stances": []})
_DOCUMENT = AnsweredDocument(id="1", text=EXAMPLE, meta={}, sentences=(_SENTENCE,))
_ANSWERS = {
    "description": "A document a line, in input order. Some answers are still to come "
    f"unless the header {DELIVERY_STATE_HEADER} says `done`.",
    "content": {_JSON_LINES: {"example": _DOCUMENT.model_dump_json()}},
}

Start = Annotated[int, Query(ge=0, le=10**15)]
Limit = Annotated[int, Query(ge=1, le=1000)]

router = APIRouter(prefix="/v1/jobs", tags=["Jobs"])


@router.get("", summary="List the jobs, the newest first", responses=problems(StoreUnavailable))
def list_jobs(gateway: GatewayDep, offset: Start = 0, limit: Limit = 100) -> JobList:
    jobs, statuses = gateway.store.jobs(), []
    for job in jobs[offset : offset + limit]:
        with suppress(JobNotFound):
            statuses.append(gateway.status_of(job))
    return JobList(jobs=tuple(statuses), total=len(jobs))


@router.get("/{job_id}", summary="A job's progress, rate and time left", responses=_READING_ERRORS)
def job_status(job: JobDep, gateway: GatewayDep) -> JobStatus:
    return gateway.status_of(job)


@router.get(
    "/{job_id}/results",
    summary="Stream the results, even while the job runs",
    response_class=StreamingResponse,
    responses={200: _RESULTS, **_READING_ERRORS},
)
def job_results(
    job: JobDep,
    format: FormatName = "conllu",
    author_field: Annotated[str | None, Query(description="Replaces the one given at submission.")] = None,
) -> StreamingResponse:
    output, attribution = FORMATS[format], job.request.attribution
    headers = download_headers(job, output.suffix)
    if author_field:
        attribution = attribution.model_copy(update={"author_field": author_field})
        if first := next((document for _, document in job.results() if not document.error), None):
            attribution.check(first.meta)
    documents = map(Corrections(job.folder).overlay(), (answer for _, answer in job.results()))
    pieces = output.write(documents, attribution, what_was_read(job).fields)
    return StreamingResponse(_gathered(pieces), media_type=output.media_type, headers=headers)


@router.get("/{job_id}/failures", summary="The failed documents and their reasons", responses=_READING_ERRORS)
def job_failures(job: JobDep, start: Start = 0, limit: Limit = 100) -> FailureList:
    return job.failures(start, limit)


@router.post(
    "/{job_id}/retry",
    status_code=202,
    summary="Label the failed documents again, and resume a cancelled job",
    responses=_WRITING_ERRORS,
)
def retry_job(job: JobDep, gateway: GatewayDep) -> JobStatus:
    job.retry()
    status = gateway.status_of(job)
    gateway.coordinator.changed.set()
    return status


@router.post("/{job_id}/cancel", summary="Stop a job and keep what it has", responses=_WRITING_ERRORS)
def cancel_job(job: JobDep, gateway: GatewayDep) -> JobStatus:
    job.cancel()
    return gateway.status_of(job)


@router.post(
    "/{job_id}/relabel",
    status_code=202,
    summary="Label the same documents with today's models, as a new job",
    responses=_WRITING_ERRORS | problems(TooManyJobs),
)
def relabel_job(job: JobDep, response: Response, gateway: GatewayDep) -> JobStatus:
    """It has the options and corrections of this one, which stops. Sent again, it gets the same new job."""
    relabelled = gateway.store.relabel(job, kept=[CORRECTIONS_FILE, DECISIONS_FILE])
    what_was_read(job).save(relabelled)
    gateway.coordinator.changed.set()
    response.headers["Location"] = f"{router.prefix}/{relabelled.id}"
    return gateway.status_of(relabelled)


@router.delete(
    "/{job_id}",
    status_code=204,
    summary="Erase a job and its data, even while it runs",
    responses=_WRITING_ERRORS,
)
def delete_job(job_id: str, gateway: GatewayDep) -> None:
    gateway.store.delete(job_id)


@router.get(
    "/{job_id}/deliveries/{destination}/answers",
    response_class=StreamingResponse,
    responses={200: _ANSWERS, **problems(JobNotFound, NoAnswers, NewerFormat, StoreUnavailable)},
)
def detector_answers(
    job: JobDep, destination: Annotated[str, Path(examples=["detector"])], gateway: GatewayDep
) -> StreamingResponse:
    """The job's documents, each joined to what a `sentences` destination said of its English."""
    known = gateway.delivery.destinations
    detectors = [name for name in job.request.deliver if not isinstance(known.get(name), Subscriber)]
    if destination not in detectors:
        raise NoAnswers(f"This job sends its sentences to: {', '.join(detectors) or 'no destination'}.")
    state = delivery_status(job, job.status(), destination, gateway.delivery).state
    lines = (json_line(each.model_dump(mode="json")) for each in answered_documents(job, destination))
    return StreamingResponse(lines, media_type=_JSON_LINES, headers={DELIVERY_STATE_HEADER: state})


def download_headers(job: Job, ending: str) -> dict[str, str]:
    disposition = f'attachment; filename="{job.id}{ending}"'
    return {STATUS_HEADER: job.status().status, "Content-Disposition": disposition}


def _gathered(pieces: Iterable[bytes]) -> Iterator[bytes]:
    """Each piece of a stream costs a change of thread, so small ones go together."""
    gathered = b""
    for piece in pieces:
        gathered += piece
        if len(gathered) >= _PIECE_BYTES:
            yield gathered
            gathered = b""
    yield gathered
