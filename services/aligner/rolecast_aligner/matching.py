"""From the similarity of every English and French word to links."""

import numpy as np
from numpy.typing import NDArray

Matrix = NDArray[np.float32]

# Chosen on the first 100 pairs of the Hansard alignment set.
_SHARPNESS = 15
_DISTANCE_COST = 0.2
_SURE = 0.5
_NEARLY_AS_GOOD = 0.8
_BESIDE_A_SURE_LINK = 0.05


def link_scores(similarity: Matrix) -> Matrix:
    """The geometric mean of the two directions' probabilities. Word order breaks near ties."""
    rows, columns = similarity.shape
    distance = np.abs((np.arange(rows)[:, None] + 0.5) / rows - (np.arange(columns) + 0.5) / columns)
    weights = np.exp((similarity - _DISTANCE_COST * distance) * _SHARPNESS)
    scores: Matrix = weights / np.sqrt(weights.sum(0, keepdims=True) * weights.sum(1, keepdims=True))
    return scores


def chosen_pairs(scores: Matrix) -> list[tuple[int, int]]:
    """The sure links, and weaker ones that join a neighbour's: "is" goes with "enough" to "suffit"."""
    linked = (scores > _SURE) & (scores > _NEARLY_AS_GOOD * scores.max(axis=1, keepdims=True))
    for row in np.flatnonzero(~linked.any(axis=1)):
        column = scores[row].argmax()
        if scores[row, column] > _BESIDE_A_SURE_LINK and linked[max(row - 1, 0) : row + 2, column].any():
            linked[row, column] = True
    return [(row, column) for row, column in np.argwhere(linked).tolist()]
