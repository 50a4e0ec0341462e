"""Closed lists of words, written as plain text."""

Words = frozenset[str]


def word_set(words: str) -> Words:
    return frozenset(words.split())
