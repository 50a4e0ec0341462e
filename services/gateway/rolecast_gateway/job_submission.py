"""Turns an upload into a stored job."""

import hashlib
from collections.abc import Callable, Coroutine
from typing import Any

from fastapi import Request, Response, UploadFile
from fastapi.routing import APIRoute
from pydantic import BaseModel, ConfigDict, Field

from rolecast_claims.attribution import Attribution
from rolecast_core.document import DEFAULT_LANG, Method, Options, Probability, TextLang
from rolecast_core.errors import TooLarge
from rolecast_core.settings import Settings
from rolecast_formats.alias_file import read_aliases
from rolecast_formats.read_options import InputFormat, ReadOptions
from rolecast_formats.reading import read_records
from rolecast_gateway.text_input import CHECK, MIN_CONFIDENCE
from rolecast_jobs.errors import StorageFull
from rolecast_jobs.job import Job, JobRequest
from rolecast_jobs.store import JobStore
from rolecast_service.errors import UnsupportedMediaType
from rolecast_service.limits import media_type
from rolecast_service.logs import request_id


class Submission(BaseModel):
    model_config = ConfigDict(extra="forbid")

    file: UploadFile = Field(
        description="CSV, TSV, xlsx, JSON Lines, JSON, text, parallel text or CoNLL-U, also gzipped."
    )
    lang: TextLang = DEFAULT_LANG
    method: Method = "projection"
    check: bool = Field(default=True, description=CHECK)
    min_confidence: Probability = Field(default=0.0, description=MIN_CONFIDENCE)
    text_field: str | None = Field(
        default=None, description="The column of the text. A usual one is found without it."
    )
    id_field: str | None = Field(
        default=None, description="The column of the id. A usual one is found without it."
    )
    encoding: str | None = Field(default=None, description="The file's encoding, unless it is UTF-8.")
    input_format: InputFormat | None = Field(default=None, description="For a file whose name does not tell.")
    author_field: str | None = Field(default=None, description="The column that names the author.")
    aliases: UploadFile | None = Field(
        default=None, description="A table of entities and their other spellings."
    )
    deliver: list[str] = Field(default=[], description="The names of destinations that get the results.")

    @property
    def options(self) -> Options:
        return Options(
            lang=self.lang, method=self.method, check=self.check, min_confidence=self.min_confidence
        )


class UploadRoute(APIRoute):
    """Reads the form before FastAPI does, which would allow a gigabyte of fields and hide a full disk."""

    def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        handle = super().get_route_handler()

        async def handle_upload(request: Request) -> Response:
            if media_type(request.headers) != "multipart/form-data":
                raise UnsupportedMediaType("Send the corpus as multipart/form-data, in a part named `file`.")
            try:
                await request.form(max_files=2, max_fields=64, max_part_size=16_384)
            except OSError as error:
                raise StorageFull("uploads while they are read (TMPDIR)") from error
            return await handle(request)

        return handle_upload


def create_job(store: JobStore, form: Submission, key: str | None, settings: Settings) -> Job:
    attribution = Attribution(author_field=form.author_field or None, aliases=_aliases(form, settings))
    reading = ReadOptions(
        text_field=form.text_field or None,
        id_field=form.id_field or None,
        encoding=form.encoding or None,
        input_format=form.input_format,
    )
    request = JobRequest(
        name=form.file.filename or "",
        options=form.options,
        attribution=attribution,
        deliver=tuple(dict.fromkeys(filter(None, form.deliver))),
        idempotency_key=key,
    )
    fingerprint = _fingerprint(form.file, reading, request) if key else None
    request = request.model_copy(update={"fingerprint": fingerprint, "request_id": request_id()})
    records = read_records(form.file.file, reading, name=request.name, max_bytes=settings.max_upload_bytes)
    return store.create(attribution.checked(records), request)


def _aliases(form: Submission, settings: Settings) -> dict[str, tuple[str, ...]]:
    if not form.aliases:
        return {}
    if (form.aliases.size or 0) > settings.max_request_bytes:
        raise TooLarge(
            f"The alias table is over the limit of {settings.max_request_bytes:,} bytes "
            "(ROLECAST_MAX_REQUEST_BYTES)."
        )
    return read_aliases(form.aliases.file, form.aliases.filename or "", form.encoding or None)


def _fingerprint(upload: UploadFile, reading: ReadOptions, request: JobRequest) -> str:
    digest = hashlib.sha256((reading.model_dump_json() + request.model_dump_json(exclude={"name"})).encode())
    while block := upload.file.read(1 << 20):
        digest.update(block)
    upload.file.seek(0)
    return digest.hexdigest()
