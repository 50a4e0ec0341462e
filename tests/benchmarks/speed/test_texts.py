from statistics import mean

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from speed.texts import WARM_UP, Data, Skipped, distinct, ratio, same_length_mix

TEXTS = st.lists(st.text("abcde", min_size=1, max_size=40), min_size=20, max_size=60, unique=True)


def test_texts_that_the_models_would_read_alike_count_once():
    alike = ["Nous votons.", "RT @maire: nous votons ! https://example.org/1 🎉", "@user Nous votons http"]
    assert len(distinct([*alike, "Vous votez.", "@maire https://example.org/2"])) == 2


@settings(derandomize=True, deadline=None, max_examples=40)
@given(TEXTS, st.integers(1, 9))
def test_a_sample_has_the_mean_length_of_the_whole_and_keeps_its_order(texts, count):
    texts = texts[: len(texts) // count * count]
    sample, lengths = same_length_mix(texts, count), [len(text) for text in texts]
    assert len(sample) == count
    assert abs(mean(map(len, sample)) - mean(lengths)) <= (max(lengths) - min(lengths)) / count
    assert list(sample) == [text for text in texts if text in sample]


def test_no_text_is_met_twice_and_a_genre_that_the_folder_lacks_is_invented(tmp_path):
    (tmp_path / "tweets").mkdir()
    (tmp_path / "tweets" / "mine.txt").write_text("\n".join(f"Vote {'a' * (at % 50)}" for at in range(200)))
    data = Data(tmp_path, tmp_path)
    assert len(data.texts("tweets", 1000)) == len(set(data.texts("tweets", 1000))) == 50
    assert len(data.texts("news", 4)) == WARM_UP + 4
    assert data.invented == ["news"]


def test_a_part_without_its_file_is_skipped_with_the_file_s_name(tmp_path):
    with pytest.raises(Skipped, match=r"french-deep/dev\.jsonl"):
        Data(None, tmp_path).file("french-deep/dev.jsonl")


def test_a_ratio_is_judged_before_it_is_rounded():
    assert str(ratio("A", 199.9, 100, 2)) == "| A | 2.00× (199.9 against 100.0 a second) | 2× | **no** |"
