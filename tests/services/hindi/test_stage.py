import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rolecast.hindi_stage import load
from rolecast_core.document import Options, Record
from rolecast_core.errors import ModelError
from rolecast_core.settings import Settings
from rolecast_core.tree import Tree
from rolecast_hindi import folder
from rolecast_hindi.sentences import LONGEST_SENTENCE
from support.hindi import frames, given_words, words

CASES = (Path(__file__).parents[2] / "cases" / "hindi-english.jsonl").read_text().splitlines()


@pytest.mark.parametrize("case", list(map(json.loads, CASES)), ids=lambda case: case["id"])
def test_each_case_has_its_frames(explain, case):
    found = frames(explain(case["text"]))
    assert [predicate for predicate, _ in found] == [frame["predicate"] for frame in case["frames"]]
    for (_, arguments), frame in zip(found, case["frames"], strict=True):
        for role, word in frame["arguments"].items():
            assert word in arguments[role].split()


KINDS = {
    "उसने मुझे किताब दी।": [("दी", {"ARG0": "उसने", "ARG2": "मुझे", "ARG1": "किताब"})],
    "maine नई bike kharidi 😍😍": [("kharidi", {"ARG0": "maine", "ARG1": "नई bike"})],
    "My uncle sold his car today": [("sold", {"ARG0": "My uncle", "ARG1": "his car", "ARGM-TMP": "today"})],
    "RT @a: @b ne match jeeta https://t.co/x #win": [("jeeta", {"ARG0": "@b ne", "ARG1": "match"})],
    "mujhe wo gaana yaad aaya": [("aaya", {"ARG0": "mujhe", "ARG1": "wo gaana", "ARGM-PRX": "yaad"})],
    "POLICE NE CHOR KO PAKDA": [("PAKDA", {"ARG0": "POLICE NE", "ARG1": "CHOR KO"})],
    "Tom &amp; Jerry ne cake khaya": [("khaya", {"ARG0": "Tom &amp; Jerry ne", "ARG1": "cake"})],
}


def test_most_roles_are_found_in_every_script_and_style(explain):
    right = [
        dict(frames(explain(text))).get(verb, {}).get(role) == phrase
        for text, [(verb, arguments)] in KINDS.items()
        for role, phrase in arguments.items()
    ]
    assert sum(right) >= 0.7 * len(right)


@pytest.mark.parametrize("text", ["😂😂", "-"])
def test_a_tweet_with_no_word_has_no_frame_and_no_error(explain, text):
    explanation = explain(text)
    assert (frames(explanation), explanation.document.error) == ([], None)


@pytest.mark.parametrize(
    ("text", "form", "norm", "lemma"),
    [
        ("ab kuch nhi hoskta", "hoskta", "hosakta", "hona"),
        ("mujhaey khelnaey do", "khelnaey", "khelne", "khelna"),
        ("टीचर ने होमवर्क दिया", "टीचर", "teacher", "teacher"),
        ("मैंने टिकट बुक किया", "बुक", "book", "book"),
        ("लोक सभा ने बिल पास किया", "लोक", "lok", "lok"),
    ],
)
def test_joined_verbs_and_devanagari_loans_get_their_lemma(explain, text, form, norm, lemma):
    assert [(word.norm, word.lemma) for word in words(explain(text)) if word.form == form] == [(norm, lemma)]


def test_each_sentence_has_its_own_tree_and_keeps_its_emoji(explain):
    text = "khana accha tha! 😋 maine bill pay kiya. ab ghar jaunga"
    sentences = explain(text).document.sentences
    assert [text[each.start : each.end] for each in sentences] == [
        "khana accha tha! 😋",
        "maine bill pay kiya.",
        "ab ghar jaunga",
    ]
    assert [[word.head for word in each.words].count(0) for each in sentences] == [1, 1, 1]


def test_spellings_get_one_normal_form_and_keep_their_offsets(explain):
    text = "yaaaar wo nhiii aaya, plzzz usko bolo"
    found = {text[word.start : word.end]: word.norm for word in words(explain(text))}
    assert [found[each] for each in ("yaaaar", "wo", "nhiii", "plzzz")] == ["yaar", "woh", "nahi", "please"]


