"""Spells each token as the models know it."""

import unicodedata
from collections.abc import Sequence

import regex

from rolecast_core.document import Lang
from rolecast_core.languages import LANGUAGES
from rolecast_core.languages.description import APOSTROPHES
from rolecast_core.tokens import Token
from rolecast_parser.tables import known_words

_PLAIN_PUNCTUATION = str.maketrans(dict.fromkeys(APOSTROPHES, "'") | {"‑": "-", "“": '"', "”": '"'})
_UNSEEN = regex.compile(r"[\p{C}\p{Variation_Selector}]")
_NAME_PARTS = regex.compile(r"\p{Lu}+(?!\p{Ll})|\p{Lu}?[\p{Ll}\p{Lo}\p{M}]+|\p{N}+")
_ELONGATION = regex.compile(r"(\p{Ll})\1{2,}")


def spell(tokens: Sequence[Token], lang: Lang) -> list[str]:
    words = _lower_shouting([_plain(token) for token in tokens], lang)
    spell_out = LANGUAGES[lang].writing.spell_out
    if spell_out is None:
        return words
    return [
        spell_out(before, word, after) or _shortened(word, lang) if token.kind == "word" and word else word
        for token, before, word, after in zip(tokens, ["", *words], words, [*words[1:], ""], strict=False)
    ]


def _plain(token: Token) -> str:
    if token.kind in ("link", "emoji"):
        return ""
    form = unicodedata.normalize("NFC", _UNSEEN.sub("", token.form))
    if token.kind in ("mention", "hashtag"):
        parts = _NAME_PARTS.findall(form)
        # A handle reads best as a name.
        return " ".join(part.capitalize() if token.kind == "mention" else part for part in parts)
    return " ".join(form.translate(_PLAIN_PUNCTUATION).split())


def _lower_shouting(words: list[str], lang: Lang) -> list[str]:
    """Models take capitals for names, so ordinary words are lowered while acronyms stay."""
    lowered = []
    for position, word in enumerate(words):
        neighbours = words[max(position - 1, 0) : position] + words[position + 1 : position + 2]
        in_run = any(other.isupper() and len(other) > 1 for other in neighbours)
        if not word.isupper() or word == "I" or "." in word or not (in_run or len(word) > 3):
            lowered.append(word)
        elif word.lower() in known_words(lang) or word.lower() in LANGUAGES[lang].writing.clause_openers:
            lowered.append(word.lower() if position else word.capitalize())
        else:
            lowered.append(word.capitalize() if len(word) > 5 else word)
    return lowered


def _shortened(word: str, lang: Lang) -> str:
    """A word that was drawn out, as in "trooop"."""
    if not _ELONGATION.search(word):
        return word
    shortened = (_ELONGATION.sub(letters, word) for letters in (r"\1", r"\1\1"))
    return next((short for short in shortened if short.lower() in known_words(lang)), word)
