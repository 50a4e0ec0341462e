"""Training sentences, under trees that verbs head."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple


class GoldWord(NamedTuple):
    form: str
    lang: str
    upos: str
    head: int
    """Counted from 1, with 0 for the root."""
    deprel: str
    role: str = ""
    """Towards its head. Empty where it has none, or the corpus does not say."""


GoldSentence = Sequence[GoldWord]


@dataclass(frozen=True)
class Phrase:
    """A word with everything that depends on it, in which form a sentence is easy to rearrange."""

    form: str
    lang: str
    upos: str
    deprel: str = "root"
    role: str = ""
    before: tuple["Phrase", ...] = ()
    after: tuple["Phrase", ...] = ()

    @property
    def children(self) -> tuple["Phrase", ...]:
        return self.before + self.after

    def walk(self) -> Iterator["Phrase"]:
        yield self
        for child in self.children:
            yield from child.walk()


def flatten(root: Phrase) -> list[GoldWord]:
    words: list[GoldWord] = []

    def place(phrase: Phrase) -> int:
        children = [place(child) for child in phrase.before]
        position = len(words)
        words.append(GoldWord(phrase.form, phrase.lang, phrase.upos, 0, phrase.deprel, phrase.role))
        for child in children + [place(child) for child in phrase.after]:
            words[child] = words[child]._replace(head=position + 1)
        return position

    place(root)
    return words


def root_of(sentence: GoldSentence) -> int:
    return next(at + 1 for at, word in enumerate(sentence) if not word.head)


def inserted(
    sentence: GoldSentence, position: int, words: GoldSentence, head: int, deprel: str
) -> list[GoldWord]:
    """Put a whole tree in before `position`, hanging from the word whose id is now `head`."""

    def moved(id_: int) -> int:
        return id_ + len(words) * (id_ > position)

    old = [word._replace(head=moved(word.head)) for word in sentence]
    new = [
        word._replace(head=word.head + position)
        if word.head
        else word._replace(head=moved(head), deprel=deprel)
        for word in words
    ]
    return [*old[:position], *new, *old[position:]]
