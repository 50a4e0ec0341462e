"""Turns an upload into a stored job."""

import hashlib
from contextlib import suppress

from fastapi import UploadFile
from pydantic import BaseModel, ConfigDict, Field

from rolecast_claims.attribution import Attribution
from rolecast_core.document import DEFAULT_LANG, Frozen, Method, Options, Probability, TextLang
from rolecast_core.settings import Settings
from rolecast_formats.alias_file import read_aliases
from rolecast_formats.read_options import DateOrder, InputFormat, ReadOptions
from rolecast_formats.reading import Corpus
from rolecast_gateway.text_input import CHECK, MIN_CONFIDENCE
from rolecast_jobs.job import Job, JobRequest
from rolecast_jobs.store import JobStore
from rolecast_service.context import request_id

_READ_FILE = "read.json"


class WhatWasRead(Frozen):
    """Empty for a job that was stored without it."""

    version: int = 1
    lines: tuple[str, ...] = ()
    fields: tuple[str, ...] | None = None

    def save(self, job: Job) -> None:
        with suppress(OSError):  # The job is whole without it.
            (job.folder / _READ_FILE).write_bytes(self.model_dump_json().encode())


class Submission(BaseModel):
    model_config = ConfigDict(extra="forbid")

    file: list[UploadFile] = Field(
        description="The corpus, in any input format. Several files or a zip make one."
    )
    lang: TextLang = DEFAULT_LANG
    method: Method = "projection"
    check: bool = Field(True, description=CHECK)
    min_confidence: Probability = Field(0.0, description=MIN_CONFIDENCE)
    text_field: str | None = Field(
        None, description="The column of the text. A usual one is found without it."
    )
    id_field: str | None = Field(None, description="The column of the id. A usual one is found without it.")
    date_field: str | None = Field(None, description="The column of the date, if its name is unusual.")
    date_order: DateOrder | None = Field(None, description="For 03/04/2024. Else the other dates tell.")
    encoding: str | None = Field(None, description="The file's encoding, unless it is UTF-8.")
    input_format: InputFormat | None = Field(None, description="For a file whose name does not tell.")
    author_field: str | None = Field(None, description="The column that names the author.")
    aliases: UploadFile | None = Field(None, description="A table of entities and their other spellings.")
    deliver: list[str] = Field([], description="The names of destinations that get the results.")

    @property
    def options(self) -> Options:
        return Options.model_validate(self, from_attributes=True)


def create_job(store: JobStore, form: Submission, key: str | None, settings: Settings) -> Job:
    table, files = form.aliases, [(each.filename or "", each.file) for each in form.file]
    aliases = read_aliases(table.file, table.filename or "", form.encoding or None) if table else {}
    attribution = Attribution(author_field=form.author_field or None, aliases=aliases)
    reading = ReadOptions(**{name: getattr(form, name) or None for name in ReadOptions.model_fields})
    request = JobRequest(
        name=files[0][0] + f" and {len(files) - 1:,} more" * (len(files) > 1),
        options=form.options,
        attribution=attribution,
        deliver=tuple(dict.fromkeys(filter(None, form.deliver))),
        idempotency_key=key,
    )
    fingerprint = _fingerprint(form.file, reading, request) if key else None
    request = request.model_copy(update={"fingerprint": fingerprint, "request_id": request_id()})
    corpus = Corpus(files, reading, settings.max_upload_bytes)
    job = store.create(attribution.checked(corpus), request)
    if corpus.summary:  # A repeated request reads nothing.
        WhatWasRead(lines=tuple(corpus.summary), fields=tuple(corpus.seen.fields)).save(job)
    return job


def what_was_read(job: Job) -> WhatWasRead:
    with suppress(OSError, ValueError):
        return WhatWasRead.model_validate_json((job.folder / _READ_FILE).read_bytes())
    return WhatWasRead()


def _fingerprint(uploads: list[UploadFile], reading: ReadOptions, request: JobRequest) -> str:
    options = reading.model_dump_json(exclude={"author_field"}) + request.model_dump_json(exclude={"name"})
    digest = hashlib.sha256(options.encode())
    for upload in uploads:
        while block := upload.file.read(1 << 20):
            digest.update(block)
        upload.file.seek(0)
    return digest.hexdigest()
