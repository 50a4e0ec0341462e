"""Labelled text as training reads it, whatever corpus it comes from. None means that a corpus is silent."""

import zlib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from rolecast_core.document import Lang
from rolecast_core.offsets import OffsetEntity, OffsetFrame, Offsets
from rolecast_core.spans import Evoker, RoleSpan, SpanFrame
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


@dataclass(frozen=True)
class GoldSentence:
    lang: Lang
    text: str
    words: tuple[GoldWord, ...]
    frames: tuple[SpanFrame, ...] | None = None
    unknown: frozenset[int] = frozenset()
    """Words of which the corpus does not say whether they are predicates."""
    unknown_roles: Mapping[int, frozenset[int]] = field(default_factory=dict)
    """By predicate: the words that may belong to an argument, for all that the corpus says."""
    nouns: frozenset[int] | None = frozenset()
    """The predicates that are labelled as nouns or adjectives, or None if the corpus labels none."""

    def only_as_labelled(self) -> "GoldSentence":
        """A word with no label may deserve one."""
        every = frozenset(range(len(self.words)))
        predicates = (frame.evoker.predicate for frame in self.frames or ())
        return replace(self, unknown=every, unknown_roles=dict.fromkeys(predicates, every))


@dataclass(frozen=True)
class Passage:
    """Sentences of one text, in which its entities' and claims' offsets count."""

    sentences: tuple[GoldSentence, ...]
    entities: tuple[OffsetEntity, ...] = ()
    claims: tuple[OffsetFrame, ...] = ()
    has_all_names: bool = False
    has_all_referents: bool = False


def headless_frame(predicate: int, roleset: str, spans: Iterable[tuple[str, int, int]]) -> SpanFrame:
    """From each argument's role, start and end. Training reads no head, so the first word stands for it."""
    arguments = tuple(RoleSpan(role=role, start=start, end=end, head=start) for role, start, end in spans)
    return SpanFrame(evoker=Evoker(predicate=predicate, roleset=roleset), arguments=arguments)


def plain_sentences(text: str, lang: Lang) -> Iterator[GoldSentence]:
    """No role turns on how "des" is read, so a fixed mix teaches the heads to expect both readings."""
    for bare in bare_sentences(text, lang):
        contexts = (text[word.start : word.end + 12] for word in bare if word.norm)
        split = split_contractions(bare, (zlib.crc32(each.encode()) % 3 > 0 for each in contexts), lang)
        words = tuple(GoldWord(each.form, each.norm, each.start, each.end) for each in split)
        yield GoldSentence(lang, text, words)


def covered(words: Sequence[GoldWord], offsets: Offsets) -> list[int]:
    return [at for at, word in enumerate(words) if word.start < offsets[1] and offsets[0] < word.end]
