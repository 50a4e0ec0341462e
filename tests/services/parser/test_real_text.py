"""French as laws, PDFs and tweets have it."""

import json
from pathlib import Path

import pytest

from rolecast_core.document import Options, Record

CASES = Path(__file__).parents[2] / "cases"


def passes(case, document):
    text, sentences = document.text, document.sentences
    words = {text[word.start : word.end]: word for sentence in sentences for word in sentence.words}
    frames = {frame.predicate.text: frame for sentence in sentences for frame in sentence.frames}
    ends = [text[sentence.start : sentence.end] for sentence in sentences]
    named = [*case.get("words", ()), *case.get("lemmas", ()), *case.get("features", ())]
    return (
        len(ends) == len(case.get("sentences", ends))
        and all(map(str.endswith, ends, case.get("sentences", ())))
        and all(form in words for form in named)
        and all(words[form].lemma == lemma for form, lemma in case.get("lemmas", {}).items())
        and all({*each} <= {*words[form].feats.split("|")} for form, each in case.get("features", {}).items())
        and frames.keys().isdisjoint(case.get("no_frame_on", ()))
        and all(
            has_roles(frames.get(each["predicate"]), each["arguments"]) for each in case.get("frames", ())
        )
    )


def has_roles(frame, wanted):
    spans = {argument.role: argument.text for argument in frame.arguments} if frame else {}
    return frame is not None and all(word in spans.get(role, "") for role, word in wanted.items())


@pytest.mark.parametrize("name", ["real-text.jsonl", "more-real-text.jsonl"])
def test_nine_cases_in_ten_pass(pipeline, name):
    cases = [json.loads(line) for line in (CASES / name).read_text(encoding="utf-8").strip().split("\n")]

    documents = pipeline.label([Record(text=case["text"]) for case in cases], Options(method="direct"))

    failed = [
        case["id"] for case, document in zip(cases, documents, strict=True) if not passes(case, document)
    ]
    assert len(failed) <= len(cases) / 10, failed


def test_a_short_plain_sentence_has_one_frame_and_it_is_on_the_verb(pipeline):
    """In a few words, the encoder takes "chat" or "Paul ment" for English, unless it reads a lead-in."""
    marked = (CASES / "short-sentences.txt").read_text(encoding="utf-8").splitlines()

    documents = pipeline.label(
        [Record(text=each.replace("*", "")) for each in marked], Options(method="direct")
    )

    failed = [
        line
        for line, document in zip(marked, documents, strict=True)
        if [frame.predicate.start for frame in document.sentences[0].frames] != [line.index("*")]
    ]
    assert len(failed) <= len(marked) / 20, failed
