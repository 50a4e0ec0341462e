import numpy as np

from projectors.mbert import Similarity, mutual_links
from projectors.voting import Candidate, count_votes, project_by_votes
from rolecast_core.spans import Evoker, RoleSpan, SpanFrame
from support.built import words

FRENCH = words(
    "Il/PRON/2/nsubj fait/VERB/0/root confiance/NOUN/2/obj à/ADP/5/case Paris/PROPN/2/obl ./PUNCT/2/punct"
)
TRUST = SpanFrame(
    evoker=Evoker(predicate=1, roleset="trust.01"),
    arguments=[RoleSpan(role=role, start=at, end=at + 1, head=at) for role, at in (("ARG0", 0), ("ARG1", 2))],
)


def ballots(*candidates):
    return {
        english: [Candidate(1, score, at) for at, score in each.items()]
        for english, each in enumerate(candidates)
    }


def spans(frame):
    return [(each.role, each.start, each.end) for each in frame.arguments]


def test_votes_come_before_scores():
    cosines = np.array([[0.9, 0.6, 0.1], [0.1, 0.5, 0.7]], np.float32)

    counted = count_votes(Similarity([(0,), (0,)], [(0,), (1,), (2,)], cosines))

    assert counted == {0: [Candidate(2, 0.6, 1), Candidate(1, 0.9, 0), Candidate(1, 0.7, 2)]}


def test_a_predicate_lands_on_a_verb_and_a_head_brings_its_phrase():
    [frame] = project_by_votes([TRUST], FRENCH, ballots({0: 0.8}, {2: 0.9, 1: 0.6}, {4: 0.9}))

    assert frame.evoker.predicate == 1
    assert spans(frame) == [("ARG0", 0, 1), ("ARG1", 3, 5)]


def test_a_predicate_that_reaches_no_verb_gives_no_frame():
    assert project_by_votes([TRUST], FRENCH, ballots({0: 0.8}, {2: 0.9}, {4: 0.9})) == []


def test_the_higher_score_takes_a_word_that_two_labels_want():
    [frame] = project_by_votes([TRUST], FRENCH, ballots({4: 0.5}, {1: 0.9}, {4: 0.9}))

    assert spans(frame) == [("ARG1", 3, 5)]


def test_a_link_needs_both_directions_and_reaches_both_words_of_a_contraction():
    cosines = np.array([[0.9, 0.2], [0.8, 0.3]], np.float32)

    links = mutual_links(Similarity([(0,), (1,)], [(0, 1), (2,)], cosines))

    assert [(link.english, link.french) for link in links] == [(0, 0), (0, 1)]
