import json
from dataclasses import replace
from pathlib import Path

import pytest

from rolecast.corpora.gold import GoldSentence, GoldWord
from rolecast.hindi_english.data_files import DataFiles
from rolecast.hindi_english.inflection import verb_forms
from rolecast.hindi_english.real_tweets import far_from, read_labels
from rolecast.hindi_english.spellings import Typist
from rolecast.hindi_english.treebanks import code_mixed_sentence, read_conllu
from rolecast.hindi_english.word_frames import read_word_frames
from rolecast.hindi_english.word_lists import build_lexicon
from rolecast_core.errors import BadInput
from rolecast_hindi import folder

DATA = Path(__file__).parents[3] / "data" / "hindi-english"


@pytest.fixture(scope="module")
def lexicon():
    return folder.load_lexicon(folder.SHIPPED)


def with_first_tweet(tweet_files, old, new):
    dataset = tweet_files / "dataset.conll"
    dataset.write_text(dataset.read_text().replace(old, new, 1))
    return DataFiles.among([tweet_files]).tweets()[0][0]


@pytest.mark.parametrize(
    ("typed", "role"),
    [("ARG0de", "ARG0"), ("ARG2_SO", "ARG2-SOU"), ("ARG2_ATTr", "ARG2-ATTR"), ("ARG", None)],
)
def test_a_mistyped_label_is_read_as_the_one_meant(tweet_files, typed, role):
    assert with_first_tweet(tweet_files, "ARG0", typed).nodes[0].role == role


def test_the_files_join_around_empty_nodes(tweet_files):
    tweet = with_first_tweet(tweet_files, "4\ttoken", "4\tNULL\t_\t_\tPRP\t_\t\tk4\tNULL\tARG2\n5\ttoken")
    assert [node.ud for node in tweet.nodes] == [0, 1, 2, None, 3]


def test_a_broken_row_is_named(tweet_files):
    with pytest.raises(BadInput, match="line 5 has 9"):
        with_first_tweet(tweet_files, "\tARG0", "")


@pytest.mark.parametrize(
    "save",
    [
        lambda line: f"  {line}",
        lambda line: f"{line}\t\t",
        lambda line: "\t".join(f'"{cell}"' for cell in line.split("\t")),
        lambda line: line.replace("\t3\t", "\t3.0\t"),
    ],
    ids=["indented", "padded", "quoted", "floats"],
)
def test_tweets_read_the_same_from_a_spreadsheet_or_an_editor(tweet_files, save):
    expected = DataFiles.among([tweet_files]).tweets()
    dataset = tweet_files / "dataset.conll"
    dataset.write_text("\r\n".join(map(save, dataset.read_text().splitlines())), "utf-8-sig")
    (tweet_files / "._dataset.conll").write_bytes(b"\x00\x05\x16\x07")
    assert DataFiles.among([tweet_files, dataset]).tweets() == expected


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [("\t3\tk1", "\tn/a\tk1", "line 5 has the head"), ("2\ttoken", "7\ttoken", "line 6 has the id 7")],
)
def test_a_row_that_would_change_the_tree_is_named(tweet_files, old, new, message):
    with pytest.raises(BadInput, match=message):
        with_first_tweet(tweet_files, old, new)


@pytest.mark.parametrize(("content", "message"), [("chai".encode("utf-16"), "UTF-8"), (b"\n", "holds no")])
def test_an_empty_file_or_another_encoding_is_named(tmp_path, lexicon, content, message):
    path = tmp_path / "data"
    path.write_bytes(content)
    for read in (
        read_conllu,
        read_word_frames,
        lambda path: read_labels(path, {}),
        lambda path: build_lexicon(path, path, [], lexicon),
    ):
        with pytest.raises(BadInput, match=message):
            read(path)


@pytest.mark.parametrize("line", ["[NOUNS food]", "[NOUN food] chai", "chai / chay", "चाय"])
def test_a_bad_line_of_a_word_list_is_named(tmp_path, lexicon, line):
    path = tmp_path / "hindi.words"
    path.write_text(f"[NOUN thing]\n{line}", "utf-8")
    with pytest.raises(BadInput, match="line 2"):
        build_lexicon(path, path, [], lexicon)


