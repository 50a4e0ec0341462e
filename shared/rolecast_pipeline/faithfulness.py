"""Checks that a translation keeps its source's negations, numbers, names and clauses. No model runs."""

import gzip
import math
import re
from difflib import get_close_matches
from functools import cache
from importlib.resources import files
from typing import NamedTuple

from rolecast_core.document import Frozen, Lang
from rolecast_core.languages import LANGUAGES
from rolecast_core.languages.description import Writing
from rolecast_core.trace import TranslationFault
from rolecast_core.word_sets import unaccented

NEGATION = "¬"
"""Stands for any negation in the glossary."""

_WORD = re.compile(r"[^\W\d_]{2,}")
_NAME = re.compile(r"(?<![.!?:«\"“] )(?<![\w«\"“])(?<!^)[A-ZÀ-Ý][^\W\d_]{2,}")
_DIGITS = re.compile(r"\d{1,3}(?:(?:,|\s|\.)\d{3})+(?!\d)|\d+")
_PERCENT = re.compile(r"(?:pour|per)[ -]cent")
_HOUR = re.compile(r"\d ?(?:h\b|h\d|heure|:\d\d)")
_USUAL_LENGTH = 0.88
"""Of the English, over that of its source."""
_MET_BY_CHANCE = 0.12
_UNKNOWN_KEPT = 0.55
_OMISSION = (6.3, 4.5, 2.5)
"""The most evidence allowed in a person's translation, a machine's first attempt and its second. A machine
is more literal, and a sentence that it failed once it mostly fails again."""
_SHORTNESS_WEIGHT = 1.5


class CheckedText(NamedTuple):
    writing: Writing
    text: str
    """In lower case, without accents."""
    stems: list[str]
    names: set[str]
    negations: int

    @classmethod
    def of(cls, written: str, lang: Lang) -> "CheckedText":
        written = " ".join(written.replace("’", "'").split())
        text = unaccented(written.lower())
        names = {unaccented(name.lower()) for name in _NAME.findall(written)}
        stems = [stem(word) for word in _WORD.findall(text)]
        writing = LANGUAGES[lang].writing
        return cls(writing, text, stems, names, len(re.findall(writing.negation, text)))

    @property
    def affirming_stems(self) -> list[str]:
        return [word for word in self.stems if word not in self.writing.negators]


class Glossary(Frozen):
    translations: dict[str, str]
    """From a stem to its English stems, with spaces between."""
    kept: dict[str, float]
    """How often a human translation holds one of them."""
    negative: frozenset[str]
    """English stems that can stand for a negation, as "unable" does."""
    common: frozenset[str]
    """Stems of either language that are mostly written in lower case."""


def stem(word: str) -> str:
    return (word.removesuffix("s") if len(word) > 3 else word)[:6]


@cache
def _glossary(lang: Lang) -> Glossary | None:
    path = files("rolecast_pipeline") / "glossaries" / f"{lang}.json.gz"
    return Glossary.model_validate_json(gzip.decompress(path.read_bytes())) if path.is_file() else None


def find_doubt(text: str, english: str, lang: Lang, attempt: int = 0) -> TranslationFault | None:
    """`attempt` counts a machine's, and is 0 for a person's. With no glossary, nothing is checked."""
    if (glossary := _glossary(lang)) is None:
        return None
    source, target = CheckedText.of(text, lang), CheckedText.of(english, "en")
    if _changes_negation(source, target, glossary):
        return "negation"
    if _changes_number(source, target):
        return "number"
    if _changes_name(source, target, glossary):
        return "name"
    small = [sum(word in side.writing.function_words for word in target.stems) for side in (source, target)]
    is_untranslated = small[0] > small[1] + 2
    is_omission = omission_evidence(source, target, glossary) > _OMISSION[attempt]
    return "omission" if is_omission or is_untranslated else None


def is_rendered(word: str, english: set[str], translations: dict[str, str]) -> bool:
    """`english` holds stems, and their first four letters for the sake of cognates."""
    return word[:4] in english or not english.isdisjoint(translations.get(word, "").split())


def with_prefixes(stems: list[str]) -> set[str]:
    return {*stems, *(each[:4] for each in stems)}


