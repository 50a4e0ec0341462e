import json
from itertools import islice
from pathlib import Path
from random import Random

import pytest

from rolecast.hindi_english.corpora import Corpora, draw_sentences
from rolecast.hindi_english.data_files import DataFiles
from rolecast.hindi_english.gold import flatten
from rolecast.hindi_english.inflection import verb_forms
from rolecast.hindi_english.recipe import far_from
from rolecast.hindi_english.treebanks import read_conllu
from rolecast.hindi_english.typed_sentences import parse_typed_sentence, read_typed_sentences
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


@pytest.mark.parametrize(
    ("content", "message"), [("chai".encode("utf-16"), "Save it as UTF-8"), (b"\n", "holds no")]
)
def test_an_empty_file_or_another_encoding_is_named(tmp_path, lexicon, content, message):
    path = tmp_path / "data"
    path.write_bytes(content)
    for read in (
        read_conllu,
        read_word_frames,
        lambda path: read_typed_sentences(path, lexicon),
        lambda path: build_lexicon(path, path, []),
    ):
        with pytest.raises(BadInput, match=message):
            read(path)


@pytest.mark.parametrize("line", ["[NOUNS food]", "[NOUN food] chai", "chai / chay", "चाय"])
def test_a_bad_line_of_a_word_list_is_named(tmp_path, line):
    path = tmp_path / "hindi.words"
    path.write_text(f"[NOUN thing]\n{line}", "utf-8")
    with pytest.raises(BadInput, match="line 2"):
        build_lexicon(path, path, [])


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


def test_a_typed_sentence_gives_languages_tags_a_tree_and_roles(lexicon):
    words = flatten(parse_typed_sentence("Riya ke bhai ne:0 app:1 use:px nahi kiya hai", lexicon))
    assert [" ".join(map(str, word)).strip() for word in words] == [
        "Riya ne PROPN 3 nmod",
        "ke hi ADP 1 case",
        "bhai hi NOUN 8 nsubj ARG0",
        "ne hi ADP 3 case",
        "app en NOUN 8 obj ARG1",
        "use en NOUN 8 compound:lvc ARGM-PRX",
        "nahi hi PART 8 advmod ARGM-NEG",
        "kiya hi VERB 0 root",
        "hai hi AUX 8 aux",
    ]


@pytest.mark.parametrize("line", ["maine:0 chai:1", "maine:agent khaya", "bola:v [woh:s aaya"])
def test_a_badly_typed_line_is_named(tmp_path, lexicon, line):
    (tmp_path / "bad.txt").write_text(f"# Comment\n{line}")
    with pytest.raises(BadInput, match="line 2"):
        read_typed_sentences(tmp_path / "bad.txt", lexicon)


def test_a_sentence_near_one_that_measures_is_left_out_however_it_is_spelt(lexicon):
    near, far = (parse_typed_sentence(each, lexicon) for each in ("maine:0 chai:1 nahi banayi", "woh:0 soya"))
    assert far_from([near, far], ["Maine aaj chaai nhi bnayi!"]) == [far]


def test_every_drawn_sentence_is_a_tree_whose_roles_hang_from_words(lexicon):
    corpora = Corpora(read_typed_sentences(DATA / "sentences.txt", lexicon), [], [], [], lexicon)
    for _, sentence in islice(draw_sentences(corpora, Random(1)), 500):
        reached = [0]
        for head in reached:
            reached += [id_ for id_, word in enumerate(sentence, 1) if word.head == head]
        assert len(reached) == len(sentence) + 1
        assert [word.deprel for word in sentence if not word.head] == ["root"]
        assert all(word.form for word in sentence)
