"""Spells each token as the models know it."""

import unicodedata
from collections.abc import Sequence
from functools import lru_cache

import regex

from rolecast_core.document import Lang
from rolecast_core.languages import LANGUAGES
from rolecast_core.languages.description import APOSTROPHES
from rolecast_core.tokens import Kind, Token
from rolecast_core.word_sets import unaccented
from rolecast_parser.lexicon import entries, knows

_LIGATURES = {each: unicodedata.normalize("NFKC", each) for each in "ﬀﬁﬂﬃﬄﬅﬆ"}
_PLAIN = str.maketrans(dict.fromkeys(APOSTROPHES, "'") | {"‑": "-", "“": '"', "”": '"'} | _LIGATURES)
_UNSEEN = regex.compile(r"[\p{C}\p{Variation_Selector}]")
_NAME_PARTS = regex.compile(r"\p{Lu}+(?!\p{Ll})|\p{Lu}?[\p{Ll}\p{Lo}\p{M}]+|\p{N}+")
_LINE_END = regex.compile(r"(.*?)[-‐\u00ad¬]\s+(.+)", regex.DOTALL)
_ELONGATION = regex.compile(r"(\p{Ll})\1{2,}")


def spell(tokens: Sequence[Token], lang: Lang) -> list[str]:
    words = _lower_shouting([plain(token.form, token.kind, lang) for token in tokens], lang)
    spell_out = LANGUAGES[lang].writing.spell_out
    if spell_out is None:
        return words
    return [
        spell_out(before, word, after) or _corrected(word, lang) if token.kind == "word" and word else word
        for token, before, word, after in zip(tokens, ["", *words], words, [*words[1:], ""], strict=False)
    ]


@lru_cache(maxsize=1 << 16)
def plain(form: str, kind: Kind, lang: Lang) -> str:
    if kind in ("link", "emoji", "marker"):
        return ""
    if (halves := _LINE_END.fullmatch(form)) and halves[1]:
        return _rejoined(plain(halves[1], kind, lang), plain(halves[2], kind, lang), lang)
    form = unicodedata.normalize("NFC", _UNSEEN.sub("", f"-{halves[2]}" if halves else form))
    if kind in ("mention", "hashtag"):
        parts = _NAME_PARTS.findall(form)
        # A handle reads best as a name.
        return " ".join(part.capitalize() if kind == "mention" else part for part in parts)
    form = form.translate(_PLAIN)
    if (ending := LANGUAGES[lang].writing.inclusive_ending) and not form.isalpha():
        form = regex.sub(f"(?:{ending})$", _masculine, form)
    return " ".join(form.split())


def _rejoined(first: str, second: str, lang: Lang) -> str:
    """The hyphen at a line's end is the word's own in "porte-parole" and "Jean-Luc"."""
    hyphenated = f"{first}-{second}"
    if knows(hyphenated.lower(), lang) or second[:1].isupper() != first.isupper():
        return hyphenated
    is_compound = min(len(first), len(second)) > 3 and knows(first.lower(), lang) and knows(second, lang)
    return hyphenated if is_compound and not knows((first + second).lower(), lang) else first + second


def _masculine(ending: regex.Match[str]) -> str:
    is_plural = ending[0].rstrip(")").endswith("s")
    return "s" if is_plural and ending.string[ending.start() - 1] not in "sx" else ""


def _lower_shouting(words: list[str], lang: Lang) -> list[str]:
    """Models take capitals for names, so ordinary words are lowered while acronyms stay."""
    lowered = list(words)
    for position, word in enumerate(words):
        if not word.isupper() or word == "I" or "." in word:
            continue
        neighbours = words[max(position - 1, 0) : position] + words[position + 1 : position + 2]
        if len(word) > 3 or any(other.isupper() and len(other) > 1 for other in neighbours):
            if knows(word.lower(), lang) or word.lower() in LANGUAGES[lang].writing.clause_openers:
                lowered[position] = word.lower() if position else word.capitalize()
            elif len(word) > 5:
                lowered[position] = word.capitalize()
    return lowered


@lru_cache(maxsize=1 << 16)
def _corrected(word: str, lang: Lang) -> str:
    """Accents come back where they can go only one way, and "trooop" is shortened."""
    if not _ELONGATION.search(word):
        is_bare = len(word) > 3 and word.islower() and word == unaccented(word)
        spellings = {entry.form for entry in entries(word, lang)} if is_bare else set()
        return spellings.pop() if len(spellings) == 1 else word
    shortened = (_ELONGATION.sub(letters, word) for letters in (r"\1", r"\1\1"))
    return next((short for short in shortened if knows(short.lower(), lang)), word)
