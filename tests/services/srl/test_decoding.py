from itertools import pairwise, product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from rolecast_srl.decoding import decode, viterbi


def scores(longest, tags):
    shapes = st.tuples(st.integers(1, longest), st.just(tags))
    return arrays(np.float32, shapes, elements=st.integers(-9, 0), fill=st.nothing())


def decode_one(table, predicate, forbidden, once):
    barred = np.isin(np.arange(table.shape[1] // 2), forbidden)
    return decode(table[None], [len(table)], [predicate], barred[None], once)[0]


@given(scores(5, 5))
def test_viterbi_finds_the_tagging_that_brute_force_finds(table):
    def is_valid(tags):
        return all(tag % 2 or not tag or before in (tag - 1, tag) for before, tag in pairwise([0, *tags]))

    def total(tags):
        return table[np.arange(len(table)), list(tags)].sum()

    tags = [0] * len(table)
    for role, start, end in viterbi(table[None], [len(table)])[0]:
        tags[start:end] = [2 * role + 1] + [2 * role + 2] * (end - start - 1)

    assert total(tags) == pytest.approx(
        max(map(total, filter(is_valid, product(range(5), repeat=len(table)))))
    )


@given(scores(12, 9), st.data())
def test_a_frame_never_breaks_its_constraints(table, data):
    predicate = data.draw(st.integers(0, len(table) - 1))

    spans = decode_one(table, predicate, forbidden=[3], once={0, 1})

    roles = [role for role, _, _ in spans]
    assert 3 not in roles and roles.count(0) <= 1 and roles.count(1) <= 1
    assert not any(start <= predicate < end for _, start, end in spans)


@given(st.lists(scores(8, 7), min_size=2, max_size=4))
def test_frames_decoded_together_come_out_as_they_do_alone(tables):
    padded = np.stack([np.pad(table, ((0, 8 - len(table)), (0, 0))) for table in tables])
    nothing_forbidden = np.zeros((len(tables), 3), bool)

    together = decode(padded, [len(table) for table in tables], [0] * len(tables), nothing_forbidden, {0, 1})

    assert together == [decode_one(table, 0, [], {0, 1}) for table in tables]


def test_the_likelier_of_two_spans_keeps_a_numbered_role():
    table = np.log(np.array([[0.3, 0.6, 0.1], [1, 1e-9, 1e-9], [0.1, 0.8, 0.1]], dtype=np.float32))

    assert decode_one(table, 1, forbidden=[], once={0}) == [(0, 2, 3)]
