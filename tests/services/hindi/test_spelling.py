import pytest
from hypothesis import given
from hypothesis import strategies as st

from rolecast_hindi.devanagari import is_devanagari, romanise
from rolecast_hindi.sentences import token_sentences, tokenize


@pytest.mark.parametrize(
    ("word", "typed"),
    [
        ("करना", "karna"),
        ("समझना", "samajhna"),
        ("नहीं", "nahin"),
        ("ज़रूर", "zaroor"),
        ("लड़की", "ladki"),
        ("न", "na"),
    ],
)
def test_devanagari_is_romanised_without_its_silent_vowels(word, typed):
    assert romanise(word) == typed


@given(st.text("कखगचजतदनपमरलसहािीुेों्अआए", min_size=1, max_size=8))
def test_no_devanagari_is_left_in_a_romanised_word(word):
    assert not is_devanagari(romanise(word))


@pytest.mark.parametrize(
    ("form", "spellings"),
    [
        ("nahi", "nhi nai nahin NAHIII नहीं"),
        ("bahut", "bohot bht bahuuuut बहुत"),
        ("karenge", "krenge karengey करेंगे"),
        ("khareeda", "kharida khrida ख़रीदा"),
        ("gayi", "gai gyi गई"),
        ("nayi", "नई नयी"),
    ],
)
def test_the_spellings_of_a_hindi_word_lead_to_its_normal_form(lexicon, form, spellings):
    assert {lexicon.readings(each).hindi[0].entry.form for each in spellings.split()} == {form}


@pytest.mark.parametrize(
    ("typed", "form"), [("goooood", "good"), ("sooooo", "so"), ("ppl", "people"), ("schl", "school")]
)
def test_english_is_read_through_elongation_and_chat_spelling(lexicon, typed, form):
    assert lexicon.readings(typed).english[0] == form


def test_english_clitics_are_words_with_or_without_their_apostrophe():
    assert [token.form for token in tokenize("I'm ok, dont cry")] == ["I", "'m", "ok", ",", "do", "nt", "cry"]


def test_faces_abbreviations_and_ready_split_clitics_are_one_token_each():
    tokens = tokenize("I 'm Smt. Rao -_- Rs. 5 :3 ratio 2:3 aayi govt. Ab")
    assert " ".join(token.form for token in tokens) == "I 'm Smt. Rao -_- Rs. 5 :3 ratio 2:3 aayi govt . Ab"
    assert [token.form for token in tokens if token.kind == "emoji"] == ["-_-", ":3"]


@given(st.lists(st.sampled_from(["hai", "Wo", ".", "।", "\n", "😂", '"', ","]), max_size=150).map(" ".join))
def test_sentences_hold_every_token_once_and_in_order(text):
    tokens = tokenize(text)
    assert [token for sentence in token_sentences(text) for token in sentence] == tokens
