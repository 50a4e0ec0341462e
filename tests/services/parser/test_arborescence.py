from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from rolecast_parser.arborescence import best_tree


def is_tree(heads):
    def reaches_root(word):
        for _ in heads:
            word = heads[word - 1] if word else 0
        return word == 0

    return list(heads).count(0) == 1 and all(map(reaches_root, range(1, len(heads) + 1)))


@given(
    st.integers(1, 5).flatmap(
        lambda n: arrays(float, (n, n + 1), elements=st.integers(-20, 20), fill=st.nothing())
    )
)
def test_the_decoder_finds_the_tree_that_brute_force_finds(scores):
    def total(heads):
        return scores[np.arange(len(scores)), list(heads)].sum()

    heads = best_tree(scores.copy())

    trees = filter(is_tree, product(range(len(scores) + 1), repeat=len(scores)))
    assert is_tree(heads)
    assert total(heads) == pytest.approx(max(map(total, trees)))
