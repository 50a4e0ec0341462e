"""Finds the English word behind a loan written in Devanagari: टीचर is "teacher"."""

import re
from collections import defaultdict
from collections.abc import Iterable

from rolecast_hindi.devanagari import romanise

_NATIVE = re.compile("[तदधणषऋृञभघझठढछख]|\N{DEVANAGARI LETTER DDA}\N{DEVANAGARI SIGN NUKTA}")
"""Letters that loans hardly have. English t and d are heard as ट and ड."""
_TYPICAL = frozenset("टडफॉ")
_AS_HEARD = [
    (re.compile(pattern), sound)
    for pattern, sound in (
        ("(?<=.)[ts]ion", "shan"),
        ("ture", "char"),
        ("gh(?=t)", ""),
        ("all$", "ol"),
        ("ph", "f"),
        ("t?ch", "C"),
        ("c(?=[eiy])", "s"),
        ("d?ge$", "je"),
        ("x", "ks"),
        ("[cq]", "k"),
        ("(?<=[aeo])w(?![aeiou])", "u"),
        ("wh?", "v"),
        ("z", "s"),
        ("(?<=[^aeiou])y$", "i"),
        (r"([^aeiou])\1", r"\1"),
    )
]
_SILENT_E = re.compile("(?<=[^e])e$")
_VOWELS = re.compile("[aeiouy]+")
_WRITTEN_AS = {
    **{"a": "a aa e ai", "e": "e i a", "i": "i a aai", "o": "o a", "u": "a u oo yoo"},
    **{"ee": "ee i", "ea": "ee i e", "ie": "ee e", "oo": "u oo", "oa": "o", "ou": "aau o", "au": "o"},
    **{"ai": "e", "ay": "e", "ey": "i ee", "eo": "iyo", "io": "iyo", "ia": "iya", "ua": "aa"},
}
"""From an English vowel, its romanised Devanagari."""


class Loans:
    def __init__(self, english: Iterable[str]) -> None:
        self._by_consonants: dict[str, list[tuple[str, list[str]]]] = defaultdict(list)
        for form in english:
            heard = _SILENT_E.sub("", _heard(form))
            self._by_consonants[_VOWELS.sub("_", heard)].append((form, _VOWELS.findall(heard)))

    def find(self, devanagari: str) -> str | None:
        if _NATIVE.search(devanagari):
            return None
        heard = _heard(romanise(devanagari))
        vowels = _VOWELS.findall(heard)
        for form, own in self._by_consonants.get(_VOWELS.sub("_", heard), ()):
            pairs = zip(own, vowels, strict=True)
            if all(written in _WRITTEN_AS.get(vowel, vowel).split() for vowel, written in pairs):
                return form
        return None


def may_be_chance(devanagari: str) -> bool:
    """Short Hindi words often sound English, as माल does, unless they have a letter typical of loans."""
    return len(devanagari) <= 3 and _TYPICAL.isdisjoint(devanagari)


def _heard(spelling: str) -> str:
    for pattern, sound in _AS_HEARD:
        spelling = pattern.sub(sound, spelling)
    return spelling
