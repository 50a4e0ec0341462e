"""Turns the heads' probabilities, which are too sure of themselves, into the chance of being right."""

import math

from rolecast_models.folder import Calibration

ENGLISH = Calibration(role=0.48, bias=-0.2, sense=1.0, count=0.0)
"""Fitted on the English Web Treebank's dev split. French varies with its data, so each model has its own."""
_NEAREST_TO_CERTAIN = 5e-4
"""What a `confidence` of three decimals can tell apart."""


def argument_confidence(role: float, is_predicate: float, calibration: Calibration) -> float:
    """An argument is only right if its predicate is, so a doubtful predicate lowers them all."""
    score = calibration.role * log_odds(role) + calibration.predicate * log_odds(is_predicate)
    return 1 / (1 + math.exp(-score - calibration.bias))


def log_odds(probability: float) -> float:
    held = min(max(probability, _NEAREST_TO_CERTAIN), 1 - _NEAREST_TO_CERTAIN)
    return math.log(held / (1 - held))
