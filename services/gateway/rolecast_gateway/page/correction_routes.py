"""Reviewing one text with a person's edits, and saving, undoing and exporting corrections."""

import json
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass
from typing import Annotated

from fastapi import APIRouter, Depends, FastAPI, Request, Response
from pydantic import ConfigDict, Field

from rolecast_core.document import Document, Frozen
from rolecast_gateway.dependencies import LABELLING_ERRORS, PipelineDep
from rolecast_gateway.job_dependencies import JobDep, StoreDep
from rolecast_gateway.review.corrections import Correction, Corrections, Edit, subject_of
from rolecast_gateway.review.drawing import ByPosition
from rolecast_gateway.review.errors import InvalidEdit, NothingThere, StaleVersion
from rolecast_gateway.review.export import corrected_sentences, every_correction
from rolecast_gateway.review.held_out import held_out
from rolecast_gateway.review.reviewer import Review, Reviewer
from rolecast_gateway.text_input import TextInput, raise_failure
from rolecast_jobs.errors import JobNotFound
from rolecast_service.problems import problems


@asynccontextmanager
async def _lifespan(app: FastAPI) -> AsyncIterator[None]:
    app.state.reviewer = Reviewer(app.state.pipeline)
    yield


router = APIRouter(prefix="/v1", tags=["Corrections"], lifespan=_lifespan)

_ERRORS = (*LABELLING_ERRORS, InvalidEdit, JobNotFound, NothingThere)
_TYPED_LISTED = 50


class JobDocument(Frozen):
    job: str = Field(max_length=100)
    position: int = Field(strict=True, ge=0, lt=2**53, description="In the job's input, from 0.")


class ReviewRequest(Frozen):
    model_config = ConfigDict(
        extra="forbid",
        json_schema_extra={
            "examples": [
                {
                    "subject": {"text": "Nous soutenons votre projet."},
                    "edits": {"0": {"english": "We back your plan."}},
                }
            ]
        },
    )

    subject: TextInput | JobDocument
    edits: ByPosition[Edit] | None = Field(
        None, description="By sentence, from 0. Left out, the saved ones are used."
    )
    version: int | None = Field(
        None,
        strict=True,
        description="The `version` of the review that a save or an undo is based on. "
        "Left out, it acts on whatever was saved last.",
    )


class _JsonLines(Response):
    media_type = "application/x-ndjson"


@dataclass(frozen=True)
class _Desk:
    """One text, with the model's answer and the place where its corrections are kept."""

    reviewer: Reviewer
    corrections: Corrections
    key: str
    answer: Document

    def review(self, edits: dict[int, Edit] | None = None) -> tuple[Review, Correction]:
        saved = self.corrections.latest(self.key)
        model = saved.correction.under(self.answer) if saved.correction else self.answer
        return self.reviewer.review(model, saved.edits if edits is None else edits, saved)


def _key(subject: TextInput) -> str:
    """Options beyond the method follow only when they are set, so that no stored key changes."""
    further = subject.options.model_dump(exclude={"lang", "method"})
    return json.dumps(
        [subject.text, subject.english, subject.lang, subject.method, *([further] if further else [])]
    )


def _subject(key: str) -> TextInput:
    text, english, lang, method, *further = json.loads(key)
    return TextInput(text=text, english=english, lang=lang, method=method, **dict(*further))


def _desk(body: ReviewRequest, request: Request, store: StoreDep, _: PipelineDep) -> _Desk:
    reviewer, subject = request.app.state.reviewer, body.subject
    if isinstance(subject, JobDocument):
        job = store.open(subject.job)
        answer = job.result(subject.position)
        if answer is None:
            raise NothingThere(f"This job has no result at position {subject.position}.")
        return _Desk(reviewer, Corrections(job.folder), subject_of(answer), answer)
    corrections = Corrections(store.review_folder)
    key = _key(subject)
    saved = corrections.latest(key).correction
    answer = saved.model if saved else reviewer.explain(subject.record, subject.options).document
    raise_failure(answer)
    return _Desk(reviewer, corrections, key, answer)


_DeskDep = Annotated[_Desk, Depends(_desk, scope="function")]


@router.post("/review", responses=problems(*_ERRORS))
def review(body: ReviewRequest, desk: _DeskDep) -> Review:
    """Explain a typed text or a job's document with these edits. Nothing is stored."""
    return desk.review(body.edits)[0]


@router.post("/corrections", responses=problems(*_ERRORS, StaleVersion))
def save_correction(body: ReviewRequest, desk: _DeskDep) -> Review:
    """Store these edits and their result beside the model's answer, for every copy of the text in its job."""
    desk.corrections.save(desk.key, desk.review(body.edits)[1], body.version)
    return desk.review()[0]


@router.post("/corrections/undo", responses=problems(*_ERRORS, StaleVersion))
def undo_correction(body: ReviewRequest, desk: _DeskDep) -> Review:
    """Go back to the correction before the last one, or to the model's answer."""
    desk.corrections.undo(desk.key, body.version)
    return desk.review()[0]


@router.get("/corrections/typed")
def list_typed_corrections(store: StoreDep) -> list[TextInput]:
    """The typed texts that were corrected last."""
    return [_subject(key) for key in Corrections(store.review_folder).subjects()[:_TYPED_LISTED]]


@router.get("/corrections", response_class=_JsonLines)
def export_corrections(store: StoreDep) -> _JsonLines:
    """Every corrected sentence that was never in a sample, for `rolecast train --french`."""
    return _export(every_correction(store), held_out(store))


@router.get("/jobs/{job_id}/corrections", response_class=_JsonLines, responses=problems(JobNotFound))
def export_job_corrections(job: JobDep, store: StoreDep) -> _JsonLines:
    """The same, for one job."""
    return _export([Corrections(job.folder)], held_out(store))


def _export(stores: Sequence[Corrections], sampled: set[str]) -> _JsonLines:
    disposition = 'attachment; filename="corrections.jsonl"'
    lines = "".join(each.model_dump_json() + "\n" for each in corrected_sentences(stores, sampled))
    return _JsonLines(lines, headers={"Content-Disposition": disposition})
