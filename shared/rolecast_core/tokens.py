"""Cuts text of any language into tokens, in one pass. A language may then cut its words further."""

import html
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Literal

import regex

from rolecast_core.languages import LANGUAGES
from rolecast_core.languages.description import APOSTROPHES

Kind = Literal["link", "emoji", "mention", "hashtag", "word", "other"]


@dataclass(frozen=True)
class Token:
    form: str
    """As written, but with HTML entities resolved."""
    start: int
    end: int
    kind: Kind


_APOSTROPHE = f"[{APOSTROPHES}]"
_INVISIBLE = r"[\p{Cf}\p{Variation_Selector}]"
_LETTERS = rf"[\p{{L}}\p{{N}}][\p{{L}}\p{{N}}\p{{M}}]*(?:{_INVISIBLE}{{1,3}}[\p{{L}}\p{{N}}\p{{M}}]+)*"
# Names and quotations cross languages, so every language's abbreviations and elisions hold in any text.
_WRITINGS = [language.writing for language in LANGUAGES.values()]
_ABBREVIATIONS = "|".join(pattern for writing in _WRITINGS for pattern in writing.abbreviations)
_ELIDED = "|".join(writing.elision.joined for writing in _WRITINGS if writing.elision)
_LOOSELY_ELIDED = "|".join(writing.elision.loose for writing in _WRITINGS if writing.elision)
_TOKEN = regex.compile(
    rf"""
    (?P<link>(?i:https?://|www\.|pic\.twitter\.com/)[^\s\p{{C}}<>"«»“”]*[^\s\p{{C}}<>"«»“”.,;:!?)\]]
        | (?:https?(?::/{{0,2}})?|htt?(?=…))(?!\w)…?)
    | (?P<emoji>\p{{Regional_Indicator}}{{1,2}}
        | (?![©®™‼⁉])(?=[\p{{Extended_Pictographic}}\p{{Emoji_Modifier}}])\X
        | (?<!\w)(?:[:;=]['-]?[)(DPp/]\)*|[xX]D|\^\^|<3)(?![\w/]))
    | (?P<mention>(?<!\w)@\w+)
    | (?P<hashtag>\#\p{{N}}*\p{{L}}\w*)
    | (?P<word>[\w.+-]{{1,64}}@[\w-]+(?:\.[\w-]+)+
        | \d{{1,3}}(?:[ \u00a0\u202f]\d{{3}})+(?:,\d+)?(?!\w)
        | \d+(?:[.,:/]\d+)+
        | (?:(?i:{_ELIDED}){_APOSTROPHE})?
          (?: (?:\p{{L}}\.-?){{2,}} | \p{{Lu}}\.(?=\ ?\p{{Lu}}) | etc\.(?=[,)]|\ \p{{Ll}}) | {_ABBREVIATIONS})
        | {_LETTERS}(?:(?:[-‑_·{APOSTROPHES}]|\.(?=(?:com|fr|org|net)\b)){_LETTERS})*
          (?:(?<=(?i:{_LOOSELY_ELIDED})){_APOSTROPHE})?)
    | (?P<other>\.{{2,}} | [!?]+ | -{{2,}} | [^\s\p{{Cc}}\p{{Cf}}\p{{Z}}\p{{Variation_Selector}}]\p{{M}}*)
    """,
    regex.VERBOSE,
)
_ENTITY = regex.compile(r"&(?:amp;)?((?:[a-zA-Z]{2,8}|#\d{1,7}|#x\p{AHex}{1,6});)")


def find_tokens(text: str, cut: Callable[[str], Iterable[str]] | None = None) -> list[Token]:
    """Every visible character ends up in exactly one token. `cut` splits a word into its parts."""
    plain, offsets = _unescape(text)
    tokens = []
    for match in _TOKEN.finditer(plain):
        kind: Kind = match.lastgroup  # type: ignore[assignment]
        start = match.start()
        for form in cut(match[0]) if cut and kind == "word" else [match[0]]:
            tokens.append(Token(form, offsets[start], offsets[start + len(form)], kind))
            start += len(form)
    return tokens


def whole_token(written: str, start: int) -> Token:
    """A token that came ready cut."""
    form = _unescape(written)[0]
    match = _TOKEN.fullmatch(form)
    kind = match.lastgroup if match else "word" if any(map(str.isalnum, form)) else "other"
    return Token(form, start, start + len(written), kind)  # type: ignore[arg-type]


def _unescape(text: str) -> tuple[str, list[int]]:
    """The text with HTML entities resolved, and where each of its positions is in the original."""
    parts, offsets, done = [], [], 0
    for entity in _ENTITY.finditer(text):
        character = html.unescape("&" + entity[1])
        if len(character) == 1:
            parts += [text[done : entity.start()], character]
            offsets += [*range(done, entity.start() + 1)]
            done = entity.end()
    return "".join([*parts, text[done:]]), [*offsets, *range(done, len(text) + 1)]
