"""Groups sentences so that little is spent on padding."""

from collections import defaultdict
from collections.abc import Iterator, Sequence


def by_length(lengths: Sequence[int], step: int, budget: int) -> Iterator[tuple[int, list[int]]]:
    """Each batch's padded length and indices. A sentence's padded length depends on its own length alone."""
    groups = defaultdict(list)
    for at, length in enumerate(lengths):
        groups[-(-length // step) * step].append(at)
    for length, group in groups.items():
        size = max(budget // length, 1)
        for start in range(0, len(group), size):
            yield length, group[start : start + size]
