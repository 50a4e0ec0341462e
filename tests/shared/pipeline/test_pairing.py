import pytest
from hypothesis import given
from hypothesis import strategies as st

from rolecast_core.document import Options, Record
from rolecast_pipeline.pairing import clean_text, pair_sentences

lengths = st.lists(st.integers(1, 200), min_size=1, max_size=8)


@given(lengths, lengths)
def test_every_french_sentence_gets_english_in_order(french, english):
    paired = pair_sentences(french, english)

    assert len(paired) == len(french)
    assert all(each and each[0] >= 0 and each[-1] < len(english) for each in paired)
    assert [each[0] for each in paired] == sorted(each[0] for each in paired)
    assert {at for each in paired for at in each} == set(range(len(english)))


def test_two_short_english_sentences_go_with_one_long_french_one():
    assert pair_sentences([100, 20], [45, 50, 18]) == [range(0, 2), range(2, 3)]
    assert pair_sentences([60, 4, 8], [19, 42, 14]) == [range(0, 2), range(2, 3), range(2, 3)]


@pytest.mark.parametrize(
    ("text", "cleaned"),
    [
        ("RT @compte: Il parle aux élus 😡 https://example.org #débat", "Il parle aux élus"),
        ("jsuis pas là, C est tout", "je suis pas là, C'est tout"),
        ("A-t-il vu Durand &amp; Fils ?", "A-t-il vu Durand & Fils ?"),
    ],
)
def test_the_translator_reads_clean_text(pipeline, text, cleaned):
    [document] = pipeline.label([Record(text=text)], Options(method="direct"))

    assert clean_text(document.sentences[0].words) == cleaned
