from statistics import mean

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rolecast_core.errors import BadInput
from speed.texts import Data, Skipped, corpus_of, distinct, read_corpora, same_length_mix

TEXTS = st.lists(st.text("abcde", min_size=1, max_size=40), min_size=20, max_size=60, unique=True)


def test_texts_that_the_models_would_read_alike_count_once():
    alike = ["Nous votons.", "RT @maire: nous votons ! https://example.org/1 🎉", "@user Nous votons http"]
    assert len(distinct([*alike, "Vous votez.", "@maire https://example.org/2"])) == 2


@settings(derandomize=True, deadline=None, max_examples=40)
@given(TEXTS, st.integers(1, 80))
def test_no_part_meets_a_text_twice(texts, size):
    corpus = corpus_of(texts * 2, [size, size * 3, size * 2, size])
    for timed in (corpus.large, corpus.medium, corpus.small):
        assert timed
        seen = [*corpus.warm_up, *timed, *corpus.profiled]
        assert len(set(seen)) == len(seen)


@settings(derandomize=True, deadline=None, max_examples=40)
@given(TEXTS, st.integers(1, 9))
def test_a_sample_has_the_mean_length_of_the_whole_and_keeps_its_order(texts, count):
    texts = texts[: len(texts) // count * count]
    sample, lengths = same_length_mix(texts, count), [len(text) for text in texts]
    assert len(sample) == count
    assert abs(mean(map(len, sample)) - mean(lengths)) <= (max(lengths) - min(lengths)) / count
    assert list(sample) == [text for text in texts if text in sample]


def test_too_few_texts_are_refused():
    with pytest.raises(BadInput, match="distinct texts"):
        corpus_of(["Nous votons."] * 100, [1, 3, 2, 1])


def test_a_genre_that_the_folder_lacks_is_invented_and_says_so(tmp_path):
    (tmp_path / "tweets").mkdir()
    (tmp_path / "tweets" / "mine.txt").write_text("\n".join(f"Vote {'a' * size}" for size in range(1, 30)))
    corpora = read_corpora(tmp_path, scale=1)
    assert {genre: each.is_invented for genre, each in corpora.items()} == {"tweets": False, "news": True}
    assert all(text.startswith("Vote a") for text in corpora["tweets"].large)


def test_a_part_without_its_file_is_skipped_with_the_file_s_name():
    with pytest.raises(Skipped, match=r"alignment/enfr\.gold"):
        Data(None, read_corpora(None, scale=1), "HEAD").file("alignment/enfr.gold")
