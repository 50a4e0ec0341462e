"""Groups sentences so that little is spent on padding."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray


def by_length(lengths: Sequence[int], step: int, budget: int) -> Iterator[tuple[int, list[int]]]:
    """Each batch's padded length and indices. A sentence's padded length depends on its own length alone."""
    groups = defaultdict(list)
    for at, length in enumerate(lengths):
        groups[-(-length // step) * step].append(at)
    for length, group in groups.items():
        batches = -(-len(group) // max(budget // length, 1))
        yield from ((length, part.tolist()) for part in np.array_split(group, batches))


def layout(lengths: Sequence[int], length: int) -> dict[str, NDArray[Any]]:
    """The inputs of `Graph.attention`, for sentences whose rows are packed end to end.

    `slots` [sentence, place] holds each place's row, `mask` which places are real, and `places` each row's
    place, counted over all the sentences.
    """
    mask = np.arange(length) < np.array(lengths)[:, None]
    return {
        "slots": mask.cumsum().reshape(mask.shape) - 1,
        "mask": mask.astype(np.int32),
        "places": np.flatnonzero(mask),
    }
