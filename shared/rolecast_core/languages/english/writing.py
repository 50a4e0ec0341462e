"""English tokens and small words, as the English Web Treebank has them."""

import re
from collections.abc import Iterator

from rolecast_core.languages.description import Dictionary, Writing
from rolecast_core.word_sets import word_set

_CLITIC = re.compile(r"(?i)(?<=\w)(?:n['’]t|['’](?:s|m|d|re|ve|ll)|(?<=^can)not|(?<=^(?:gon|wan))na)$")
_PREFIXES = word_set("e anti co ex non pre post pro re semi vice")
_FUNCTION_WORDS = word_set(
    "the a an of to in on at for by with without from about and or that this these my your his her our their"
    " as like against"
)


def _cut(chunk: str, _: Dictionary) -> Iterator[str]:
    clitic = _CLITIC.search(chunk)
    stem = chunk[: clitic.start()] if clitic else chunk
    if "@" in stem or stem.partition("-")[0].lower() in _PREFIXES:
        yield stem
    else:
        yield from filter(None, re.split("(-)", stem))
    if clitic:
        yield clitic[0]


WRITING = Writing(
    abbreviations=(
        r"(?:Mr|Mrs|Ms|Dr|Prof|St|Jr|Inc|Corp|Ltd|Gov|Sen|Rep|Gen|cf|vs)\.(?!\.)",
        r"(?:[aA]rt|vol|chap|pp?|[nN]o|Jan|Feb|Aug|Sept|Oct|Nov|Dec)\.(?=\ ?\d)",
    ),
    elision=None,
    cut=_cut,
    spell_out=None,
    regular_endings={"verb": (("ing", ""), ("ed", ""), ("s", "")), "noun": (("s", ""),)},
    function_words=_FUNCTION_WORDS,
    clause_openers=_FUNCTION_WORDS | word_set("i you he she it we they yes no but thanks if when"),
    conjunctions=word_set("and but or so"),
    and_words=word_set("and"),
    determiners=word_set("the an"),
    titles=word_set("mr"),
    preverbal=frozenset(),
    other_person_endings=(),
)
