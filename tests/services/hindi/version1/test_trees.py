from itertools import combinations, product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from rolecast_core.document import GivenWord
from rolecast_core.tokens import whole_token
from rolecast_hindi.version1.copulas import lower_copulas, raise_copulas
from rolecast_hindi.version1.network import best_projective_tree
from rolecast_hindi.version1.sentence import TaggedWord
from rolecast_hindi.version1.stage import merged_tree


def word(id_, head, deprel="dep", upos="X", **more):
    token = whole_token("a", 0)
    columns = {"id": id_, "head": head, "deprel": deprel, "upos": upos} | token._asdict()
    return TaggedWord(token=token, lang="hi", confidence=1, **columns, **more)


def is_tree(heads):
    reached = [0]
    for head in reached:
        reached += [id_ for id_, each in enumerate(heads, 1) if each == head]
    return list(heads).count(0) == 1 and len(reached) == len(heads) + 1


def trees(size):
    return [heads for heads in product(range(size + 1), repeat=size) if is_tree(heads)]


def is_projective(heads):
    arcs = sorted(sorted(arc) for arc in enumerate(heads, 1))
    return not any(a < c < b < d for (a, b), (c, d) in combinations(arcs, 2))


@given(st.integers(1, 4), st.integers(0, 2**32))
def test_the_decoder_finds_the_best_tree_without_crossing_arcs(size, seed):
    scores = np.random.default_rng(seed).normal(size=(size, size + 1))
    best = max(filter(is_projective, trees(size)), key=lambda heads: scores[range(size), heads].sum())
    assert best_projective_tree(scores) == list(best)


@given(st.sampled_from(trees(4)), st.sampled_from(trees(4)), st.sets(st.integers(0, 3)))
def test_any_given_heads_are_kept_and_completed_to_a_tree(true, parsed, known):
    words = [
        GivenWord(form="a", start=0, end=1, head=head if at in known else None)
        for at, head in enumerate(true)
    ]
    heads = [arc.head for arc in merged_tree(words, [word(*arc) for arc in enumerate(parsed, 1)])]
    assert is_tree(heads)
    assert all(heads[at] == true[at] for at in known)


@pytest.fixture
def copular_clause():
    """movie aaj bahut boring hai"""
    return [
        word(1, 4, "nsubj", "NOUN"),
        word(2, 4, "advmod", "ADV"),
        word(3, 4, "advmod", "ADV", senses=("degree",)),
        word(4, 0, "root", "ADJ"),
        word(5, 4, "cop", "AUX", lemma="hona"),
    ]


def test_a_raised_copula_takes_the_clause_and_leaves_the_attribute_its_degree_word(copular_clause):
    assert [arc.head for arc in raise_copulas(copular_clause)] == [5, 5, 4, 5, 0]


def test_lowering_a_copula_undoes_raising_it(copular_clause):
    assert lower_copulas(raise_copulas(copular_clause)) == copular_clause
