"""Decodes arc scores as a tree with one root, by Chu, Liu and Edmonds' algorithm."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

Scores = NDArray[np.float64]


def best_tree(scores: Scores) -> list[int]:
    """From scores [word, head], where head 0 is the root, each word's head."""
    heads: list[int] = scores.argmax(axis=1).tolist()
    if heads.count(0) == 1 and not find_cycle(heads):
        return heads
    arcs = np.vstack([np.full(scores.shape[1], -np.inf), scores])
    np.fill_diagonal(arcs, -np.inf)
    heads = _best_forest(arcs)
    if heads.count(0) == 1:
        return heads
    # Once a root costs more than any other choice can gain, the best tree has just one.
    arcs[:, 0] -= (np.ptp(scores) + 1) * len(scores)
    return _best_forest(arcs)


def _best_forest(arcs: Scores) -> list[int]:
    contractions = []
    heads = arcs.argmax(axis=1)
    while cycle := find_cycle(heads[1:].tolist()):
        is_outside = np.ones(len(arcs), bool)
        is_outside[cycle] = False
        inside, outside = np.array(cycle), is_outside.nonzero()[0]
        entering = arcs[inside][:, outside] - arcs[inside, heads[inside]][:, None]
        kept = arcs[outside]
        leaving = kept[:, inside]
        contractions.append((heads, inside, outside, entering.argmax(axis=0), leaving.argmax(axis=1)))
        arcs = np.full((len(outside) + 1,) * 2, -np.inf)
        arcs[:-1, :-1] = kept[:, outside]
        arcs[-1, :-1], arcs[:-1, -1] = entering.max(axis=0), leaving.max(axis=1)
        heads = arcs.argmax(axis=1)
    for expanded, inside, outside, entries, exits in reversed(contractions):
        to_cycle = heads[:-1] == len(outside)
        expanded[outside] = np.where(to_cycle, inside[exits], outside.take(heads[:-1], mode="clip"))
        expanded[inside[entries[heads[-1]]]] = outside[heads[-1]]
        heads = expanded
    return list(heads[1:].tolist())


def find_cycle(heads: Sequence[int]) -> list[int]:
    """The ids in one cycle, or none. `heads[0]` is the head of word 1."""
    walk_of = {0: 0}
    for first in range(1, len(heads) + 1):
        node, path = first, []
        while node not in walk_of:
            walk_of[node] = first
            path.append(node)
            node = heads[node - 1]
        if node in path:
            return path[path.index(node) :]
    return []
