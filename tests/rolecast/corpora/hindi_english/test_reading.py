import json
from pathlib import Path

import pytest

from rolecast.corpora.hindi_english.data_files import DataFiles
from rolecast.corpora.hindi_english.real_tweets import far_from, read_labels
from rolecast.corpora.hindi_english.treebanks import code_mixed_sentence, read_conllu
from rolecast.corpora.hindi_english.tweets import read_tweets
from rolecast.corpora.hindi_english.word_frames import read_word_frames
from rolecast.training.hindi_english.word_lists import build_lexicon
from rolecast_core.errors import BadInput
from rolecast_hindi import folder
from support.hindi import write_tweets

DATA = Path(__file__).parents[4] / "data" / "hindi-english"


@pytest.fixture(scope="module")
def lexicon():
    return folder.load_lexicon(folder.SHIPPED)


@pytest.fixture
def tweet_files(tmp_path):
    return write_tweets(tmp_path)


def read(*paths):
    return read_tweets(DataFiles(paths))


def with_first_tweet(tweet_files, old, new):
    dataset = tweet_files / "dataset.conll"
    dataset.write_text(dataset.read_text().replace(old, new, 1))
    return read(tweet_files)[0][0]


@pytest.mark.parametrize(
    ("typed", "role"),
    [("ARG0de", "ARG0"), ("ARG2_SO", "ARG2-SOU"), ("ARG2_ATTr", "ARG2-ATTR"), ("ARG", None)],
)
def test_a_mistyped_label_is_read_as_the_one_meant(tweet_files, typed, role):
    assert with_first_tweet(tweet_files, "ARG0", typed).nodes[0].role == role


def test_the_files_join_around_empty_nodes(tweet_files):
    tweet = with_first_tweet(tweet_files, "4\ttoken", "4\tNULL\t_\t_\tPRP\t_\t\tk4\tNULL\tARG2\n5\ttoken")
    assert [node.ud and node.ud.position for node in tweet.nodes] == [0, 1, 2, None, 3]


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
    def contents(tweets, ud_tweets):
        return repr(tweets), [repr(node.parent) for tweet in tweets for node in tweet.nodes], ud_tweets

    expected = contents(*read(tweet_files))
    dataset = tweet_files / "dataset.conll"
    dataset.write_text("\r\n".join(map(save, dataset.read_text().splitlines())), "utf-8-sig")
    (tweet_files / "._dataset.conll").write_bytes(b"\x00\x05\x16\x07")
    assert contents(*read(tweet_files, dataset)) == expected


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
    for reader in (
        read_conllu,
        read_word_frames,
        lambda path: read_labels(path, {}),
        lambda path: build_lexicon(path, path, [], lexicon),
    ):
        with pytest.raises(BadInput, match=message):
            reader(path)


def reference(tmp_path, arguments):
    path = tmp_path / "reference.jsonl"
    frame = {"predicate": "karo", "arguments": arguments}
    path.write_text(json.dumps({"text": "app use karo", "frames": [frame]}))
    return read_word_frames(path)


def test_a_reference_may_spell_roles_as_the_paper_does(tmp_path):
    assert reference(tmp_path, {"ARGM_PRX": "use"}) == [("app use karo", [("karo", [("ARGM-PRX", "use")])])]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [({"agent": "app"}, "AGENT is not a role"), ({"ARG1": "ap"}, "“ap” is not a word")],
)
def test_a_reference_that_no_answer_could_match_is_refused(tmp_path, arguments, message):
    with pytest.raises(BadInput, match=f"line 1: {message}"):
        reference(tmp_path, arguments)


def test_a_missing_file_is_named(tweet_files):
    with pytest.raises(BadInput, match=r"train-annot\.json"):
        read(tweet_files / "dataset.conll")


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


def test_a_paninian_argument_spans_its_subtree(tweet_files):
    tweet = with_first_tweet(tweet_files, "3\tk1\thi\tARG0", "2\tnmod\thi\t_")
    [frame] = code_mixed_sentence(tweet.ud, tweet).frames
    assert frame.evoker.predicate == 2
    assert [(each.role, each.start, each.end) for each in frame.arguments] == [("ARG1", 0, 2)]
