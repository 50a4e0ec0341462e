"""Reviewing one text with a person's edits, and saving, undoing and exporting corrections."""

import json
from typing import Annotated

from fastapi import APIRouter, Depends, Response
from pydantic import ConfigDict, Field, JsonValue

from rolecast_core.document import Frozen
from rolecast_core.offsets import OffsetDocument
from rolecast_gateway.gateway import LABELLING_ERRORS, GatewayDep, JobDep, PipelineDep
from rolecast_gateway.review.corrections import Correction, Corrections, Edit, subject_of
from rolecast_gateway.review.drawing import ByPosition
from rolecast_gateway.review.errors import InvalidEdit, NothingThere, StaleVersion
from rolecast_gateway.review.export import corrected_sentences
from rolecast_gateway.review.reviewer import Review
from rolecast_gateway.text_input import EXAMPLE, TextInput, raise_failure
from rolecast_jobs.errors import JobNotFound
from rolecast_service.problems import problems

router = APIRouter(prefix="/v1", tags=["Corrections"])

_ERRORS = (*LABELLING_ERRORS, InvalidEdit, JobNotFound, NothingThere)
_TYPED_LISTED = 50
_REQUEST: JsonValue = {"subject": {"text": EXAMPLE}, "edits": {"0": {"english": "We back your plan."}}}


class JobDocument(Frozen):
    job: str = Field(max_length=100)
    position: int = Field(strict=True, ge=0, lt=2**53, description="In the job's input, from 0.")


class ReviewRequest(Frozen):
    model_config = ConfigDict(extra="forbid", json_schema_extra={"examples": [_REQUEST]})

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


class _Subject:
    """The text under review, with the model's answer and the place where its corrections are kept."""

    def __init__(self, body: ReviewRequest, gateway: GatewayDep, _: PipelineDep) -> None:
        self._reviewer, subject = gateway.reviewer, body.subject
        if isinstance(subject, JobDocument):
            job = gateway.store.open(subject.job)
            answer = job.result(subject.position)
            if answer is None:
                raise NothingThere(f"This job has no result at position {subject.position}.")
            self.corrections, self.key = Corrections(job.folder), subject_of(answer)
        else:
            self.corrections, self.key = Corrections(gateway.store.review_folder), _key(subject)
            saved = self.corrections.latest(self.key).correction
            answer = (
                saved.model if saved else self._reviewer.explain(subject.record, subject.options).document
            )
            raise_failure(answer)
        self._answer = answer

    def review(self, edits: dict[int, Edit] | None = None) -> tuple[Review, Correction]:
        saved = self.corrections.latest(self.key)
        model = saved.correction.under(self._answer) if saved.correction else self._answer
        return self._reviewer.review(model, saved.edits if edits is None else edits, saved)


_SubjectDep = Annotated[_Subject, Depends(scope="function")]


def _key(subject: TextInput) -> str:
    """Options beyond the method follow only when they are set, so that no stored key changes."""
    further = subject.options.model_dump(exclude={"lang", "method"})
    key = [subject.text, subject.english, subject.lang, subject.method]
    return json.dumps([*key, further] if further else key)


def _typed_text(key: str) -> TextInput:
    text, english, lang, method, *further = json.loads(key)
    return TextInput(text=text, english=english, lang=lang, method=method, **dict(*further))


@router.post("/review", responses=problems(*_ERRORS))
def review(body: ReviewRequest, subject: _SubjectDep) -> Review:
    """Explain a typed text or a job's document with these edits. Nothing is stored."""
    return subject.review(body.edits)[0]


@router.post("/corrections", responses=problems(*_ERRORS, StaleVersion))
def save_correction(body: ReviewRequest, subject: _SubjectDep) -> Review:
    """Store these edits and their result beside the model's answer, for every copy of the text in its job."""
    subject.corrections.save(subject.key, subject.review(body.edits)[1], body.version)
    return subject.review()[0]


@router.post("/corrections/undo", responses=problems(*_ERRORS, StaleVersion))
def undo_correction(body: ReviewRequest, subject: _SubjectDep) -> Review:
    """Go back to the correction before the last one, or to the model's answer."""
    subject.corrections.undo(subject.key, body.version)
    return subject.review()[0]


@router.get("/corrections/typed")
def list_typed_corrections(gateway: GatewayDep) -> list[TextInput]:
    """The typed texts that were corrected last."""
    keys = Corrections(gateway.store.review_folder).subjects()
    return [_typed_text(key) for key in keys[:_TYPED_LISTED]]


@router.get("/corrections", response_class=_JsonLines)
def export_corrections(gateway: GatewayDep) -> _JsonLines:
    """Every corrected sentence that was never in a sample, for `rolecast train --french`."""
    return _export(corrected_sentences(gateway.store))


@router.get("/jobs/{job_id}/corrections", response_class=_JsonLines, responses=problems(JobNotFound))
def export_job_corrections(job: JobDep, gateway: GatewayDep) -> _JsonLines:
    """The same, for one job."""
    return _export(corrected_sentences(gateway.store, job))


def _export(sentences: list[OffsetDocument]) -> _JsonLines:
    lines = "".join(each.model_dump_json() + "\n" for each in sentences)
    return _JsonLines(lines, headers={"Content-Disposition": 'attachment; filename="corrections.jsonl"'})