@pytest.mark.parametrize(
    ("text", "form", "lang", "lemma"),
    [
        ("wo doctor ban gaya", "ban", "hi", "banna"),
        ("they should ban this app", "ban", "en", "ban"),
        ("wo ghar me hai", "me", "hi", "mein"),
        ("please call me tomorrow", "me", "en", "me"),
    ],
)
def test_context_tells_the_language_of_a_word_that_both_have(explain, text, form, lang, lemma):
    assert [(word.lang, word.lemma) for word in words(explain(text)) if word.form == form] == [(lang, lemma)]


def test_a_copula_hangs_from_its_attribute_as_in_universal_dependencies(explain):
    assert [(word.upos, word.head, word.deprel) for word in words(explain("khana thanda hai"))] == [
        ("NOUN", 2, "nsubj"),
        ("ADJ", 0, "root"),
        ("AUX", 2, "cop"),
    ]


def test_text_with_no_full_stop_is_cut_between_clauses_and_labelled_whole(explain):
    explanation = explain("maine chai banayi, " * 100)
    assert max(len(each.words) for each in explanation.sentences) <= LONGEST_SENTENCE
    assert len(words(explanation)) == 400
    assert {each.words[0].form for each in explanation.sentences} == {"maine"}
    assert [predicate for predicate, _ in frames(explanation)].count("banayi") >= 90


def test_given_columns_are_kept(explain):
    columns = {"head": [2, 0], "deprel": ["obj", "root"], "lemma": ["x", "y"], "feats": ["A=B", "C=D"]}
    found = words(explain("wo aaya", words=given_words("wo aaya", **columns)))
    assert {name: [getattr(word, name) for word in found] for name in columns} == columns


def test_given_heads_that_form_a_cycle_are_refused(explain):
    assert "cycle" in explain("wo aaya", words=given_words("wo aaya", head=[2, 1])).document.error.detail


def test_a_long_given_sentence_stays_one_tree(explain):
    text = " ".join(["usne khana khaya"] * 30)
    [sentence] = explain(text, words=given_words(text)).document.sentences
    assert (len(sentence.words), [word.head for word in sentence.words].count(0)) == (90, 1)


@pytest.mark.parametrize(
    ("text", "flags"),
    [
        ("Nous soutenons votre projet avec beaucoup de plaisir", ("other-language",)),
        ("sarkar ne kaha ki wo jald hi naya kan… https://t.co/x", ("truncated",)),
        ("mujhe nhi pta wo kab aayega...", ()),
    ],
)
def test_a_foreign_or_a_cut_off_text_is_flagged(explain, text, flags):
    assert explain(text).document.flags == flags


PIECES = [
    "maine",
    "ko",
    "hai",
    "nhi",
    "is",
    "kiya",
    "don't",
    "क्या",
    "ि",
    "😂",
    "@a",
    "#b",
    ".",
    "\n",
    "\u200d",
    "2 000",
    "Rs.",
    "aur",
    "when",
    "khake",
    "'s",
    ":3",
]


@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=4), max_size=12), st.sampled_from([" ", ""]))
def test_any_text_gives_trees_and_spans_that_fit_it(pipeline, pieces, gap):
    text = gap.join(pieces)
    [document] = pipeline.label([Record(text=text)], Options(lang="hi-en"))
    assert document.sentences or document.error.code == "empty-text"
    for sentence in document.sentences:
        [root] = [at for at, word in enumerate(sentence.words) if word.deprel == "root"]
        assert len(Tree(sentence.words).subtree(root)) == len(sentence.words)
        assert all(word.lemma and word.form == text[word.start : word.end] for word in sentence.words)
        for frame in sentence.frames:
            covered = [id_ for each in frame.arguments for id_ in range(each.words[0], each.words[1] + 1)]
            assert len({*covered, frame.predicate.word}) == len(covered) + 1


@pytest.mark.parametrize(
    ("file", "content", "message"),
    [
        (folder.MANIFEST, '{"format_version": 3}', "Upgrade Rolecast"),
        (folder.WORDS[2], "cut", "not a Hindi-English model folder"),
    ],
)
def test_a_newer_or_a_broken_folder_is_refused(tmp_path, file, content, message):
    copy = shutil.copytree(folder.SHIPPED, tmp_path / "model")
    (copy / file).write_text(content)
    with pytest.raises(ModelError, match=message):
        load(Settings(hindi_model_dir=copy))


def test_the_command_line_and_a_french_pipeline_import_none_of_it():
    program = (
        "import sys, rolecast.cli.main, rolecast.assembly as assembly;"
        "assembly.build_pipeline(assembly.Settings());"
        "print([name for name in sys.modules if name.startswith(('rolecast_hindi', 'sklearn'))])"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "[]\n"
