"""Where a document's retweets and quotations are, and who the noise beside them says is speaking.

The models read neither a retweet's header, nor the mentions that open a reply, nor a topic's hashtag.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import takewhile

from rolecast_claims.names import is_handle
from rolecast_core.document import Word

_CLOSERS = {"«": "»", "“": "”", '"': '"'}
_SEPARATORS = frozenset(",(-–—.")
_LONGEST_SCARE_QUOTE = 2
"""Words. So few, within a sentence, mark a doubt or a title and are not someone's speech."""


@dataclass(frozen=True)
class Quotation:
    start: int
    end: int
    is_bare: bool
    """Whether the text says nothing else. An account that posts one is quoting its owner."""
    heading: Word | None
    """The word before its colon."""
    beside: tuple[Word, ...]
    """The words that touch it, past punctuation: the one after it, then the one before."""

    def __contains__(self, offset: int) -> bool:
        return self.start <= offset < self.end


def retweets(words: Sequence[Word]) -> list[Word]:
    """The handle of each "RT @x"."""
    forms = [word.form for word in words] + ["", ""]
    return [
        words[at + 1]
        for at, form in enumerate(forms)
        if (form in ("RT", "MT") or (form == "rt" and forms[at + 2] == ":")) and is_handle(forms[at + 1])
    ]


def retweeted_at(retweeted: Sequence[Word], offset: int) -> str | None:
    """The account whose words stand there."""
    return next((each.form[1:] for each in reversed(retweeted) if each.start < offset), None)


def addressee(words: Sequence[Word], retweeted: Sequence[Word]) -> Word | None:
    """The mention that opens a reply, if there is just one."""
    opening = takewhile(lambda word: not word.norm, words)
    handles = [word for word in opening if is_handle(word.form) and word not in retweeted]
    return handles[0] if len(handles) == 1 else None


def quotations(words: Sequence[Word], retweeted: Sequence[Word]) -> list[Quotation]:
    """The outer before the inner. One may run over several sentences, or to the end if it is never closed."""
    marks = _marks(words)
    spoken = [at for at, word in enumerate(words) if _is_spoken(word)] if marks else []
    found = []
    for first, last in sorted(marks):
        before = [word for word in words[max(first - 2, 0) : first] if word not in retweeted]
        after = [word for word in words[last + 1 : last + 3] if word.form not in _SEPARATORS]
        has_colon = bool(before) and before[-1].form == ":"
        is_bare = bool(spoken) and first <= spoken[0] and spoken[-1] <= last
        is_set_off = not first or has_colon or any(word.form == "," for word in words[last + 1 : last + 2])
        if is_bare or is_set_off or last - first - 1 > _LONGEST_SCARE_QUOTE:
            heading = before[0] if has_colon and len(before) == 2 else None
            # “@x: …” is how a tweet used to be quoted.
            if last - first > 2 and is_handle(words[first + 1].form) and words[first + 2].form == ":":
                heading = words[first + 1]
            beside = (*after[:1], *before[-1:])
            found.append(Quotation(words[first].start, words[last].end, is_bare, heading, beside))
    return found


def innermost(found: Sequence[Quotation], words: Sequence[Word]) -> dict[int, Quotation]:
    """The one around each quoted word, by the word's start."""
    opening, around = {each.start: each for each in found}, {}
    opened: list[Quotation] = []
    for word in words:
        opened += [opening[word.start]] if word.start in opening else []
        while opened and word.start not in opened[-1]:
            opened.pop()
        if opened:
            around[word.start] = opened[-1]
    return around


def _marks(words: Sequence[Word]) -> list[tuple[int, int]]:
    def touches_next(at: int) -> bool:
        return 0 <= at < len(words) - 1 and words[at].end == words[at + 1].start

    pairs: list[tuple[int, int]] = []
    opened: list[tuple[int, str]] = []
    for at, word in enumerate(words):
        mark = word.form if word.form in ("“", "”") else word.norm
        if mark not in ("«", "»", "“", "”", '"'):
            continue
        left, right = touches_next(at - 1), touches_next(at)
        closes = opened and (mark == opened[-1][1] or (mark == "”" and opened[-1][1] == '"'))
        if closes and not (mark == '"' and right and not left and _is_spoken(words[at + 1])):
            pairs.append((opened.pop()[0], at))
        elif mark in _CLOSERS and not (mark == '"' and left and not right and words[at - 1].form != ":"):
            opened.append((at, _CLOSERS[mark]))
    return pairs + [(at, len(words) - 1) for at, _ in opened]


def _is_spoken(word: Word) -> bool:
    return any(map(str.isalnum, word.norm))
