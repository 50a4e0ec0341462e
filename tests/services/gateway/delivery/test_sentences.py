import json

import pytest

from rolecast_core.document import Options, Record
from rolecast_gateway.delivery.posting import MAX_ANSWER_BYTES
from rolecast_gateway.delivery.sentences import PROBE, answered_documents
from rolecast_gateway.review.corrections import Correction, Corrections, Edit, subject_of
from rolecast_jobs.job import JobRequest


def detector(url):
    return {"kind": "sentences", "url": url, "domain": "covid"}


def echo(question):
    return 200, {}, json.dumps({"stances": [{"evidence": question["text"]}]}).encode()


def sentences_of(job):
    return [each for document in answered_documents(job, "detector") for each in document.sentences]


@pytest.mark.parametrize("path", ["", "/", "/stance/sentence"])
def test_each_sentence_is_posted_in_english_and_its_answer_joins_the_french(jobs, recorder, path):
    recorder.reply = echo
    job = jobs.create("detector")
    jobs.deliver(detector=detector(recorder.url + path))
    status = jobs.until(job, "done")

    english = [sentence.english for _, document in job.results() for sentence in document.sentences]
    assert recorder.accepted == [{"text": text, "domain": "covid"} for text in english]
    assert {request.path for request in recorder.requests} == {"/stance/sentence"}
    documents = list(answered_documents(job, "detector"))
    assert [(each.id, each.text) for each in documents] == [
        (f"0{at}", text) for at, text in enumerate(jobs.texts)
    ]
    assert documents[1].sentences[1].text == "Paul aime Jeanne."
    assert [each.answer["stances"][0]["evidence"] for each in sentences_of(job)] == english
    assert (status.delivered, status.unanswered) == (6, 0)


def test_a_corrected_translation_is_asked_about_and_no_other_sentence_again(jobs, recorder):
    recorder.reply = echo
    job = jobs.create("detector")
    jobs.deliver(detector=detector(recorder.url))
    asked = jobs.until(job, "done").delivered
    model, english = job.result(1), "Paul is fond of Joan."
    sentence = model.sentences[1].model_copy(update={"english": english})
    correction = Correction(model=model, edits={1: Edit(english=english)}, sentences={1: sentence})
    Corrections(job.folder).save(subject_of(model), correction)
    jobs.until(job, "done")

    assert [each["text"] for each in recorder.accepted[asked:]] == [english]
    assert sentences_of(job)[2].english == sentences_of(job)[2].answer["stances"][0]["evidence"] == english


@pytest.mark.parametrize(
    ("reply", "reason"),
    [
        ((500, {}, b""), "500"),
        ((200, {}, b"<html>"), "not JSON"),
        ((200, {}, b" " * 2 * MAX_ANSWER_BYTES), "bytes"),
    ],
    ids=["crash", "not-json", "too-long"],
)
def test_a_sentence_that_the_detector_cannot_answer_fails_alone(jobs, recorder, reply, reason):
    recorder.reply = lambda question: reply if "tax" in question["text"] else echo(question)
    job = jobs.create("detector", texts=jobs.texts[::-1])
    jobs.deliver(detector=detector(recorder.url))
    status = jobs.until(job, "done")

    refused, *others = sentences_of(job)
    assert (refused.error.code, refused.answer) == ("refused", None)
    assert reason in refused.error.detail
    assert all(each.answer and not each.error for each in others)
    assert (status.delivered, status.unanswered) == (5, 1)


def test_a_detector_that_fails_on_everything_for_a_while_skips_nothing(jobs, recorder):
    def reply(question):
        probes = [request for request in recorder.requests if request.json["text"] == PROBE]
        return echo(question) if probes else (500, {}, b"")

    recorder.reply = reply
    job = jobs.create("detector", texts=jobs.texts[1:])
    jobs.deliver(detector=detector(recorder.url))

    assert jobs.until(job, "done").unanswered == 0
    assert all(each.answer["stances"][0]["evidence"] == each.english for each in sentences_of(job))


def test_a_restart_goes_on_from_the_middle_of_a_document(jobs, recorder):
    recorder.reply = lambda question: echo(question) if len(recorder.accepted) < 2 else (503, {}, b"")
    job = jobs.create("detector")
    jobs.deliver(detector=detector(recorder.url))
    assert jobs.until(job, "retrying").delivered == 2
    jobs.stop()
    recorder.reply = echo
    jobs.deliver(detector=detector(recorder.url))
    jobs.until(job, "done")

    assert [question["text"] for question in recorder.accepted] == [
        each.english for each in sentences_of(job)
    ]


def test_a_document_that_failed_keeps_its_place_and_its_reason(jobs, recorder):
    job = jobs.create("detector", finished=False)
    jobs.finish(job, failing=[jobs.texts[1]])
    jobs.deliver(detector=detector(recorder.url))
    jobs.until(job, "done")

    assert [bool(each.error) for each in answered_documents(job, "detector")] == [False, True, False, False]


@pytest.mark.parametrize(
    ("text", "options", "sent"),
    [("We support it.", Options(lang="en"), ["We support it."]), ("Il pleut.", Options(method="direct"), [])],
)
def test_english_is_sent_as_it_is_and_french_is_never_sent(jobs, recorder, pipeline, text, options, sent):
    job = jobs.store.create([Record(text=text)], JobRequest(options=options, deliver=("detector",)))
    [chunk] = job.pending(1)
    job.finish(chunk.number, pipeline.label(job.records(chunk.number), options))
    jobs.deliver(detector=detector(recorder.url))

    assert jobs.until(job, "done").unanswered == 1 - len(sent)
    assert [question["text"] for question in recorder.accepted] == sent
