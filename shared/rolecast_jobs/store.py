"""The jobs on disk, a folder each. A folder comes and goes by one rename, so none is ever half there."""

import logging
import os
import re
import secrets
import shutil
import threading
import time
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from rolecast_core.document import Record
from rolecast_core.job import JobStatus
from rolecast_jobs.errors import JobNotFound, KeyReused, NewerFormat, StoreUnavailable, TooManyJobs
from rolecast_jobs.intake import write_job
from rolecast_jobs.job import Job, JobRequest
from rolecast_jobs.sqlite_files import copy_database, storage_errors

logger = logging.getLogger(__name__)

_ID = re.compile("[0-9a-f]{24}")


class JobStore:
    def __init__(
        self, data_dir: Path, *, chunk_documents: int | None = None, max_active_jobs: int | None = None
    ) -> None:
        self.folder = data_dir.expanduser().absolute() / "jobs"
        self.review_folder = self.folder.with_name("review")
        """For what belongs to no one job."""
        self._chunk_documents = chunk_documents
        self._max_active_jobs = max_active_jobs
        self._opened = time.time()
        self._jobs: dict[str, Job] = {}
        self._unreadable: set[str] = set()
        self._deleted: set[str] = set()
        self._admitting = threading.Lock()
        with storage_errors():
            self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        # A full disk must not stop the reading of what is there.
        with suppress(OSError):
            self.review_folder.mkdir(mode=0o700, exist_ok=True)

    def create(self, records: Iterable[Record], request: JobRequest, kept: Iterable[Path] = ()) -> Job:
        """Returns once the job is safely on disk. A repeated request gets the job that it made before."""
        if earlier := self._admit(request):
            return earlier
        job_id = secrets.token_hex(12)
        unfinished = self.folder / f"{job_id}.tmp"
        try:
            with storage_errors():
                unfinished.mkdir()
                write_job(unfinished, records, request, self._chunk_documents)
                for file in filter(Path.exists, kept):
                    copy_database(file, unfinished / file.name)
                _flush(unfinished)
                with self._admitting:
                    # Another request may have come in while the file was read.
                    if earlier := self._admit(request):
                        return earlier
                    unfinished.rename(self.folder / job_id)
                _flush(self.folder)
        finally:
            shutil.rmtree(unfinished, ignore_errors=True)
        return self.open(job_id)

    def relabel(self, job: Job, kept: Iterable[str] = ()) -> Job:
        """A new job of the same documents, with copies of the files named. A repeat gives the same one."""
        request = job.request.model_copy(update={"idempotency_key": f"relabel:{job.id}", "fingerprint": None})
        relabelled = self.create(job.inputs(), request, [job.folder / name for name in kept])
        job.cancel()
        return relabelled

    def open(self, job_id: str) -> Job:
        folder = self._folder_of(job_id)
        return self._jobs.get(job_id) or self._jobs.setdefault(job_id, Job(folder, self._chunk_documents))

    def jobs(self) -> list[Job]:
        """The newest first."""
        return [job for job, _ in self.survey()]

    def survey(self) -> list[tuple[Job, JobStatus]]:
        """The newest first. A job that cannot be read is left out, so that it stops no other."""
        found = []
        with storage_errors():
            names = [folder.name for folder in self.folder.iterdir()]
        for name in names:
            try:
                job = self.open(name)
                found.append((job, job.status()))
            except JobNotFound:
                pass
            except (NewerFormat, StoreUnavailable) as error:
                if name not in self._unreadable:
                    self._unreadable.add(name)
                    logger.warning("Job %s cannot be read. %s", name, error)
        return sorted(found, key=lambda pair: pair[1].created, reverse=True)

    def delete(self, job_id: str) -> None:
        """Whatever state the job is in. Repeated, it does nothing."""
        if job_id in self._deleted:
            return
        folder = self._folder_of(job_id)
        with storage_errors(), suppress(FileNotFoundError):
            doomed = folder.rename(folder.with_suffix(".tmp"))
            self._deleted.add(job_id)
            self._jobs.pop(job_id, None)
            shutil.rmtree(doomed)

    def sweep(self) -> None:
        """Removes what a crash left of an upload or of a deletion."""
        for folder in self.folder.glob("*.tmp"):
            with suppress(FileNotFoundError):
                if folder.stat().st_mtime < self._opened - 1:
                    shutil.rmtree(folder, ignore_errors=True)

    def _folder_of(self, job_id: str) -> Path:
        if not _ID.fullmatch(job_id) or not (folder := self.folder / job_id).is_dir():
            raise JobNotFound
        return folder

    def _admit(self, request: JobRequest) -> Job | None:
        """The job that this request made before, if any. Raises if it may not make one."""
        survey = self.survey()
        for job, _ in survey:
            if request.idempotency_key and job.request.idempotency_key == request.idempotency_key:
                if job.request.fingerprint != request.fingerprint:
                    raise KeyReused(
                        f"This Idempotency-Key made job {job.id}, from another file or other options."
                    )
                return job
        active = sum(not status.has_ended for _, status in survey)
        if self._max_active_jobs and active >= self._max_active_jobs:
            raise TooManyJobs(
                f"{active} jobs are queued or running, which is the limit (ROLECAST_MAX_ACTIVE_JOBS)."
            )
        return None


def _flush(folder: Path) -> None:
    """Windows and some network disks cannot sync a folder. The job is stored all the same."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
