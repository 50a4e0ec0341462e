"""When two sentences are copies of each other."""

from collections.abc import Iterable
from typing import Protocol


class Readable(Protocol):
    @property
    def norm(self) -> str: ...
    @property
    def start(self) -> int: ...


def wording(words: Iterable[Readable]) -> str:
    """The same for a retweet, and whatever the links, letter case and punctuation."""
    tokens = {word.start: word.norm for word in words}
    return "".join(filter(str.isalnum, "".join(tokens.values()).casefold()))
