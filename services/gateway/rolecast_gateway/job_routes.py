"""The routes of corpus jobs."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import Annotated, Any

from anyio import to_thread
from fastapi import APIRouter, Form, Header, Query, Request, Response
from fastapi.responses import StreamingResponse

from rolecast_core.errors import BadInput, TooLarge
from rolecast_core.job import FailureList, JobList, JobStatus
from rolecast_formats.registry import FORMATS, FormatName
from rolecast_gateway.claims.decisions import DECISIONS_FILE
from rolecast_gateway.delivery.errors import NoEnglish, UnknownDestination
from rolecast_gateway.dependencies import SettingsDep
from rolecast_gateway.job_dependencies import CoordinatorDep, JobDep, StoreDep, run_jobs, status_of
from rolecast_gateway.job_submission import Submission, UploadRoute, create_job, what_was_read
from rolecast_gateway.review.corrections import CORRECTIONS_FILE, corrected
from rolecast_jobs.errors import (
    JobNotFound,
    KeyReused,
    NewerFormat,
    StorageFull,
    StoreUnavailable,
    TooManyJobs,
)
from rolecast_service.limits import takes_upload
from rolecast_service.problems import problems

STATUS_HEADER = "Rolecast-Job-Status"

_PIECE_CHARACTERS = 65_536
_READING_ERRORS = problems(JobNotFound, NewerFormat, StoreUnavailable)
_WRITING_ERRORS = problems(JobNotFound, NewerFormat, StoreUnavailable, StorageFull)
_RESULTS: dict[int | str, dict[str, Any]] = {
    200: {
        "description": "Every document that is finished, in input order.",
        "content": {each.media_type.partition(";")[0]: {} for each in FORMATS.values()},
        "headers": {
            STATUS_HEADER: {
                "description": "The job's status as the stream began. `done` and `failed` mean it is whole.",
                "schema": {"type": "string"},
            }
        },
    }
}

Start = Annotated[int, Query(ge=0, le=10**15)]
Limit = Annotated[int, Query(ge=1, le=1000)]

router = APIRouter(prefix="/v1/jobs", tags=["Jobs"], lifespan=run_jobs)


@takes_upload
async def submit_job(
    form: Annotated[Submission, Form(media_type="multipart/form-data")],
    request: Request,
    response: Response,
    store: StoreDep,
    coordinator: CoordinatorDep,
    settings: SettingsDep,
    idempotency_key: Annotated[
        str | None, Header(max_length=255, description="Sent again, it gets the same job, not a second one.")
    ] = None,
) -> JobStatus:
    """The answer comes once the whole file is read and safe on disk."""

    def submit() -> JobStatus:
        request.app.state.delivery.check(filter(None, form.deliver), form.options)
        return status_of(create_job(store, form, idempotency_key or None, settings), request)

    status = await to_thread.run_sync(submit, limiter=request.app.state.intake_threads)
    coordinator.changed.set()
    response.headers["Location"] = f"{router.prefix}/{status.id}"
    return status


router.add_api_route(
    "",
    submit_job,
    methods=["POST"],
    status_code=202,
    summary="Submit a corpus",
    responses=problems(
        BadInput,
        KeyReused,
        UnknownDestination,
        NoEnglish,
        TooLarge,
        TooManyJobs,
        StoreUnavailable,
        StorageFull,
    ),
    route_class_override=UploadRoute,
)


@router.get("", summary="List the jobs, the newest first", responses=problems(StoreUnavailable))
def list_jobs(request: Request, store: StoreDep, offset: Start = 0, limit: Limit = 100) -> JobList:
    jobs, statuses = store.jobs(), []
    for job in jobs[offset : offset + limit]:
        with suppress(JobNotFound):
            statuses.append(status_of(job, request))
    return JobList(jobs=tuple(statuses), total=len(jobs))


@router.get("/{job_id}", summary="A job's progress, rate and time left", responses=_READING_ERRORS)
def job_status(job: JobDep, request: Request) -> JobStatus:
    return status_of(job, request)


@router.get(
    "/{job_id}/results",
    summary="Stream the results, even while the job runs",
    response_class=StreamingResponse,
    responses=_RESULTS | _READING_ERRORS,
)
def job_results(
    job: JobDep,
    format: FormatName = "conllu",
    author_field: Annotated[str | None, Query(description="Replaces the one given at submission.")] = None,
) -> StreamingResponse:
    output, attribution = FORMATS[format], job.request.attribution
    headers = {
        STATUS_HEADER: job.status().status,
        "Content-Disposition": f'attachment; filename="{job.id}{output.suffix}"',
    }
    if author_field:
        attribution = attribution.model_copy(update={"author_field": author_field})
        if first := next((document for _, document in job.results() if not document.error), None):
            attribution.check(first.meta)
    pieces = output.write(corrected(job.folder, job.results()), attribution, what_was_read(job).fields)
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
def retry_job(job: JobDep, request: Request, coordinator: CoordinatorDep) -> JobStatus:
    job.retry()
    status = status_of(job, request)
    coordinator.changed.set()
    return status


@router.post("/{job_id}/cancel", summary="Stop a job and keep what it has", responses=_WRITING_ERRORS)
def cancel_job(job: JobDep, request: Request) -> JobStatus:
    job.cancel()
    return status_of(job, request)


@router.post(
    "/{job_id}/relabel",
    status_code=202,
    summary="Label the same documents with today's models, as a new job",
    responses=_WRITING_ERRORS | problems(TooManyJobs),
)
def relabel_job(
    job: JobDep, request: Request, response: Response, store: StoreDep, coordinator: CoordinatorDep
) -> JobStatus:
    """It has the options and corrections of this one, which stops. Sent again, it gets the same new job."""
    relabelled = store.relabel(job, kept=[CORRECTIONS_FILE, DECISIONS_FILE])
    what_was_read(job).save(relabelled)
    coordinator.changed.set()
    response.headers["Location"] = f"{router.prefix}/{relabelled.id}"
    return status_of(relabelled, request)


@router.delete(
    "/{job_id}",
    status_code=204,
    summary="Erase a job and its data, even while it runs",
    responses=_WRITING_ERRORS,
)
def delete_job(job_id: str, store: StoreDep) -> None:
    store.delete(job_id)


def _gathered(pieces: Iterable[bytes]) -> Iterator[bytes]:
    """Each piece of a stream costs a change of thread, so small ones go together."""
    gathered = b""
    for piece in pieces:
        gathered += piece
        if len(gathered) >= _PIECE_CHARACTERS:
            yield gathered
            gathered = b""
    yield gathered
