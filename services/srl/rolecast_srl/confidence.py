"""Turns the heads' probabilities, which are too sure of themselves, into the chance of being right."""

import numpy as np
from numpy.typing import NDArray

from rolecast_core.document import Lang

# A logistic regression on the dev splits: the weights of the role's and the predicate's log-odds, and a bias.
_ARGUMENT_WEIGHTS = {"en": (0.48, 0.0, -0.2), "fr": (0.41, 0.23, -1.86)}
_NEAREST_TO_CERTAIN = 1e-4


def argument_confidences(roles: NDArray[np.float32], is_predicate: float, lang: Lang) -> NDArray[np.float32]:
    """An argument is only right if its predicate is, so a doubtful predicate lowers them all."""
    role_weight, predicate_weight, bias = _ARGUMENT_WEIGHTS[lang]
    scores = role_weight * _log_odds(roles) + predicate_weight * _log_odds(np.float32(is_predicate)) + bias
    confidences: NDArray[np.float32] = 1 / (1 + np.exp(-scores))
    return confidences


def _log_odds(probabilities: NDArray[np.float32] | np.float32) -> NDArray[np.float32]:
    held = np.clip(probabilities, _NEAREST_TO_CERTAIN, 1 - _NEAREST_TO_CERTAIN)
    return np.asarray(np.log(held / (1 - held)))
