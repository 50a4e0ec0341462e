"""The scorers, on analyses that no model made."""

import json

import pytest
from typer.testing import CliRunner

from rolecast.cli.main import app
from rolecast.corpora.deep_syntax import DeepText
from rolecast.evaluation.checks import SenseCase, score_case, score_deep, score_fillers
from rolecast.evaluation.counts import Counts
from rolecast.evaluation.roles import compare
from rolecast_core.document import Document, Mention, Sentence
from rolecast_core.errors import BadInput
from rolecast_core.offsets import OffsetDocument
from rolecast_core.spans import Evoker, RoleSpan, SpanFrame, locate
from rolecast_formats.allennlp import prediction
from support.built import words

WORDS = words(
    "Luc/PROPN/2/nsubj prend/VERB/0/root sa/DET/4/det décision/NOUN/2/obj "
    "contre/ADP/6/case Paris/PROPN/4/nmod"
)
TEXT = " ".join(word.form for word in WORDS)
LUC, PREND, SA, DECISION, CONTRE, PARIS = ((word.start, word.end) for word in WORDS)


def ours(predicate, roleset="decide.01", light_verb=None, **roles):
    spans = [
        RoleSpan(role=role.replace("_", "-"), start=at, end=at + 1, head=at) for role, at in roles.items()
    ]
    evoker = Evoker(predicate=predicate, light_verb=light_verb, roleset=roleset)
    return locate(SpanFrame(evoker=evoker, arguments=spans), WORDS, TEXT)


def labelled(*frames, mentions=()):
    sentence = Sentence(start=0, end=len(TEXT), words=WORDS, frames=frames)
    return Document(id="1", text=TEXT, lang="fr", method="direct", sentences=[sentence], mentions=mentions)


def wanted(predicate, roleset="decide.01", **roles):
    arguments = [{"role": role.replace("_", "-"), "span": span} for role, span in roles.items()]
    return {"predicate": predicate, "roleset": roleset, "arguments": arguments}


def reference(frames=(), other_frames=()):
    return OffsetDocument(id="1", text=TEXT, frames=frames, other_frames=other_frames)


VERB, NOUN = ours(1, "take.01", ARG0=0, ARG1=3), ours(3, ARG0=2, ARG1=5, ARGM_TMP=4)


@pytest.mark.parametrize(
    "frame", [wanted(PREND, ARG0=LUC), wanted(DECISION, ARG0=LUC) | {"light_verb": PREND}]
)
def test_a_noun_frame_leaves_the_verbs_score_alone(frame):
    scores = {compare(reference([frame]), each).counts for each in (labelled(VERB), labelled(VERB, NOUN))}
    assert scores == {Counts(1, 2, 1)}


@pytest.mark.parametrize(
    ("other_frames", "frames", "counts"),
    [
        ([wanted(DECISION, ARG0=SA, ARG2=PARIS, ARGM_LOC=LUC)], [VERB, NOUN], Counts(1, 2, 2)),
        ([], [VERB, NOUN], Counts(0, 2, 0)),
        (None, [NOUN], Counts()),
        ([wanted(DECISION, ARG2=SA) | {"disputed": True}], [NOUN], Counts()),
        ([], [ours(4, "oppose.01", ARG1=5)], Counts()),
        ([wanted(CONTRE, "oppose.01", ARG1=PARIS)], [], Counts()),
    ],
)
def test_nouns_are_scored_on_their_numbered_roles(other_frames, frames, counts):
    assert compare(reference([], other_frames), labelled(*frames), nouns=True).counts == counts


@pytest.mark.parametrize(("word", "right"), [(3, 1), (2, 0), (5, 0)])
def test_a_span_with_no_head_takes_that_of_our_tree(word, right):
    phrase = reference([wanted(PREND, ARG1=(SA[0], PARIS[1]))])
    assert compare(phrase, labelled(ours(1, ARG1=word))).counts.right == right


def test_fillers_of_verbs_and_of_nouns_are_counted_apart():
    framenet = reference([wanted(PREND, Agent=LUC)], [wanted(DECISION, Cognizer=LUC, Topic=PARIS)])
    assert score_fillers(framenet, labelled(VERB, NOUN)) == {
        "Filler recall": Counts(1, 1, 1),
        "Filler recall, nouns and adjectives": Counts(1, 2, 2),
    }