def test_word_lists_build_a_lexicon_with_inflections_variants_and_english_lemmas(tmp_path, lexicon):
    (tmp_path / "hindi").write_text("[VERB act]\nnikal\n[PART negation]\nnahi/nope")
    (tmp_path / "english").write_text("[VERB give]\ngive\n[NOUN thing]\nselfiestick/ssk")
    built = build_lexicon(tmp_path / "hindi", tmp_path / "english", [], lexicon)
    assert [built.readings(each).hindi[0].entry.lemma for each in ("nikla", "nope")] == ["nikalna", "nahi"]
    assert ("give", "VERB", "give") in [entry[1:4] for entry in built.english["gave"]]
    assert built.readings("ssk").english == ("selfiestick",)


def reference(tmp_path, arguments):
    path = tmp_path / "reference.jsonl"
    frame = {"predicate": "karo", "arguments": arguments}
    path.write_text(json.dumps({"text": "app use karo", "frames": [frame]}))
    return read_word_frames(path)


def test_a_reference_may_spell_roles_as_the_paper_does(tmp_path):
    assert reference(tmp_path, {"ARGM_PRX": "use"})[0].frames[0].pairs == [("ARGM-PRX", "use")]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [({"agent": "app"}, "AGENT is not a role"), ({"ARG1": "ap"}, "“ap” is not a word")],
)
def test_a_reference_that_no_answer_could_match_is_refused(tmp_path, arguments, message):
    with pytest.raises(BadInput, match=f"line 1: {message}"):
        reference(tmp_path, arguments)


def test_a_missing_file_is_named(tweet_files):
    with pytest.raises(BadInput, match=r"train-annot\.json"):
        DataFiles.among([tweet_files / "dataset.conll"]).tweets()


def test_verbs_inflect_by_the_shape_of_their_stem():
    assert {("nikla", "perfect"), ("nikalta", "habitual")} <= set(verb_forms("nikal"))
    assert {("khaya", "perfect"), ("khaunga", "future")} <= set(verb_forms("kha"))


def test_a_tweet_near_one_that_measures_is_left_out():
    tweets = ["@user Usne KAL khana khaya https://t.co/x", "usne kal match dekha"]
    assert far_from(tweets, ["usne kal khana khaya yaar"]) == tweets[1:]


@pytest.mark.parametrize(
    ("line", "span", "role", "message"),
    [(2, [0, 4], "ARG0", "not fit line 2"), (1, [0, 40], "ARG0", "not fit"), (1, [0, 4], "ARG9", "ARG9")],
)
def test_labels_that_do_not_fit_their_tweet_are_refused(tmp_path, line, span, role, message):
    frames = [{"predicate": [5, 10], "arguments": [{"role": role, "span": span}]}]
    (tmp_path / "labels").write_text(json.dumps({"line": line, "frames": frames}))
    with pytest.raises(BadInput, match=message):
        read_labels(tmp_path / "labels", {1: "usne khaya"})


def test_no_set_aside_tweet_has_training_labels():
    def lines(name):
        return {json.loads(line)["line"] for line in (DATA / name).read_text().splitlines()}

    paths = [path.name for path in DATA.glob("*-labels.jsonl")]
    aside = set().union(*(lines(name) for name in paths if name.startswith("set-aside")))
    assert aside and all(aside.isdisjoint(lines(name)) for name in paths if not name.startswith("set-aside"))


def sentence(*words):
    rows = (
        GoldWord(form, "", at, at + 1, None, upos, lang, 0, "dep")
        for at, (form, upos, lang) in enumerate(words)
    )
    return GoldSentence("hi-en", "", tuple(rows))


def test_a_treebank_tweet_is_typed_with_real_spellings_and_its_masks_filled(lexicon):
    donor = sentence(("phone", "NOUN", "en"), ("pay", "VERB", "en"))
    typist = Typist(lexicon, ["nhi", "Nahin", "ghar"], [donor], 1)
    masked = sentence(("p", "NOUN", "en"), ("नहीं", "PART", "hi"))
    typed = {tuple(word.norm for word in typist.retyped(masked, True).words) for _ in range(30)}
    assert typed == {("phone", "nhi"), ("phone", "nahin")}


def test_a_paninian_argument_spans_its_subtree(tweet_files):
    [tweet, *_], _ = DataFiles.among([tweet_files]).tweets()
    nodes = (replace(tweet.nodes[0], parent=1, role=None), *tweet.nodes[1:])
    [frame] = code_mixed_sentence(tweet.ud, replace(tweet, nodes=nodes)).frames
    assert frame.evoker.predicate == 2
    assert [(each.role, each.start, each.end) for each in frame.arguments] == [("ARG1", 0, 2)]
