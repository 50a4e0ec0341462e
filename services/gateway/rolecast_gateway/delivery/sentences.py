"""Asks an English-only detector about each sentence, and joins its answers to the French documents."""

import json
from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

import httpx
from pydantic import JsonValue
from pydantic_core import from_json

from rolecast_core.delivery import AnsweredDocument, AnsweredSentence
from rolecast_core.document import Document, Failure, Sentence
from rolecast_core.job import JobStatus
from rolecast_gateway.delivery.destinations import Detector
from rolecast_gateway.delivery.ledger import Answer, DeliveryProgress, Ledger, read_after
from rolecast_gateway.delivery.posting import MAX_ANSWER_BYTES, Objection, post
from rolecast_gateway.review.corrections import Corrections
from rolecast_jobs.job import Job

PROBE = "We support your project."

_SENTENCES_A_TURN = 20
_ATTEMPTS_BEFORE_PROBE = 3
_NO_ENGLISH = Failure(code="no-english", detail="The sentence has no usable translation, so it was not sent.")


class Question(NamedTuple):
    position: int
    sentence: int
    english: str | None


class SentenceSender:
    def __init__(self, detector: Detector, http: httpx.Client) -> None:
        self._detector, self._http = detector, http

    def send_next(self, job: Job, ledger: Ledger, progress: DeliveryProgress) -> None:
        unsent, end = read_after(job, progress, _SENTENCES_A_TURN, _questions)
        for question, after in unsent:
            answer = self._answer(question, progress)
            count = "unanswered" if answer.error else "delivered"
            progress = progress.advanced(cursor=after, **{count: getattr(progress, count) + 1})
            ledger.record(progress, answer)
        ledger.record(progress.advanced(cursor=end))

    def correct(
        self, job: Job, position: int, before: Document, after: Document, progress: DeliveryProgress
    ) -> list[Answer]:
        asked = _questions(position, before)
        return [self._answer(each, progress) for each in _questions(position, after) if each not in asked]

    def announce(self, status: JobStatus, ending: str, progress: DeliveryProgress) -> None:
        """A detector has no route for a notice."""

    def _answer(self, question: Question, progress: DeliveryProgress) -> Answer:
        answer = partial(Answer, position=question.position, sentence=question.sentence)
        if question.english is None:
            return answer(error=_NO_ENGLISH)
        # A sentence that always crashes the detector must not hold up the rest, but an outage must skip
        # nothing. So a sentence is blamed only when it fails just after a plain one was answered.
        try:
            return answer(answer=self._ask(question.english))
        except Objection:
            if not progress.setback or progress.setback.attempts < _ATTEMPTS_BEFORE_PROBE:
                raise
        self._ask(PROBE)
        try:
            return answer(answer=self._ask(question.english))
        except Objection as objection:
            return answer(error=Failure(code="refused", detail=f"{objection} It answers other sentences."))

    def _ask(self, english: str) -> JsonValue:
        question = json.dumps({"text": english, "domain": self._detector.domain}).encode()
        body = post(self._http, self._detector.sentence_url, question)
        if body is None:
            raise Objection(f"The destination's answer is past {MAX_ANSWER_BYTES:,} bytes.")
        try:
            answer: JsonValue = from_json(body)
        except ValueError as error:
            raise Objection("The destination's answer is not JSON.") from error
        return answer


def answered_documents(job: Job, destination: str) -> Iterator[AnsweredDocument]:
    """In input order. The join is by position, since two documents may have the same id."""
    ledger = Ledger(job.folder, destination)
    corrected = Corrections(job.folder).overlay(ledger.progress().version)
    for position, result in job.results():
        document = corrected(result)
        answers = {answer.sentence: answer for answer in ledger.answers(position)}
        sentences = tuple(
            AnsweredSentence(
                start=sentence.start,
                end=sentence.end,
                text=document.text[sentence.start : sentence.end],
                english=_english(document, sentence),
                answer=answers[index].answer if index in answers else None,
                error=answers[index].error if index in answers else None,
            )
            for index, sentence in enumerate(document.sentences)
        )
        yield AnsweredDocument(
            id=document.id, text=document.text, meta=document.meta, sentences=sentences, error=document.error
        )


def _questions(position: int, document: Document) -> list[Question]:
    return [Question(position, at, _english(document, each)) for at, each in enumerate(document.sentences)]


def _english(document: Document, sentence: Sentence) -> str | None:
    if document.lang == "en":
        return document.text[sentence.start : sentence.end]
    # A faulty or doubtful translation is shown with the sentence, but decides no stance.
    return sentence.english if sentence.english_side and not sentence.doubtful_translation else None
