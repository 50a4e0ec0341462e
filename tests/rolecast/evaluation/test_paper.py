import pytest
from hypothesis import given
from hypothesis import strategies as st

from rolecast.evaluation.paper import SCOPES, score_pair
from rolecast_core.document import Link
from rolecast_core.spans import Evoker, RoleSpan, SpanFrame
from support.built import words

ENGLISH = words("He/PRON/3/nsubj has/AUX/3/aux backed/VERB/0/root the/DET/5/det reform/NOUN/3/obj")
LINKS = [Link(english=at, french=at, score=0.9) for at in range(5)]


def frame(predicate, *arguments, roleset="back.01"):
    spans = [RoleSpan(role=role, start=start, end=end, head=start) for role, start, end in arguments]
    return SpanFrame(evoker=Evoker(predicate=predicate, roleset=roleset), arguments=spans)


BACK = frame(2, ("ARG0", 0, 1), ("ARG1", 3, 5))


def tally(english, french, links=LINKS, reading="every frame"):
    return score_pair(ENGLISH, english, french, links, reading).outcomes


@pytest.mark.parametrize(
    ("french", "expected"),
    [
        (BACK, (4, 0, 0)),
        (frame(2, ("ARG0", 0, 1), ("ARG2", 3, 5)), (2, 2, 0)),
        (frame(2, ("ARG0", 0, 2), ("ARG1", 4, 5)), (3, 1, 1)),
        (frame(2, ("ARG0", 0, 1), ("ARGM-LOC", 3, 5)), (2, 0, 2)),
        (frame(2, ("ARG0", 0, 1), ("ARG1", 3, 4), ("C-ARG1", 4, 5)), (4, 0, 0)),
        (frame(1, ("ARG0", 0, 1), ("ARG1", 3, 5)), (0, 4, 4)),
    ],
)
def test_each_aligned_word_counts_and_a_wrong_label_is_only_a_false_positive(french, expected):
    assert tally([BACK], [french]) == expected


def test_words_without_a_link_do_not_count():
    assert tally([BACK], [frame(2, ("ARG0", 0, 1))], LINKS[:3]) == (2, 0, 0)


def test_the_readings_differ_on_auxiliaries_and_nouns():
    english = [frame(1, roleset="have.01"), BACK, frame(4, ("ARG0", 0, 1), roleset="reform.01")]

    assert [tally(english, [BACK], reading=each)[2] for each in SCOPES] == [3, 3, 1, 0]


def test_an_unaligned_predicate_costs_its_arguments_unless_the_reading_leaves_it_out():
    links = LINKS[:2] + LINKS[3:]

    assert tally([BACK], [BACK], links) == (0, 3, 3)
    assert tally([BACK], [BACK], links, "linked predicates") == (0, 0, 0)


def test_of_two_english_predicates_the_better_linked_is_paired():
    links = [*LINKS[2:], LINKS[0], Link(english=1, french=2, score=0.3)]

    assert tally([frame(1, roleset="have.01"), BACK], [BACK], links) == (4, 1, 1)


@given(st.sets(st.tuples(st.integers(0, 4), st.integers(0, 4))))
def test_every_linked_french_label_is_a_true_or_a_false_positive(pairs):
    links = [Link(english=one, french=other, score=0.9) for one, other in pairs]

    assert sum(tally([BACK], [BACK], links)[:2]) == sum(other != 1 for _, other in pairs)
