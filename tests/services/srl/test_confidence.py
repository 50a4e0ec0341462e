import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from rolecast_models.folder import Calibration, ModelFolder
from rolecast_srl.confidence import ENGLISH, argument_confidence

FRENCH = ModelFolder.open().manifest.calibration
PROBABILITIES = st.floats(0, 1, width=32)


@given(st.lists(PROBABILITIES, min_size=1), PROBABILITIES, st.sampled_from([FRENCH, ENGLISH]))
def test_calibration_keeps_the_order_of_labels_and_is_never_certain(roles, is_predicate, calibration):
    confidences = [argument_confidence(role, is_predicate, calibration) for role in sorted(roles)]

    assert (np.diff(confidences) >= -1e-6).all()
    assert confidences[0] > 0 and confidences[-1] < 1


def test_a_doubtful_predicate_lowers_its_french_arguments():
    assert argument_confidence(0.9, 0.6, FRENCH) < argument_confidence(0.9, 0.99, FRENCH)


@given(st.floats(0.125, 0.875, width=32), PROBABILITIES)
def test_with_no_calibration_a_role_keeps_its_own_probability(role, is_predicate):
    assert np.allclose(argument_confidence(role, is_predicate, Calibration()), role)
