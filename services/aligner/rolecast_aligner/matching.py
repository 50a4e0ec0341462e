"""From the similarity of every English and French word to links."""

import numpy as np
from numpy.typing import NDArray

Matrix = NDArray[np.float32]


def link_scores(similarity: Matrix) -> Matrix:
    """How much each pair prefers each other, from 0 to 1."""
    rows, columns = similarity.shape
    distance = np.abs((np.arange(rows)[:, None] + 0.5) / rows - (np.arange(columns) + 0.5) / columns)
    weights = np.exp((similarity - 0.1 * distance) * 30)
    scores: Matrix = weights / np.sqrt(weights.sum(0, keepdims=True) * weights.sum(1, keepdims=True))
    return scores


def chosen_pairs(scores: Matrix) -> list[tuple[int, int]]:
    return [(row, column) for row, column in np.argwhere(scores > 0.35).tolist()]