@pytest.mark.parametrize(
    ("frame", "found", "agents"),
    [
        (VERB, 2, Counts(1, 1, 1)),
        (ours(1, ARG1=0, ARG0=3), 0, Counts(0, 1, 1)),
        (ours(1, R_ARG1=0, C_ARG2=3), 2, Counts()),
        (ours(1, ARG0=0, ARGM_MNR=3), 1, Counts(1, 1, 1)),
        (ours(3, light_verb=1, ARG0=0), 2, Counts(1, 1, 1)),
        (NOUN, 0, Counts()),
    ],
)
def test_a_canonical_subject_must_have_a_lower_number_than_its_object(frame, found, agents):
    verb = {"predicate": PREND, "subjects": [SA, LUC], "objects": [DECISION]}
    scores = score_deep(DeepText(id="1", text=TEXT, verbs=[verb], entities=[]), labelled(frame))
    assert (scores["Recall"], scores["ARG0 precision"]) == (Counts(found, 2, 2), agents)


def test_a_name_needs_its_exact_span_and_type():
    given = [(LUC, "name", "PER"), (PARIS, "name", "ORG"), (SA, "pronoun", "PER")]
    mentions = [Mention(start=at[0], end=at[1], text="", kind=kind, type=type_) for at, kind, type_ in given]
    names = [{"type": "PER", "span": LUC}, {"type": "LOC", "span": PARIS}]
    deep = DeepText(id="1", text=TEXT, verbs=[], entities=names)
    assert score_deep(deep, labelled(mentions=mentions))["Names F1"] == Counts(1, 2, 2)


@pytest.mark.parametrize(
    ("frame", "whole", "roleset"),
    [(NOUN, 1, 1), (ours(3, ARG2=5), 0, 1), (VERB, 0, 0), (ours(2, ARG1=5), 0, 0)],
)
def test_a_case_needs_its_roleset_and_its_arguments(frame, whole, roleset):
    case = SenseCase(text=TEXT, predicate="décision", rolesets=["decide.01"], arguments={"ARG1": "Paris"})
    assert [each.right for each in score_case(case, labelled(frame)).values()] == [whole, roleset]


def test_the_allennlp_format_keeps_to_verbs():
    plain, light = labelled(VERB, NOUN), labelled(ours(3, light_verb=1, ARG0=0))
    verbs = [[each.verb for each in prediction(one, one.sentences).verbs] for one in (plain, light)]
    assert verbs == [["prend"], ["décision"]]


def test_two_labellings_of_texts_given_by_id_are_compared_either_way(tmp_path):
    (tmp_path / "texts.txt").write_text(f"{TEXT}\nAutre chose\n", "utf-8")
    luc = {"type": "PER", "names": [LUC], "pronouns": [SA]}
    one = {
        "frames": [wanted(PREND, ARG0=LUC, ARG1=DECISION) | {"claim": {"holder": LUC, "status": "wanted"}}],
        "other_frames": [wanted(DECISION, ARG0=SA)],
        "entities": [luc, {"type": "LOC", "names": [PARIS]}],
    }
    other = {
        "frames": [wanted(PREND, "take.01", ARG0=LUC, ARG2=DECISION) | {"claim": {"holder": SA}}],
        "other_frames": [],
        "entities": [luc, {"type": "ORG", "names": [PARIS]}],
    }
    for name, line, labels in (("a", 1, one), ("b", 1, other), ("c", 2, {"frames": []})):
        (tmp_path / name).write_text(json.dumps({"id": f"texts.txt:{line}", **labels}))

    def agreement(*names):
        command = ["evaluate", "agreement", *(str(tmp_path / each) for each in names), "--json"]
        return json.loads(
            CliRunner().invoke(app, [*command, "--texts", tmp_path], catch_exceptions=False).stdout
        )

    expected = {
        "Verb frame F1": 100,
        "Verb role F1": 50,
        "Verb rolesets": 0,
        "Noun frame F1": 0,
        "Noun role F1": 0,
    }
    expected |= {"Holder": 100, "Status": 0, "Polarity": 100, "Tense": 100, "Names F1": 50}
    assert agreement("a", "a", "b", "c") == agreement("b", "a") == expected
    with pytest.raises(BadInput, match="No other file"):
        agreement("a", "c")
