"""Decodes arc scores by Eisner's algorithm. With no crossing arcs, every argument is one unbroken span."""

import numpy as np
from numpy.typing import NDArray


def best_projective_tree(scores: NDArray[np.float32]) -> list[int]:
    """From scores [word, head], where head 0 is the root, each word's head. Just one word has the root."""
    size = len(scores)
    arc = scores[:, 1:].T
    # Indexed by a head and the span's other end. An open span ends in a dependent that may yet grow.
    closed, opened = np.zeros((2, size, size))
    closed_at, opened_at = np.zeros((2, size, size), dtype=int)
    for width in range(1, size):
        left = np.arange(size - width)
        right = left + width
        first, last = left[:, None], right[:, None]
        inner = first + np.arange(width)
        joined = closed[first, inner] + closed[last, inner + 1]
        opened_at[left, right] = opened_at[right, left] = left + joined.argmax(1)
        opened[left, right] = joined.max(1) + arc[left, right]
        opened[right, left] = joined.max(1) + arc[right, left]
        for head, end, outermost in ((first, last, inner + 1), (last, first, inner)):
            grown = opened[head, outermost] + closed[outermost, end]
            closed[head, end] = grown.max(1, keepdims=True)
            closed_at[head, end] = outermost[:, :1] + grown.argmax(1, keepdims=True)

    root = int((scores[:, 0] + closed[:, 0] + closed[:, -1]).argmax())
    heads = [0] * size
    spans = [(root, 0), (root, size - 1)]
    for governor, edge in spans:
        if governor != edge:
            dependent = int(closed_at[governor, edge])
            heads[dependent] = governor + 1
            cut = int(opened_at[governor, dependent])
            spans += [(dependent, edge), (min(governor, dependent), cut), (max(governor, dependent), cut + 1)]
    return heads
