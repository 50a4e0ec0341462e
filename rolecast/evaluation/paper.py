"""The measure of "Explainable Projection": French labels against English ones, over aligned word pairs.

The same label is a true positive. A French label where the English has none or another is a false positive.
An English label where the French has none is a false negative. So a wrong label costs precision only.
"""

from collections.abc import Iterator, Sequence
from itertools import product
from typing import Literal, get_args

from rolecast.evaluation.counts import Counts
from rolecast_core.document import Link, Word
from rolecast_core.rolesets import is_auxiliary
from rolecast_core.spans import SpanFrame, is_verbal

Scope = Literal["every frame", "linked predicates", "English verbs", "English main verbs"]
"""Which frames count, which the definition does not say. The first leaves nothing out."""
SCOPES: tuple[Scope, ...] = get_args(Scope)

_COUNTED = frozenset({"V", "ARG0", "ARG1", "ARG2", "ARG3"})


def score_pair(
    english_words: Sequence[Word],
    english: Sequence[SpanFrame],
    french: Sequence[SpanFrame],
    links: Sequence[Link],
    scope: Scope = "every frame",
) -> Counts:
    if scope in ("English verbs", "English main verbs"):
        english = [frame for frame in english if is_verbal(frame, english_words)]
    if scope == "English main verbs":
        english = [frame for frame in english if not is_auxiliary(frame.evoker.roleset)]
    if scope == "linked predicates":
        english = [each for each in english if any(link.english in each.evoker.positions for link in links)]
        french = [each for each in french if any(link.french in each.evoker.positions for link in links)]
    true = false_positive = false_negative = 0
    for english_frame, french_frame in _paired(english, french, links):
        english_labels, french_labels = _labels(english_frame), _labels(french_frame)
        for link in links:
            wanted, found = english_labels.get(link.english), french_labels.get(link.french)
            true += found is not None and found == wanted
            false_positive += found is not None and found != wanted
            false_negative += found is None and wanted is not None
    return Counts(true, true + false_positive, true + false_negative)


def _paired(
    english: Sequence[SpanFrame], french: Sequence[SpanFrame], links: Sequence[Link]
) -> Iterator[tuple[SpanFrame | None, SpanFrame | None]]:
    """One to one, by the links alone: a predicate's before a light verb's, and the best first."""
    sources, targets = ([each.evoker.positions for each in side] for side in (english, french))
    candidates = sorted(
        (one.index(link.english) + other.index(link.french), -link.score, row, column)
        for link in links
        for (row, one), (column, other) in product(enumerate(sources), enumerate(targets))
        if link.english in one and link.french in other
    )
    spare_english, spare_french = dict(enumerate(english)), dict(enumerate(french))
    for _, _, row, column in candidates:
        if row in spare_english and column in spare_french:
            yield spare_english.pop(row), spare_french.pop(column)
    yield from ((frame, None) for frame in spare_english.values())
    yield from ((None, frame) for frame in spare_french.values())


def _labels(frame: SpanFrame | None) -> dict[int, str]:
    """By word. A later piece of an argument has the argument's label."""
    if frame is None:
        return {}
    labels = {at: each.role.removeprefix("C-") for each in frame.arguments for at in each.positions}
    return {at: label for at, label in labels.items() if label in _COUNTED} | {frame.evoker.predicate: "V"}
