"""What a typed word may be, in Hindi and in English."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from itertools import islice, product
from typing import NamedTuple

from rolecast_core.document import Frozen
from rolecast_core.languages.description import APOSTROPHES
from rolecast_hindi.devanagari import is_devanagari, romanise
from rolecast_hindi.loans import Loans, may_be_chance
from rolecast_hindi.sounds import distance, skeleton

CLOSE = 0.5
"""The distance within which a spelling is an ordinary variant."""
COMMON = 3
"""The last frequency band of everyday English words."""
ELONGATION = re.compile(r"(\D)\1{2,}")

_LONGEST_WORD = 40
_FARTHEST = 1.0
_RESPELT = 0.1
_SAME_SOUND = 0.3
_AUXILIARIES = frozenset({"sakna", "rahna", "jana", "dena", "lena", "chukna"})
_LISTED_VARIANT = 0.02
_PLAIN = str.maketrans(dict.fromkeys(APOSTROPHES, "'"))
_RUN = re.compile(r"((\D)\2*|\d)")
_FINAL_I = re.compile("(?<=[क-ह])ई$")
_INNER_VOWEL = re.compile("(?<=.)[aeiou]")


class Entry(NamedTuple):
    form: str
    lemma: str
    upos: str
    sense: str = ""
    """A class of meaning, such as person, time or give."""
    inflection: str = ""


class Match(NamedTuple):
    distance: float
    entry: Entry


class EnglishWord(NamedTuple):
    band: int
    """0 for the commonest words, and one more for each fourfold step in rank."""
    cluster: int
    """A Brown cluster, with the coarsest split in the lowest bit."""
    tags: str
    """The commonest first."""


class WordLists(Frozen):
    """The lexicon as it is stored."""

    hindi: tuple[Entry, ...]
    hindi_variants: dict[str, tuple[str, ...]]
    """From a normal form to its listed spellings."""
    english: tuple[Entry, ...]
    english_variants: dict[str, tuple[str, ...]]
    english_words: dict[str, EnglishWord]


class Readings(NamedTuple):
    spelling: str
    """In small Latin letters, with no letter more than twice."""
    hindi: tuple[Match, ...]
    """The nearest first."""
    english: tuple[str, ...]


class Lexicon:
    def __init__(self, lists: WordLists) -> None:
        self.lists = lists
        self.hindi = _by_form(lists.hindi)
        self.english = _by_form(lists.english)
        self._by_skeleton: dict[str, list[tuple[str, str]]] = defaultdict(list)
        for form in self.hindi:
            for spelling in (form, *lists.hindi_variants.get(form, ())):
                self._by_skeleton[skeleton(spelling)].append((spelling, form))
        self._in_full: dict[str, list[str]] = defaultdict(list)
        for form, spellings in lists.english_variants.items():
            for spelling in spellings:
                self._in_full[spelling].append(form)
        by_rarity = reversed(lists.english_words.items())
        self._with_vowels = {
            _INNER_VOWEL.sub("", form): form for form, word in by_rarity if word.band <= COMMON
        }
        self._loans = Loans(
            each.form for each in lists.english if each.sense and each.upos == "NOUN" and not each.inflection
        )
        self._remembered = lru_cache(maxsize=50_000)(self._readings)

    def readings(self, typed: str) -> Readings:
        return self._remembered(typed) if len(typed) <= _LONGEST_WORD else self._readings(typed)

    def english_entries(self, readings: Readings) -> list[Entry]:
        return [entry for form in readings.english for entry in self.english.get(form, ())]

    def _readings(self, typed: str) -> Readings:
        plain = ELONGATION.sub(r"\1\1\1", typed.translate(_PLAIN).lower())
        plain = "".join(letter for letter in plain if unicodedata.category(letter) != "Cf") or plain
        if len(plain) > _LONGEST_WORD:
            return Readings(plain, (), ())
        if is_devanagari(plain):
            written, plain = plain, romanise(plain)
            # "नई" is "nayi", new, and not the chat spelling "nai" of the negation.
            if (glided := romanise(_FINAL_I.sub("यी", written))) in self.hindi:
                return Readings(glided, tuple(Match(0, each) for each in self.hindi[glided]), ())
            matches = self._hindi_matches(plain)
            known = [entry for far, entry in matches if far <= _SAME_SOUND]
            # The treebanks put some loans in the Hindi lexicon, but without their class of meaning.
            is_native = any(entry.sense or may_be_chance(written) for entry in known)
            if not is_native and (loan := self._loans.find(written)):
                return Readings(plain, (), (loan,))
            plain = matches[0].entry.form if matches and matches[0].distance <= CLOSE else plain
            return Readings(plain, self._hindi_matches(plain), ())
        plain = unicodedata.normalize("NFKC", plain).lower().replace(" ", "") or plain
        hindi, english = self._hindi_matches(plain), self._english_forms(plain.removesuffix("."))
        if not english and not (hindi and hindi[0].distance <= CLOSE):
            hindi = self._verb_groups(plain) or hindi
        if english and self.lists.english_words[english[0]].band <= COMMON:
            hindi = tuple(match for match in hindi if match.distance <= CLOSE)
        return Readings(ELONGATION.sub(r"\1\1", plain), hindi, english)

    def _hindi_matches(self, typed: str) -> tuple[Match, ...]:
        distances: dict[str, float] = {}
        for spelling in _shortenings(typed) if ELONGATION.search(typed) else [typed]:
            for known, form in self._by_skeleton.get(skeleton(spelling), ()):
                far = 0 if spelling == known else _RESPELT + distance(spelling, known)
                distances[form] = min(far + _LISTED_VARIANT * (known != form), distances.get(form, 9))
        limit = min(_FARTHEST, min(distances.values(), default=0) + 0.3)
        matches = (Match(far, entry) for form, far in distances.items() for entry in self.hindi[form])
        return tuple(sorted((each for each in matches if each.distance <= limit), key=lambda each: each[0]))

    def _verb_groups(self, typed: str) -> tuple[Match, ...]:
        """A stem and its auxiliary typed as one word: "hoskta", "bolrha"."""
        groups = (
            Match(far + farther, verb._replace(form=verb.form + auxiliary.form, inflection="compound"))
            for cut in range(2, len(typed) - 2)
            for far, verb in self._hindi_matches(typed[:cut])
            if verb.inflection == "stem" and far <= _SAME_SOUND
            for farther, auxiliary in self._hindi_matches(typed[cut:])
            if auxiliary.lemma in _AUXILIARIES and farther <= _SAME_SOUND
        )
        return tuple(sorted(groups)[:1])

    def _english_forms(self, typed: str) -> tuple[str, ...]:
        words = self.lists.english_words
        known = [each for each in _shortenings(typed) if each in words or each in self._in_full]
        if not known:
            return (self._with_vowels[typed],) if len(typed) > 2 and typed in self._with_vowels else ()
        if known[0] != typed or ELONGATION.search(typed):
            known.sort(key=lambda each: 0 if each in self._in_full else words[each].band)
        spelling = known[0]
        forms = self._in_full.get(spelling, [])
        is_word = not forms or spelling in self.english
        return (*([spelling] if is_word else []), *forms)


def _by_form(entries: tuple[Entry, ...]) -> dict[str, list[Entry]]:
    by_form: dict[str, list[Entry]] = {}
    for entry in entries:
        by_form.setdefault(entry.form, []).append(entry)
    return by_form


def _shortenings(typed: str) -> Iterator[str]:
    """The word with each run of a letter as two and as one."""
    runs = [(run[:2], letter) if len(run) > 1 else (run,) for run, letter in _RUN.findall(typed)]
    return map("".join, islice(product(*runs), 16))
