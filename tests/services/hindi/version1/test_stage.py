"""The folder that release 0.2.0 shipped labels as it did."""

from pathlib import Path

import pytest

from rolecast.assembly import build_pipeline
from rolecast_core.document import Options, Record
from rolecast_core.settings import Settings
from rolecast_explanation.account import account_of
from rolecast_explanation.html import html_pieces
from rolecast_explanation.text import plain_text
from support.hindi import frames, given_words, words

pytestmark = pytest.mark.models


@pytest.fixture
def explain():
    pipeline = build_pipeline(Settings(hindi_model_dir=Path(__file__).parents[3] / "released/hindi-english"))
    return lambda text, **fields: pipeline.explain([Record(text=text, **fields)], Options(lang="hi-en"))[0]


@pytest.mark.parametrize(
    ("text", "verb", "role", "phrase"),
    [
        ("usne birthday cake banaya", "banaya", "ARG1", "birthday cake"),
        ("hostel warden room check karega", "karega", "ARG0", "hostel warden"),
        ("me ne apna kaam krliya", "krliya", "ARG1", "apna kaam"),
        ("cricket dekhne wale log chilla rahe the", "chilla", "ARG0", "cricket dekhne wale log"),
        ("ye app use karna bahut easy hai", "karna", "ARG1", "ye app"),
        ("when i reached home mummy so rahi thi", "so", "ARGM-TMP", "when i reached home"),
        ("na usne call kiya na message bheja", "bheja", "ARGM-NEG", "na"),
        ("Dr. Sharma ne mujhe Rs. 500 diye", "diye", "ARG1", "Rs. 500"),
        ("डॉ. शर्मा ने दवाई दी", "दी", "ARG0", "डॉ. शर्मा ने"),
        ("govt. ne Smt. Irani ko award diya", "diya", "ARG2", "Smt. Irani ko"),
    ],
)
def test_a_phrase_stays_whole_and_with_its_verb(explain, text, verb, role, phrase):
    assert dict(frames(explain(text)))[verb][role] == phrase


@pytest.mark.parametrize(
    ("text", "shared"),
    [
        ("papa ne match dekha aur so gaye", [("ARG0", "papa ne")]),
        ("police aayi aur chor ko pakad liya", [("ARG0", "police")]),
        ("phone gir gaya aur toot gaya", [("ARG1", "phone")]),
        ("wo khana khake so gya", [("ARG0", "wo")]),
        ("she opened the door and left", [("ARG0", "she")]),
        ("usne chai banayi aur maine pi", []),
        ("wo bulayega aur jaunga", []),
        ("khana ready hai aur aa jao", []),
        ("maine message kiya lekin reply nahi aaya", []),
    ],
)
def test_a_verb_with_no_subject_shares_one_that_fits_it(explain, text, shared):
    [sentence] = explain(text).sentences
    steps = [step for trace in sentence.predicates for step in trace.steps]
    spans = [step.added for step in steps if step.rule == "shared-subject"]
    forms = [word.form for word in sentence.words]
    assert len(sentence.predicates) == 2
    assert [(span.role, " ".join(forms[span.start : span.end])) for span in spans] == shared


def test_only_a_negative_word_negates(explain):
    text = "app karna easy hai"
    columns = {
        "head": [3, 3, 0, 3],
        "deprel": ["nsubj", "csubj", "root", "cop"],
        "upos": ["NOUN", "VERB", "ADJ", "AUX"],
    }
    roles = dict(frames(explain(text, words=given_words(text, **columns))))["hai"]
    assert "app" in roles.values() and roles.keys().isdisjoint({"ARGM-NEG", "ARGM-REC"})


def test_an_oblique_that_a_given_tree_calls_nmod_is_an_argument(explain):
    text = "wo park mein khela"
    columns = {"head": [4, 4, 2, 0], "deprel": ["nsubj", "nmod", "case", "root"]}
    assert frames(explain(text, words=given_words(text, **columns)))[0][1]["ARGM-LOC"] == "park mein"


def test_the_trace_names_the_rule_and_the_features_behind_each_label(explain):
    explanation = explain("police ne driver ko arrest kiya")
    [trace] = explanation.sentences[0].predicates
    predicate, agent, _, host = trace.steps
    assert "arrest karna" in predicate.reason
    assert (agent.rule, host.rule) == ("child-of-verb", "complex-predicate")
    assert any("ne" in feature.value.split(", ") for feature in agent.features)
    weights = [feature.weight for feature in agent.features]
    assert weights == sorted(weights, reverse=True) and weights[0] > 0
    account = account_of(explanation)
    for shown in (plain_text(account), "".join(html_pieces([account]))):
        assert agent.rule in shown and f"{weights[0]:+.2f}" in shown


def test_a_given_tree_is_kept_and_decides_the_roles(explain):
    text = "billi chooha dekhti hai"
    for relations, agent in ((["nsubj", "obj"], "billi"), (["obj", "nsubj"], "chooha")):
        deprels = [*relations, "root", "aux"]
        columns = {"head": [3, 3, 0, 3], "deprel": deprels, "upos": ["NOUN", "NOUN", "VERB", "AUX"]}
        explanation = explain(text, words=given_words(text, **columns))
        assert [word.deprel for word in words(explanation)] == deprels
        assert frames(explanation)[0][1]["ARG0"] == agent
