"""Decodes tag scores as BIO spans. Tag 0 is outside; role r has tags 2r + 1 (begin) and 2r + 2 (inside)."""

from collections.abc import Collection

import numpy as np
from numpy.typing import NDArray

Scores = NDArray[np.float32]
TaggedSpan = tuple[int, int, int]
"""The role's index, the first position, and one past the last."""


def viterbi(scores: Scores) -> list[TaggedSpan]:
    """The likeliest spans, given that an inside tag only follows a tag of its own role."""
    best = np.empty_like(scores)
    best[0] = scores[0]
    best[0, 2::2] = -np.inf
    for at in range(1, len(scores)):
        best[at] = scores[at] + best[at - 1].max()
        best[at, 2::2] = scores[at, 2::2] + np.maximum(best[at - 1, 1::2], best[at - 1, 2::2])

    spans = []
    at = len(scores) - 1
    while at >= 0:
        tag, end = int(best[at].argmax()), at + 1
        while tag and tag % 2 == 0:
            at -= 1
            tag -= int(best[at, tag - 1] >= best[at, tag])
        if tag:
            spans.append((tag // 2, at, end))
        at -= 1
    return spans[::-1]


def decode(
    scores: Scores, predicate: int, forbidden: Collection[int], once: Collection[int]
) -> list[TaggedSpan]:
    """No span covers the predicate or has a forbidden role, and a role in `once` has at most one span."""
    scores = scores.copy()
    scores[predicate, 0], scores[predicate, 1:] = 0, -np.inf
    for role in forbidden:
        scores[:, 2 * role + 1 : 2 * role + 3] = -np.inf
    while True:
        spans = viterbi(scores)
        roles = [role for role, _, _ in spans]
        repeated = next((role for role in roles if role in once and roles.count(role) > 1), None)
        if repeated is None:
            return spans
        tags = slice(2 * repeated + 1, 2 * repeated + 3)
        rivals = [(start, end) for role, start, end in spans if role == repeated]
        start, _ = max(rivals, key=lambda span: np.exp(scores[span[0] : span[1], tags]).sum(axis=1).max())
        scores[np.arange(len(scores)) != start, tags.start] = -np.inf
