"""English tokens and small words, as the English Web Treebank has them."""

import re
from collections.abc import Iterator

from rolecast_core.languages.description import Dictionary, Writing
from rolecast_core.word_sets import lemma_table, numerals, word_set

_CLITIC = re.compile(r"(?i)(?<=\w)(?:n['’]t|['’](?:s|m|d|re|ve|ll)|(?<=^can)not|(?<=^(?:gon|wan))na)$")
_PREFIXES = word_set("e anti co ex non pre post pro re semi vice")
_FUNCTION_WORDS = word_set(
    "the a an of to in on at for by with without from about and or that this these my your his her our their"
    " as like against"
)
_SMALL_LEMMAS = lemma_table(
    be="'m/AUX m/AUX 're 's/AUX 's/VERB s/AUX", have="'ve", will="'ll wo/AUX", would="'d", can="ca/AUX",
    I="i me", he="him", she="her", we="us 's/PRON", they="them", this="these", that="those", go="gon/VERB",
    want="wan/VERB", to="na/PART", a="an", **{"not": "n't nt"},
)  # fmt: skip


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
        r"(?:[aA]rt|vol|chap|pp?|[nN]o|Jan|Feb|Aug|Sept|Oct|Nov|Dec)\.(?=\s?\d)",
    ),
    cut=_cut,
    regular_words={"VERB": "walk", "NOUN": "word"},
    small_lemmas=_SMALL_LEMMAS,
    negation=r"n't\b|\b(?:not|cannot|never|no(?![,.!-]| \d)|nothing|nobody|none|neither|nowhere)\b",
    negators=word_set("not no never nothin do doe did don doesn didn isn can cannot won"),
    numerals=numerals(
        "two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen"
        " seventeen eighteen nineteen twenty",
        "thirty forty fifty sixty seventy eighty ninety",
        hundred=100,
        thousand=1000,
        million=10**6,
        billion=10**9,
        bn=10**9,
    ),
    function_words=_FUNCTION_WORDS,
    clause_openers=_FUNCTION_WORDS | word_set("i you he she it we they yes no but thanks if when"),
    conjunctions=word_set("and but or so"),
    and_words=word_set("and"),
    determiners=word_set("the an"),
    titles=word_set("mr"),
    before_letters=word_set("plan vitamin category group class type"),
)
