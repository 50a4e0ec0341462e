"""Spells each token as the models know it."""

import unicodedata
from collections.abc import Sequence

import regex

from rolecast_core.document import Lang
from rolecast_parser.closed_classes import CLAUSE_OPENERS
from rolecast_parser.tables import known_words
from rolecast_parser.tokens import APOSTROPHES, Token

_CHAT_SPELLINGS = {
    "pk": "pourquoi", "pq": "pourquoi", "pkoi": "pourquoi", "pcq": "parce que", "psk": "parce que",
    "pck": "parce que", "bcp": "beaucoup", "tjs": "toujours", "tjrs": "toujours", "tjr": "toujours",
    "qd": "quand", "ds": "dans", "pr": "pour", "tt": "tout", "ts": "tous", "vs": "vous", "ns": "nous",
    "mm": "même", "mtn": "maintenant", "qqn": "quelqu'un", "qqch": "quelque chose", "qq": "quelques",
    "ptn": "putain", "stp": "s'il te plaît", "svp": "s'il vous plaît", "dsl": "désolé", "ca": "ça",
    "vrmt": "vraiment", "vrm": "vraiment", "jms": "jamais", "avc": "avec", "ms": "mais", "dc": "donc",
    "gvt": "gouvernement", "pb": "problème", "auj": "aujourd'hui", "ajd": "aujourd'hui", "koi": "quoi",
    "ki": "qui", "ke": "que", "chui": "je suis", "chuis": "je suis", "jsp": "je ne sais pas", "st": "sont",
    "etre": "être", "etait": "était", "ete": "été", "tres": "très", "meme": "même", "deja": "déjà",
}  # fmt: skip
_ALSO_BEFORE_NAMES = ("vs", "st", "ms")
_PLAIN_PUNCTUATION = str.maketrans(dict.fromkeys(APOSTROPHES, "'") | {"‑": "-", "“": '"', "”": '"'})
_UNSEEN = regex.compile(r"[\p{C}\p{Variation_Selector}]")
_NAME_PARTS = regex.compile(r"\p{Lu}+(?!\p{Ll})|\p{Lu}?[\p{Ll}\p{Lo}\p{M}]+|\p{N}+")
_ELONGATION = regex.compile(r"(\p{Ll})\1{2,}")


def spell(tokens: Sequence[Token], lang: Lang) -> list[str]:
    words = _lower_shouting([_plain(token) for token in tokens], lang)
    if lang != "fr":
        return words
    return [
        _spell_out(before, word, after) if token.kind == "word" and word else word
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
        elif word.lower() in known_words(lang) or word.lower() in CLAUSE_OPENERS[lang]:
            lowered.append(word.lower() if position else word.capitalize())
        else:
            lowered.append(word.capitalize() if len(word) > 5 else word)
    return lowered


def _spell_out(before: str, word: str, after: str) -> str:
    """Not in "30 mm", "vitamine D" or "Lyon vs Paris", where a short form means something else."""
    lower = word.lower()
    opens_sentence = not before[-1:].isalnum() and before != "°"
    may_be_chat = word.islower() or (word.istitle() and opens_sentence and after.islower())
    if may_be_chat and not before[-1:].isdigit():
        if lower in _CHAT_SPELLINGS and not (lower in _ALSO_BEFORE_NAMES and after[:1].isupper()):
            return _CHAT_SPELLINGS[lower] if word.islower() else _CHAT_SPELLINGS[lower].capitalize()
        if lower in ("c", "j", "l", "d", "m", "n", "s", "t", "qu") and after.islower():
            endings = {"j": "e", "qu": "e", "c": "'est"}
            is_elided = after.startswith(("est", "éta", "eta")) if lower == "c" else after[0] in "aeiouyhéèêà"
            return word + ("'" if is_elided else endings.get(lower, ""))
    shortened = (_ELONGATION.sub(letters, word) for letters in (r"\1", r"\1\1"))
    return next((short for short in shortened if short.lower() in known_words("fr")), word)