def _explained(stems: list[str], glossary: Glossary) -> set[str]:
    return {*stems, *(each for word in stems for each in glossary.translations.get(word, "").split())}


def _changes_negation(source: CheckedText, target: CheckedText, glossary: Glossary) -> bool:
    """A word with no counterpart may stand for the negation, as "unable" and "sans" do."""
    if source.negations == target.negations:
        return False
    if source.negations > target.negations:
        explained = _explained(source.affirming_stems, glossary)
        implied = [word for word in target.stems if word in glossary.negative and word not in explained]
    else:
        english = with_prefixes(target.affirming_stems)
        implied = [
            word
            for word in (source.affirming_stems if source.negations else source.stems)
            if NEGATION in glossary.translations.get(word, "")
            and not is_rendered(word, english, glossary.translations)
        ]
    return abs(source.negations - target.negations) > len(implied)


def _numbers(side: CheckedText) -> tuple[set[int], set[int]]:
    """Those in figures, and those in words."""
    numerals, words = side.writing.numerals, set()
    for word in re.findall(r"[a-z]+(?:-[a-z]+)*", _PERCENT.sub("", side.text)):
        parts = (numerals.get(part) or numerals.get(part.removesuffix("s"), 0) for part in word.split("-"))
        words.add(numerals.get(word.removesuffix("s")) or sum(parts))
    return {int(re.sub(r"\D", "", each)[:18]) for each in _DIGITS.findall(side.text)} - {0}, words - {0}


def _changes_number(source: CheckedText, target: CheckedText) -> bool:
    (figures, words), (english_figures, english_words) = _numbers(source), _numbers(target)
    has_hour = bool(_HOUR.search(source.text))

    def are_same(one: int, other: int) -> bool:
        """As "4 mille" and "4,000" are, or "1968" and "68", or "20 h" and "8 p.m."."""
        low, high = sorted((one, other))
        is_scaled = (
            high == low
            or (low < 1000 and high in (low * 1000, low * 10**6))
            or (high == low * 100 and 100 in words | english_words)
        )
        return is_scaled or (1900 < high < 2100 and low == high % 100) or (has_hour and high == low + 12)

    ours, theirs = figures | words, english_figures | english_words
    lost = {number for number in ours if not any(are_same(number, other) for other in theirs)}
    added = {number for number in theirs if not any(are_same(number, other) for other in ours)}
    digits = re.sub(r"\D", "", target.text)
    is_gone = not has_hour and any(number > 10 and str(number) not in digits for number in lost & figures)
    return bool(lost and added) or is_gone or (not theirs and max(lost & words, default=0) > 2)


def _changes_name(source: CheckedText, target: CheckedText, glossary: Glossary) -> bool:
    """One name is gone and another has come. Translators often do either alone."""

    def unmatched(side: CheckedText, other: CheckedText) -> set[str]:
        words = _WORD.findall(other.text)
        first = {word for word in _WORD.findall(side.text)[:1] if stem(word) not in glossary.common}
        return {
            stem(name)
            for name in (side.names | first).difference(words)
            if not get_close_matches(name, words, 1, 0.75)
        }

    english, translations = set(target.stems), glossary.translations
    lost = {name for name in unmatched(source, target) if not is_rendered(name, english, translations)}
    added = unmatched(target, source) - _explained(source.stems, glossary) if lost else set()
    return bool(lost and added) and not (lost | added) <= glossary.common


def omission_evidence(source: CheckedText, target: CheckedText, glossary: Glossary) -> float:
    """The log odds that the worst run of words went untranslated, with what the lengths say."""
    english, worst, run = with_prefixes(target.stems), 0.0, 0.0
    for word in source.stems:
        kept = glossary.kept.get(word, _UNKNOWN_KEPT)
        if kept > _MET_BY_CHANCE:
            found = is_rendered(word, english, glossary.translations)
            odds = _MET_BY_CHANCE / kept if found else (1 - _MET_BY_CHANCE) / (1 - kept)
            run = max(0, run + math.log(odds))
            worst = max(worst, run)
    shortness = (_USUAL_LENGTH * len(source.text) - len(target.text)) / math.sqrt(len(source.text) + 20)
    return worst + _SHORTNESS_WEIGHT * shortness
