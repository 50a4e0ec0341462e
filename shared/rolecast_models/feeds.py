"""The arrays that the networks read, made the same way for training and for serving."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate, chain
from typing import Any

import numpy as np
from numpy.typing import NDArray

from rolecast_core.document import Lang
from rolecast_core.languages import LANGUAGES
from rolecast_core.wording import Readable

Array = NDArray[Any]
Pieces = list[list[int]]
"""The subword ids of each token of a sentence."""

CLIP = 3.0
"""A few of XLM-R's dimensions are huge and nearly constant; unclipped, they drown the others."""


@dataclass(frozen=True)
class VisibleWords:
    """A sentence as the models see it: no noise, and a contraction as the one token that was written."""

    lang: Lang
    tokens: tuple[str, ...]
    positions: tuple[int, ...]
    """Where each visible word stands among all the words."""
    owners: tuple[int, ...]
    """Each visible word's token."""
    parts: tuple[int, ...]
    """0 for a whole token, 1 for a contraction's first word, 2 for a later one."""

    @classmethod
    def of(cls, words: Sequence[Readable], lang: Lang) -> "VisibleWords":
        positions = [position for position, word in enumerate(words) if word.norm]
        tokens: list[str] = []
        owners: list[int] = []
        parts: list[int] = []
        for_encoder = LANGUAGES[lang].for_encoder
        for position in positions:
            if tokens and words[position].start == words[position - 1].start:
                parts[-1] = parts[-1] or 1
                parts.append(2)
            else:
                tokens.append(for_encoder(words[position].norm))
                parts.append(0)
            owners.append(len(tokens) - 1)
        return cls(lang, tuple(tokens), tuple(positions), tuple(owners), tuple(parts))


def word_columns(sentences: Sequence[VisibleWords], languages: Sequence[str]) -> Array:
    """[3, word]: each word's token among those of all the sentences, its part and its language."""
    starts = accumulate((len(each.tokens) for each in sentences), initial=0)
    owners = [start + at for start, each in zip(starts, sentences, strict=False) for at in each.owners]
    parts = [*chain.from_iterable(each.parts for each in sentences)]
    codes = [*chain.from_iterable([languages.index(each.lang)] * len(each.parts) for each in sentences)]
    return np.array([owners, parts, codes], np.int64)


def by_length(lengths: Sequence[int], step: int, budget: int) -> Iterator[tuple[int, list[int]]]:
    """Each batch's padded length and indices. A sentence's padded length depends on its own length alone."""
    groups = defaultdict(list)
    for at, length in enumerate(lengths):
        if length:
            groups[-(-length // step) * step].append(at)
    for length, group in groups.items():
        batches = -(-len(group) // max(budget // length, 1))
        size = -(-len(group) // batches)
        yield from ((length, group[at : at + size]) for at in range(0, len(group), size))


def layout(lengths: Sequence[int], length: int = 0) -> tuple[Array, Array, Array]:
    """How rows that are packed end to end stand when they are padded.

    `slots` [sequence, place] holds each place's row, `mask` which places are real, and `places` each row's
    place, counted over all the sequences.
    """
    mask = np.arange(length or max(lengths)) < np.array(lengths)[:, None]
    slots = (mask.cumsum(dtype=np.int64) - 1).clip(0).reshape(mask.shape)
    return slots, mask.astype(np.int64), np.flatnonzero(mask)


def encoder_feed(sentences: Sequence[Pieces], length: int = 0, fill: int = 0) -> tuple[Array, ...]:
    """The pieces' ids and layout, each place's token in its sentence, and the tokens' places.

    A sentence's first and last entries only frame it. With `fill`, the shapes are those of that many.
    """
    spare = [0] * max(fill - len(sentences), 0)
    slots, mask, places = layout([*(sum(map(len, each)) for each in sentences), *spare], length)
    ids = np.array([id_ for each in sentences for token in each for id_ in token], np.int64)
    owners = np.full(mask.size, -1, np.int64)
    owners[places] = [at for each in sentences for at, token in enumerate(each, -1) for _ in token]
    tokens = layout([*(len(each) - 2 for each in sentences), *spare], mask.shape[1])[2]
    if fill:
        ids, places = (np.pad(each, (0, mask.size - len(each))) for each in (ids, places))
    return ids, slots, mask, places, owners.reshape(mask.shape), tokens
