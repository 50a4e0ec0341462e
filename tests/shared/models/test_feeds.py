from hypothesis import given
from hypothesis import strategies as st

from rolecast_models.feeds import by_length


@given(st.lists(st.integers(1, 90), max_size=40))
def test_every_sentence_is_batched_once_and_padded_by_its_own_length(lengths):
    batches = list(by_length(lengths, step=16, budget=64))

    assert sorted(at for _, group in batches for at in group) == list(range(len(lengths)))
    assert all(
        0 <= length - lengths[at] < 16 and not length % 16 for length, group in batches for at in group
    )
    assert all(len(group) == 1 or len(group) * length <= 64 for length, group in batches)


def test_sentences_of_like_length_fill_a_batch():
    batches = by_length([9, 30, 9, 9, 30, 9, 9], step=16, budget=64)

    assert sorted(length for length, _ in batches) == [16, 16, 32]
