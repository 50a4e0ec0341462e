"""How far apart two romanisations of Hindi are. Nahi, nhi and nahiii are one word."""

import re
from functools import lru_cache

_VOWELS = "aeiou"
_RESPELLINGS = [
    (re.compile(pattern), spelling)
    for pattern, spelling in (
        ("ee+(?=.)|(?<!e)ee$", "i"),
        ("oo+(?=.)|(?<!o)oo$", "u"),
        (r"(.)\1+", r"\1"),
        ("ch?ch", "ch"),
        ("ph", "f"),
        ("w", "v"),
        ("z", "j"),
        ("q", "k"),
        ("(?<=..)a?e?y$", "e"),
        ("(?<=[^aeiou])y(?=[^aeiou])", "e"),
        ("ayiy", "aiy"),
        ("uva", "ua"),
        ("(?<=[aiou])(?=e)|(?<=[aou])(?=in?$)|(?<=i)(?=[aou])", "y"),
        ("[ae]i", "e"),
        ("[ao]u", "o"),
    )
]
_FINAL_NASAL = re.compile("(?<=[eiou])n$")
_FAINT = re.compile("(?<=.)[aeiouhy](?=.)|(?<=.)h$")
_NEAR_VOWELS = frozenset({"ae", "ea", "ei", "ie", "ou", "uo"})
_OMITTED = {"a": 0.15, "e": 0.4, "i": 0.4, "o": 0.4, "u": 0.4, "h": 0.35, "n": 0.25, "y": 0.4}
_ADDED = {"a": 0.3, "h": 0.5, "n": 0.4, "y": 0.5}


@lru_cache(maxsize=100_000)
def sound(spelling: str) -> str:
    """One spelling for each sound, whatever its length."""
    for pattern, respelling in _RESPELLINGS:
        spelling = pattern.sub(respelling, spelling)
    return spelling


def skeleton(spelling: str) -> str:
    """What every typist keeps: the first letter, the consonants and a last vowel."""
    return _FAINT.sub("", _FINAL_NASAL.sub("", sound(spelling)))


def distance(typed: str, known: str) -> float:
    """An edit distance in which the usual liberties, such as leaving out a short a, cost little."""
    typed, known = sound(typed), sound(known)
    if typed == known:
        return 0.0
    row = [0.0]
    for letter in known:
        row.append(row[-1] + _OMITTED.get(letter, 1))
    for written in typed:
        added = _ADDED.get(written, 0.7 if written in _VOWELS else 1)
        above, row = row, [row[0] + added]
        for at, letter in enumerate(known):
            changed = 0 if written == letter else 0.5 if written + letter in _NEAR_VOWELS else 1
            row.append(min(above[at] + changed, above[at + 1] + added, row[-1] + _OMITTED.get(letter, 1)))
    return row[-1]
