"""The model-labelled cases, each of which stands for a kind of input."""

import json
import re
from pathlib import Path

import pytest

from rolecast_core.document import Options, Record
from rolecast_core.trace import SentenceEdit
from rolecast_formats.conllu_writers import conllu

CASES = Path(__file__).parents[2] / "cases"


def cases(name):
    lines = (CASES / name).read_text(encoding="utf-8").strip().split("\n")
    return [pytest.param(case, id=case["id"]) for case in map(json.loads, lines)]


@pytest.mark.parametrize("case", cases("awkward.jsonl") + cases("divergences.jsonl"))
def test_a_case_gets_its_frames_in_order(pipeline, case):
    [document] = pipeline.label([Record(text=case["text"], english=case.get("english"))], Options())

    assert document.error is None
    frames = iter(frame for sentence in document.sentences for frame in sentence.frames)
    if not case["frames"]:
        assert list(frames) == []
    for wanted in case["frames"]:
        frame = next((frame for frame in frames if frame.predicate.text == wanted["predicate"]), None)
        assert frame is not None, f"no frame on {wanted['predicate']}"
        assert frame.roleset == wanted.get("roleset", frame.roleset)
        spans = {argument.role: argument.text for argument in frame.arguments}
        for role, word in wanted["arguments"].items():
            assert word in spans.get(role, ""), spans
        if "divergence" in wanted:
            assert (frame.divergences or ("none",)) == (wanted["divergence"],)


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


@pytest.mark.parametrize(
    ("french", "english", "predicate", "divergence"),
    [
        ("Les enfants ont peur du chien.", "The children fear the dog.", "peur", "light-verb"),
        ("La ville a besoin de logements.", "The city needs housing.", "besoin", "light-verb"),
        ("Le soldat obéit au général.", "The soldier obeys the general.", "obéit", "structural"),
        ("Nous attendons le train.", "We wait for the train.", "attendons", "structural"),
        ("Ce détail importe.", "This detail is important.", "importe", "categorial"),
        ("Le conseil prend une décision.", "The council makes a decision.", "décision", None),
    ],
)
def test_other_verbs_have_their_divergence_named(pipeline, french, english, predicate, divergence):
    [document] = pipeline.label([Record(text=french, english=english)], Options())

    named = {frame.predicate.text: frame.divergences for frame in document.sentences[0].frames}
    assert named[predicate] == ((divergence,) if divergence else ())


def test_two_fcfa_frames_on_one_word_leave_the_fuller_in_conllu(pipeline):
    edits = {0: SentenceEdit(english="She is selling the car.", links=((0, 0), (1, 1), (2, 1), (4, 3)))}

    [explanation] = pipeline.explain([Record(text="Elle vend la voiture.")], Options(method="fcfa"), edits)

    assert [frame.roleset for frame in explanation.document.sentences[0].frames] == ["be.03", "sell.01"]
    assert re.findall(r"Roleset=([\w.]+)", conllu(explanation.document, 0)) == ["sell.01"]
