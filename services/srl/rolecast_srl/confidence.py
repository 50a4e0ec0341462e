"""Turns the heads' probabilities, which are too sure of themselves, into the chance of being right."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from rolecast_models.folder import Calibration

ENGLISH = Calibration(role=0.48, bias=-0.2)
"""Fitted on the English Web Treebank's dev split. French varies with its data, so each model has its own."""
_NEAREST_TO_CERTAIN = 5e-4
"""What a `confidence` of three decimals can tell apart."""


def argument_confidences(
    roles: NDArray[np.float32], is_predicate: float, calibration: Calibration
) -> NDArray[np.float32]:
    """An argument is only right if its predicate is, so a doubtful predicate lowers them all."""
    scores = calibration.role * log_odds(roles) + calibration.predicate * log_odds(is_predicate)
    confidences: NDArray[np.float32] = 1 / (1 + np.exp(-scores - calibration.bias))
    return confidences


def log_odds(probabilities: ArrayLike) -> NDArray[np.float32]:
    held = np.asarray(probabilities, np.float32).clip(_NEAREST_TO_CERTAIN, 1 - _NEAREST_TO_CERTAIN)
    return np.asarray(np.log(held / (1 - held)))
