"""Prepares French sentences for translation, and pairs them with a caller's English."""

from bisect import bisect_right
from collections.abc import Sequence
from itertools import accumulate

from rolecast_core.document import Word

_LENGTH_SLACK = 15


def clean_text(words: Sequence[Word]) -> str:
    """The sentence as the models read it: without noise, and with chat spellings in full."""
    text, end = "", -1
    for word in words:
        if not word.norm or word.start < end:
            continue
        respelled_edge = text[-1:].isalnum() and word.norm[0].isalnum()
        elided = text.endswith("'") and text[-2:-1].isalpha() and len(text.split()[-1]) <= 3
        text += " " if text and (word.start > end or respelled_edge) and not elided else ""
        text += word.norm
        end = word.end
    return text


def pair_sentences(french: Sequence[int], english: Sequence[int]) -> list[range]:
    """For each French sentence, the English ones that translate it, judged by their lengths.

    Sentences go one to one while they are as many and about as long. Otherwise a sentence goes with
    the one that covers its middle on the other side.
    """
    lengths = zip(french, english, strict=False)
    if len(french) == len(english) and all(max(pair) <= 2 * min(pair) + _LENGTH_SLACK for pair in lengths):
        return [range(at, at + 1) for at in range(len(french))]
    owners, fallback = _covering(english, french), _covering(french, english)
    starts = [bisect_right(owners, at - 1) for at in range(len(french) + 1)]
    return [range(starts[at], starts[at + 1]) or range(own, own + 1) for at, own in enumerate(fallback)]


def _covering(lengths: Sequence[int], others: Sequence[int]) -> list[int]:
    scale = sum(others) / sum(lengths)
    ends = list(accumulate(others))
    middles = (end - length / 2 for end, length in zip(accumulate(lengths), lengths, strict=True))
    return [bisect_right(ends, middle * scale) for middle in middles]
