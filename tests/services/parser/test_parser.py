import re

import pytest

from rolecast_core.document import GivenWord, Options, Record

DIRECT = Options(method="direct")


def given(text, **columns):
    words = (
        GivenWord(
            form=word[0],
            start=word.start(),
            end=word.end(),
            **{key: each[at] for key, each in columns.items()},
        )
        for at, word in enumerate(re.finditer(r"\S+", text))
    )
    return Record(text=text, words=tuple(words))


def test_words_get_lemmas_tags_features_and_a_tree(pipeline):
    [document] = pipeline.label([Record(text="Les députés ont rejeté ces lois.")], DIRECT)

    words = document.sentences[0].words
    assert [(word.lemma, word.upos, word.head) for word in words] == [
        ("le", "DET", 2),
        ("député", "NOUN", 4),
        ("avoir", "AUX", 4),
        ("rejeter", "VERB", 0),
        ("ce", "DET", 6),
        ("loi", "NOUN", 4),
        (".", "PUNCT", 4),
    ]
    assert "Number=Plur" in words[1].feats


def test_des_splits_only_where_it_is_a_contraction(pipeline):
    [document] = pipeline.label([Record(text="Des amis lisent la liste des élus aux enfants.")], DIRECT)

    words = document.sentences[0].words
    assert " ".join(word.form for word in words) == "Des amis lisent la liste de les élus à les enfants ."
    assert (words[5].start, words[5].end) == (words[6].start, words[6].end)


def test_given_columns_are_kept_and_empty_ones_filled(pipeline):
    record = given("Le maire parle", head=[3, None, None], lemma=[None, "édile", None])

    [document] = pipeline.label([record], DIRECT)

    assert [(word.lemma, word.head) for word in document.sentences[0].words] == [
        ("le", 3),
        ("édile", 3),
        ("parler", 0),
    ]


@pytest.mark.parametrize(
    ("record", "cause"),
    [
        (given("Le maire parle", head=[2, 1, 0]), "cycle"),
        (given("Le maire parle", head=[2, 9, 0]), "does not have"),
        (given("mot " * 1001), "limit"),
    ],
)
def test_an_impossible_sentence_is_refused_with_its_cause(pipeline, record, cause):
    [document] = pipeline.label([record], DIRECT)

    assert cause in document.error.detail


def test_a_given_sentence_longer_than_the_encoders_window_stays_whole(pipeline):
    [document] = pipeline.label(
        [given("anticonstitutionnellement " * 130 + "Le maire défend le projet")], DIRECT
    )

    [sentence] = document.sentences
    assert len(sentence.words) == 135
    assert "défend" in [frame.predicate.text for frame in sentence.frames]
