"""Labelled text as training reads it, whatever corpus it comes from. None means that a corpus is silent."""

import zlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from rolecast_core.document import Lang
from rolecast_core.offsets import OffsetEntity, OffsetFrame, Offsets
from rolecast_parser.segments import bare_sentences, split_contractions

SOME_NUMBERED_ROLE = "ARG"
"""The role of a word that is only known to be in a core argument."""


class GoldWord(NamedTuple):
    form: str
    norm: str
    start: int
    end: int
    lemma: str | None = None
    upos: str | None = None
    feats: str | None = None
    head: int | None = None
    deprel: str | None = None


class GoldFrame(NamedTuple):
    predicate: int
    roleset: str
    """Empty where it is not known."""
    arguments: tuple[tuple[str, int, int], ...]
    """Role, first word, one past the last word."""
    heads: tuple[int, ...] = ()
    unknown: frozenset[int] = frozenset()
    """Words that may belong to an argument, for all that the corpus says."""
    is_verbal: bool = True
    """On a verb, or on the noun of a light verb."""


@dataclass(frozen=True)
class GoldSentence:
    lang: Lang
    text: str
    words: tuple[GoldWord, ...]
    frames: tuple[GoldFrame, ...] | None = None
    unknown: frozenset[int] = frozenset()
    """Words of which the corpus does not say whether they are predicates."""
    labels_nouns: bool = True


@dataclass(frozen=True)
class Passage:
    """Sentences of one text, in which its entities' and claims' offsets count."""

    sentences: tuple[GoldSentence, ...]
    entities: tuple[OffsetEntity, ...] = ()
    claims: tuple[OffsetFrame, ...] = ()
    has_all_names: bool = False
    has_all_referents: bool = False


def plain_sentences(text: str, lang: Lang) -> Iterator[GoldSentence]:
    """No role turns on how "des" is read, so a fixed mix teaches the heads to expect both readings."""
    for bare in bare_sentences(text, lang):
        contracted = (
            zlib.crc32(text[word.start : word.end + 12].encode()) % 3 > 0 for word in bare if word.norm
        )
        words = split_contractions(bare, contracted, lang)
        yield GoldSentence(
            lang, text, tuple(GoldWord(each.form, each.norm, each.start, each.end) for each in words)
        )


def covered(words: Sequence[GoldWord], offsets: Offsets) -> list[int]:
    return [at for at, word in enumerate(words) if word.start < offsets[1] and offsets[0] < word.end]
