"""The fields that scale a belief, from the real models."""

import json
from pathlib import Path

import pytest

from rolecast.evaluation.claims import case_faults, read_references
from rolecast_claims.propositions import propositions
from rolecast_core.document import Options, Record

CASES = Path(__file__).parents[2] / "cases"


def read_cases(name):
    return [json.loads(line) for line in (CASES / name).read_text(encoding="utf-8").splitlines()]


def proposition_on(document, word):
    frames = [frame for sentence in document.sentences for frame in sentence.frames]
    for frame, proposition in zip(frames, propositions(document), strict=True):
        if word in (frame.predicate.text, frame.light_verb and frame.light_verb.text):
            return proposition
    return None


def label(pipeline, text, word, english=None, **options):
    [document] = pipeline.label([Record(text=text, english=english)], Options(**options))
    return proposition_on(document, word)


@pytest.mark.parametrize("case", read_cases("stance.jsonl"), ids=lambda case: case["text"])
def test_the_default_method_gives_each_stance_case(pipeline, case):
    found = label(pipeline, case["text"], case["predicate"])
    assert found.negated == case["negated"]
    assert found.modality == ((case["modality"],) if case["modality"] else ())
    assert (found.governor and found.governor.lemma) == case["governor"]
    assert found.question == case["question"]


@pytest.mark.parametrize("lang", ["fr", "en"])
def test_sentences_of_every_kind_come_out_right_within_the_models_margin(pipeline, lang):
    """Good models fail about one in twenty. Reading no negation, modal or governor fails seven in ten."""
    cases = [case for case in read_cases("stance_kinds.jsonl") if case["lang"] == lang]
    documents = pipeline.stream(
        [Record(text=case["text"]) for case in cases], Options(lang=lang, method="direct")
    )
    missed, wrong = [], []
    for case, document in zip(cases, documents, strict=True):
        expected = (case["negated"], set(case["modality"]), case["governor"], case["question"])
        if (found := proposition_on(document, case["predicate"])) is None:
            missed.append(case["text"])
        elif (
            found.negated,
            set(found.modality),
            found.governor and found.governor.lemma,
            found.question,
        ) != expected:
            wrong.append(case["text"])
    assert len(missed) + len(wrong) <= 1 + 0.08 * len(cases), (missed, wrong)


def test_a_governor_has_its_own_holder_and_negation(pipeline):
    record = Record(text="Je ne crois pas que le maire démissionne.", meta={"author": "mairie"})
    [document] = pipeline.label([record], Options(method="direct"))
    governor = proposition_on(document, "démissionne").governor
    assert (governor.lemma, governor.holder, governor.negated) == ("croire", "mairie", True)
    assert governor.roleset == proposition_on(document, "crois").roleset


def test_the_english_is_the_translations_own_words(pipeline):
    found = label(pipeline, "Nous devons soutenir votre projet.", "soutenir", "We must support your project.")
    assert (found.lemma, found.english_lemma, found.english_modality) == ("soutenir", "support", ("must",))
    filler = found.arguments["ARG1"]
    assert (filler.text, filler.lemma, filler.english) == ("votre projet", "projet", "your project")
    assert found.sentence[filler.start : filler.end] == "votre projet"


def test_with_no_translation_the_english_lemma_is_the_rolesets(pipeline):
    found = label(pipeline, "Nous soutenons votre projet.", "soutenons", method="direct")
    assert (found.english_lemma, found.english, found.arguments["ARG1"].english) == ("support", None, None)


def test_an_english_text_is_its_own_english(pipeline):
    found = label(pipeline, "We support your project.", "support", lang="en")
    assert (found.english_lemma, found.arguments["ARG1"].english) == ("support", "your project")


@pytest.mark.parametrize("method", ["projection", "direct"])
def test_most_cases_of_holder_status_polarity_and_actors_are_right(pipeline, method):
    cases, records = read_references(CASES / "claims.jsonl")
    documents = pipeline.stream(records, Options(method=method))
    faults = {
        case["id"]: found
        for case, each in zip(cases, documents, strict=True)
        if (found := case_faults(case, each))
    }
    assert len(faults) <= 0.12 * len(cases), faults
