"""The model-labelled cases, each of which stands for a kind of input."""

import json
import re
from pathlib import Path

import pytest

from rolecast_core.document import Options, Record

CASES = Path(__file__).parents[2] / "cases"


def first_fault(case, document):
    frames = iter([frame for sentence in document.sentences for frame in sentence.frames])
    if not case["frames"] and next(frames, None):
        return "a frame where there is none"
    for wanted in case["frames"]:
        frame = next((frame for frame in frames if frame.predicate.text == wanted["predicate"]), None)
        if frame is None:
            return f"no frame on {wanted['predicate']}"
        if "roleset" in wanted and frame.roleset != wanted["roleset"]:
            return frame.roleset
        spans = {argument.role: argument.text for argument in frame.arguments}
        for role, word in wanted["arguments"].items():
            whole_word = re.compile(rf"(?<!\w){re.escape(word)}(?!\w)")
            if [name for name, text in spans.items() if whole_word.search(text)] != [role]:
                return str(spans)
        if "divergence" in wanted and (frame.divergences or ("none",)) != (wanted["divergence"],):
            return f"divergences {frame.divergences}"
    return None


@pytest.mark.parametrize("name", ["awkward.jsonl", "divergences.jsonl"])
def test_no_case_fails_and_all_but_one_get_their_frames_in_order(pipeline, name):
    cases = [json.loads(line) for line in (CASES / name).open("rb")]

    documents = pipeline.label(
        [Record(text=case["text"], english=case.get("english")) for case in cases], Options()
    )

    assert {each.error for each in documents} == {None}
    faults = {case["id"]: first_fault(case, each) for case, each in zip(cases, documents, strict=True)}
    assert sum(map(bool, faults.values())) <= 1, {id_: fault for id_, fault in faults.items() if fault}


@pytest.mark.parametrize(
    ("french", "english", "roleset", "labels"),
    [
        ("Cela suffit.", "That is enough.", "be.01", {"Cela": "ARG1", "suffit": "V"}),
        ("Ils font confiance au maire.", "They trust the mayor.", "trust", {"font": None, "confiance": "V"}),
        (
            "Évitons à la France de tomber.",
            "Prevent France from falling.",
            "prevent.01",
            {"Évitons": "V", "à": None},
        ),
    ],
)
def test_fcfa_gives_the_published_outcomes_with_the_real_models(pipeline, french, english, roleset, labels):
    [document] = pipeline.label([Record(text=french, english=english)], Options(method="fcfa"))

    [sentence] = document.sentences
    [frame] = [each for each in sentence.frames if each.roleset.startswith(roleset)]
    roles = {at: each.role for each in frame.arguments for at in range(each.words[0], each.words[1] + 1)}
    found = {word.form: (roles | {frame.predicate.word: "V"}).get(word.id) for word in sentence.words}
    assert {form: found[form] for form in labels} == labels


# Each kind is there twice, so that the margin cannot hide the loss of one.
DIVERGENCES = [
    ("Les enfants ont peur du chien.", "The children fear the dog.", "peur", ("light-verb",)),
    ("La ville a besoin de logements.", "The city needs housing.", "besoin", ("light-verb",)),
    ("Le soldat obéit au général.", "The soldier obeys the general.", "obéit", ("structural",)),
    ("Nous attendons le train.", "We wait for the train.", "attendons", ("structural",)),
    ("Ce détail importe.", "This detail is important.", "importe", ("categorial",)),
    ("Une voix suffit.", "One vote is enough.", "suffit", ("categorial",)),
    ("Le conseil prend une décision.", "The council makes a decision.", "décision", ()),
    ("Le chat mange le fromage.", "The cat eats the cheese.", "mange", ()),
]


def test_all_but_one_of_other_verbs_have_their_divergence_named(pipeline):
    wrong = {}
    for french, english, predicate, divergences in DIVERGENCES:
        [document] = pipeline.label([Record(text=french, english=english)], Options())
        named = {frame.predicate.text: frame.divergences for frame in document.sentences[0].frames}
        if named.get(predicate) != divergences:
            wrong[french] = named

    assert len(wrong) <= 1, wrong
