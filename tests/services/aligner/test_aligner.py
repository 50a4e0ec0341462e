import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from rolecast_aligner.matching import chosen_pairs, link_scores
from rolecast_core.document import Options, Record


@given(st.integers(1, 12).flatmap(lambda size: st.permutations(range(size))))
def test_clear_likeness_wins_over_word_order(order):
    similarity = 0.2 + 0.7 * np.eye(len(order), dtype=np.float32)[order]

    scores = link_scores(similarity)

    assert chosen_pairs(scores) == list(enumerate(order))
    assert scores.min() >= 0 and scores.max() <= 1 + 1e-6


def test_links_cross_skip_noise_and_carry_a_runner_up(pipeline):
    record = Record(text="😡 Elle vend une voiture rouge.", english="She sells a red car.")

    [trace] = pipeline.explain([record], Options())[0].sentences

    pairs = {(trace.english_words[link.english].form, trace.words[link.french].form) for link in trace.links}
    assert pairs == {
        ("She", "Elle"),
        ("sells", "vend"),
        ("a", "une"),
        ("red", "rouge"),
        ("car", "voiture"),
        (".", "."),
    }
    assert all(link.runner_up.score < link.score for link in trace.links)
