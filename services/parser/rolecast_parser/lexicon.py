"""Every inflected form of a language, stored as stems and tables of endings so that it loads at once."""

import gzip
import json
from bisect import bisect_left
from functools import cache, lru_cache
from importlib.resources import files
from typing import NamedTuple

from rolecast_core.document import Lang
from rolecast_core.word_sets import unaccented

_LONGEST_WORD = 40


class Entry(NamedTuple):
    form: str
    lemma: str
    upos: str
    feats: str
    """Those that the form shows, where the lexicon has them."""
    frequency: int
    """The logarithm of its lemma's count."""
    valency: str
    """A verb's: `t` if it can take an object, `i` if it can do without."""


class _Lexicon:
    """The file's layout is in lexicons/README.md."""

    def __init__(self, lang: Lang) -> None:
        packed = (files("rolecast_parser") / "lexicons" / f"{lang}.json.gz").read_bytes()
        columns = json.loads(gzip.decompress(packed))
        self.keys: list[str] = columns["keys"].split("\n")
        self.tables: list[str] = columns["tables"].split("\n")
        self.rows: dict[str, str] = dict(zip(self.keys, columns["stems"].split("\n"), strict=True))


_lexicon = cache(_Lexicon)


@cache
def _endings(table: str, lang: Lang) -> dict[str, list[list[str]]]:
    endings: dict[str, list[list[str]]] = {}
    for row in _lexicon(lang).tables[int(table)].split(";"):
        endings.setdefault(unaccented(row.partition(":")[0]), []).append(row.split(":"))
    return endings


@lru_cache(maxsize=1 << 16)
def entries(word: str, lang: Lang) -> tuple[Entry, ...]:
    """Accents may be missing. Wrong ones are forgiven only in a word that is none as it stands."""
    key, rows, found = unaccented(word), _lexicon(lang).rows, []
    for cut in range(len(key) + 1 if len(key) <= _LONGEST_WORD else 0):
        for row in rows[key[:cut]].split(";") if key[:cut] in rows else ():
            stem, table, frequency, valency = row.split(":")
            stem = stem or key[:cut]
            for ending, lemma, upos, feats in _endings(table, lang).get(key[cut:], ()):
                found.append(Entry(stem + ending, stem + lemma, upos, feats, int(frequency), valency))
    as_written = [entry for entry in found if entry.form == word]
    return tuple(as_written if as_written and key != word else found)


def knows(word: str, lang: Lang) -> bool:
    return bool(entries(word, lang))


@lru_cache(maxsize=1 << 16)
def word_classes(word: str, lang: Lang) -> frozenset[str]:
    """As it is written, if that is a word."""
    found = entries(word, lang)
    return frozenset(entry.upos for entry in [entry for entry in found if entry.form == word] or found)


def can_be_verb(word: str, lang: Lang) -> bool:
    return "VERB" in word_classes(word, lang)


def starts_a_word(letters: str, lang: Lang) -> bool:
    keys, start = _lexicon(lang).keys, unaccented(letters)
    at = bisect_left(keys, start)
    return at < len(keys) and keys[at].startswith(start)
