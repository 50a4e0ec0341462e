import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rolecast.evaluation.bootstrap import Estimate, differences, scores
from rolecast.evaluation.counts import Counts

RIGHT, WRONG = Counts(1, 1, 1), Counts(0, 1, 1)
COUNTS = st.builds(
    lambda right, extra, lost: Counts(right, right + extra, right + lost), *[st.integers(0, 9)] * 3
)


def estimate(documents):
    return scores(documents).f1


def test_the_interval_is_that_of_a_proportion():
    f1 = estimate([RIGHT, WRONG] * 200)

    assert (f1.value, f1.low, f1.high) == pytest.approx((50, 45.1, 54.9), abs=0.6)


def test_documents_are_drawn_whole():
    few, many = estimate([Counts(50, 50, 50), Counts(0, 50, 50)] * 4), estimate([RIGHT, WRONG] * 200)

    assert few.low < many.low - 10


def test_a_draw_without_a_rare_role_does_not_count_as_zero():
    assert scores([RIGHT, *[Counts()] * 50]).recall == Estimate(100, 100, 100)


def test_a_paired_difference_finds_a_steady_gain_that_the_separate_intervals_hide():
    worse = [Counts(0, 10, 10), Counts(9, 10, 10)] * 10
    better = [each + Counts(right=1) for each in worse]

    gain = differences(better, worse)["f1"]

    assert estimate(better).low < estimate(worse).high
    assert (gain.value, gain.low, gain.high) == pytest.approx((10, 10, 10))


@settings(max_examples=15)
@given(st.lists(COUNTS, min_size=1, max_size=8))
def test_a_method_does_not_differ_from_itself(documents):
    assert differences(documents, documents)["f1"] == Estimate(0, 0, 0)
