"""The routes that take a file."""

from collections.abc import Callable, Coroutine
from typing import Annotated, Any

from anyio import to_thread
from fastapi import APIRouter, Form, Header, Request, Response, UploadFile
from fastapi.routing import APIRoute

from rolecast_core.errors import BadInput, TooLarge
from rolecast_core.job import JobStatus
from rolecast_formats.errors import EmptyFile, UnreadableFile, WrongEncoding
from rolecast_formats.preview import Columns, list_columns
from rolecast_formats.read_options import InputFormat, ReadOptions
from rolecast_gateway.delivery.destinations import NoEnglish, UnknownDestination
from rolecast_gateway.gateway import GatewayDep
from rolecast_gateway.submission import Submission, create_job
from rolecast_jobs.errors import KeyReused, StorageFull, StoreUnavailable, TooManyJobs
from rolecast_service.errors import UnsupportedMediaType
from rolecast_service.limits import media_type, takes_upload
from rolecast_service.problems import problems

_MOST_FILES = 200
_SUBMITTING_ERRORS = problems(
    BadInput, KeyReused, UnknownDestination, NoEnglish, TooLarge, TooManyJobs, StoreUnavailable, StorageFull
)


class UploadRoute(APIRoute):
    """Reads the form before FastAPI does, which would allow a gigabyte of fields and hide a full disk."""

    def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        handle = super().get_route_handler()

        async def handle_upload(request: Request) -> Response:
            if media_type(request.headers) != "multipart/form-data":
                raise UnsupportedMediaType("Send the corpus as multipart/form-data, in a part named `file`.")
            try:
                await request.form(max_files=_MOST_FILES, max_fields=64, max_part_size=16_384)
            except OSError as error:
                raise StorageFull("uploads while they are read (TMPDIR)") from error
            return await handle(request)

        return handle_upload


router = APIRouter(prefix="/v1", route_class=UploadRoute)


@router.post("/jobs", tags=["Jobs"], status_code=202, summary="Submit a corpus", responses=_SUBMITTING_ERRORS)
@takes_upload
async def submit_job(
    form: Annotated[Submission, Form(media_type="multipart/form-data")],
    response: Response,
    gateway: GatewayDep,
    idempotency_key: Annotated[
        str | None, Header(max_length=255, description="Sent again, it gets the same job, not a second one.")
    ] = None,
) -> JobStatus:
    """The answer comes once the whole file is read and safe on disk."""

    def submit() -> JobStatus:
        gateway.delivery.check(filter(None, form.deliver), form.options)
        return gateway.status_of(create_job(gateway.store, form, idempotency_key or None, gateway.settings))

    status = await to_thread.run_sync(submit, limiter=gateway.intake_threads)
    gateway.coordinator.changed.set()
    response.headers["Location"] = f"/v1/jobs/{status.id}"
    return status


@router.post("/columns", tags=["Look-ups"], responses=problems(UnreadableFile, WrongEncoding, EmptyFile))
@takes_upload
def find_columns(
    file: UploadFile,
    gateway: GatewayDep,
    encoding: Annotated[str | None, Form()] = None,
    input_format: Annotated[InputFormat | None, Form()] = None,
) -> Columns:
    """A file's columns, and those that a job would choose. Its start is enough, unless a zip or Parquet."""
    options, name = ReadOptions(encoding=encoding, input_format=input_format), file.filename or ""
    return list_columns(file.file, options, name=name, max_bytes=gateway.settings.max_upload_bytes)
