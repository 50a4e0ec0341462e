from itertools import islice
from pathlib import Path
from random import Random

import pytest

from rolecast.hindi_english.corpora import Corpora, draw_sentences
from rolecast.hindi_english.data_files import DataFiles
from rolecast.hindi_english.gold import flatten
from rolecast.hindi_english.inflection import verb_forms
from rolecast.hindi_english.recipe import far_from
from rolecast.hindi_english.typed_sentences import parse_typed_sentence, read_typed_sentences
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
