"""Decodes arc scores as a tree with one root, by Chu, Liu and Edmonds' algorithm."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

Scores = NDArray[np.float64]


def best_tree(scores: Scores) -> list[int]:
    """From scores [word, head], where head 0 is the root, each word's head."""
    arcs = np.vstack([np.full(scores.shape[1], -np.inf), scores])
    np.fill_diagonal(arcs, -np.inf)
    greedy: list[int] = arcs[1:].argmax(axis=1).tolist()
    if greedy.count(0) == 1 and not find_cycle(greedy):
        return greedy
    # Once a root costs more than any other choice can gain, the best tree has just one.
    arcs[:, 0] -= (np.ptp(scores) + 1) * len(scores)

    contractions = []
    heads = arcs.argmax(axis=1)
    while cycle := find_cycle(heads[1:].tolist()):
        inside, outside = np.array(cycle), np.setdiff1d(np.arange(len(arcs)), cycle)
        entering = arcs[np.ix_(inside, outside)] - arcs[inside, heads[inside]][:, None]
        leaving = arcs[np.ix_(outside, inside)]
        contractions.append((heads, inside, outside, entering.argmax(axis=0), leaving.argmax(axis=1)))
        arcs = np.pad(arcs[np.ix_(outside, outside)], (0, 1), constant_values=-np.inf)
        arcs[-1, :-1], arcs[:-1, -1] = entering.max(axis=0), leaving.max(axis=1)
        heads = arcs.argmax(axis=1)
    for expanded, inside, outside, entries, exits in reversed(contractions):
        for node, head in enumerate(heads[:-1]):
            expanded[outside[node]] = inside[exits[node]] if head == len(outside) else outside[head]
        expanded[inside[entries[heads[-1]]]] = outside[heads[-1]]
        heads = expanded
    return [int(head) for head in heads[1:]]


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
