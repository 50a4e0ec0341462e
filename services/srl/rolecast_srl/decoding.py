"""Decodes tag scores as BIO spans. Tag 0 is outside; role r has tags 2r + 1 (begin) and 2r + 2 (inside)."""

from collections.abc import Collection, Sequence
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

Scores = NDArray[np.float32]
TaggedSpan = tuple[int, int, int]
"""The role's index, the first position, and one past the last."""


def viterbi(scores: Scores, lengths: Sequence[int]) -> list[list[TaggedSpan]]:
    """From scores [frame, token, tag], the likeliest spans. An inside tag only follows a tag of its role."""
    tags = scores.argmax(axis=2)
    before = np.pad(tags[:, :-1], ((0, 0), (1, 0)))
    is_stray = (tags > 0) & (tags % 2 == 0) & (before != tags) & (before != tags - 1)
    # Most often each token's likeliest tag already makes a path, and no search can better it.
    is_real = np.arange(tags.shape[1]) < np.array(lengths)[:, None]
    doubtful = np.flatnonzero((is_stray & is_real).any(axis=1)).tolist()
    if doubtful:
        tags[doubtful] = _search(scores[doubtful], [lengths[at] for at in doubtful])
    return [_spans(path[:length]) for path, length in zip(tags.tolist(), lengths, strict=True)]


def _search(scores: Scores, lengths: Sequence[int]) -> list[list[int]]:
    """Each frame's tags."""
    best = scores.transpose(1, 2, 0).copy()
    best[0, 2::2] = -np.inf
    for before, now in pairwise(best):
        inside = now[2::2] + np.maximum(before[1::2], before[2::2])
        now += before.max(axis=0)
        now[2::2] = inside
    paths: list[list[int]] = best.argmax(axis=1).T.tolist()
    for frame, (path, length) in enumerate(zip(paths, lengths, strict=True)):
        for at in reversed(range(length - 1)):
            if (tag := path[at + 1]) and tag % 2 == 0:
                path[at] = tag - (best.item(at, tag - 1, frame) >= best.item(at, tag, frame))
    return paths


def _spans(tags: list[int]) -> list[TaggedSpan]:
    spans = []
    for at, tag in enumerate(tags):
        if tag % 2:
            end = at + 1
            while end < len(tags) and tags[end] == tag + 1:
                end += 1
            spans.append((tag // 2, at, end))
    return spans


def decode(
    scores: Scores,
    lengths: Sequence[int],
    predicates: Sequence[int],
    forbidden: NDArray[np.bool_],
    once: Collection[int],
) -> list[list[TaggedSpan]]:
    """No span covers its predicate or has a role `forbidden` [frame, role], and one in `once` is single."""
    barred = np.zeros((len(scores), 1, scores.shape[2]), np.float32)
    barred[:, 0, 1:][forbidden.repeat(2, axis=1)] = -np.inf
    scores = scores + barred
    pending = list(range(len(scores)))
    scores[pending, predicates, 0], scores[pending, predicates, 1:] = 0, -np.inf
    decoded: dict[int, list[TaggedSpan]] = {}
    while pending:
        decoded |= zip(pending, viterbi(scores[pending], [lengths[at] for at in pending]), strict=True)
        pending = [at for at in pending if _bar_a_repeat(scores[at], decoded[at], once)]
    return list(decoded.values())


def _bar_a_repeat(scores: Scores, spans: list[TaggedSpan], once: Collection[int]) -> bool:
    """Whether a role of `once` has several spans. From now on it may begin only where its likeliest does."""
    roles = [role for role, _, _ in spans]
    repeated = next((role for role in roles if role in once and roles.count(role) > 1), None)
    if repeated is None:
        return False
    tags = slice(2 * repeated + 1, 2 * repeated + 3)
    rivals = [(start, end) for role, start, end in spans if role == repeated]
    start, _ = max(rivals, key=lambda span: np.exp(scores[span[0] : span[1], tags]).sum(axis=1).max())
    scores[np.arange(len(scores)) != start, tags.start] = -np.inf
    return True
