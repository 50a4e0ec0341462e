import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from rolecast_srl.confidence import argument_confidences

PROBABILITIES = st.floats(0, 1, width=32)


@given(st.lists(PROBABILITIES, min_size=1), PROBABILITIES, st.sampled_from(["fr", "en"]))
def test_calibration_keeps_the_order_of_labels_and_is_never_certain(roles, is_predicate, lang):
    confidences = argument_confidences(np.sort(np.array(roles, np.float32)), is_predicate, lang)

    assert (np.diff(confidences) >= -1e-6).all()
    assert confidences[0] > 0 and confidences[-1] < 1


def test_a_doubtful_predicate_lowers_its_french_arguments():
    roles = np.array([0.9], np.float32)

    assert argument_confidences(roles, 0.6, "fr") < argument_confidences(roles, 0.99, "fr")
