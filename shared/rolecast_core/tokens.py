"""Cuts text of any language into tokens, in one pass. A language may then cut its words further."""

import html
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from typing import Literal, NamedTuple

import regex

from rolecast_core.languages import LANGUAGES
from rolecast_core.languages.description import APOSTROPHES

Kind = Literal["link", "emoji", "mention", "hashtag", "word", "marker", "other"]
"""A marker is a bullet, a list's number or the call of a footnote."""


class Token(NamedTuple):
    form: str
    """As written, but with HTML entities resolved, and plain letters for bold or italic ones."""
    start: int
    end: int
    kind: Kind


_APOSTROPHE = f"[{APOSTROPHES}]"
_INVISIBLE = r"[\p{Cf}\p{Variation_Selector}]"
_SPACE = r"[ \u00a0\u202f\u2009]"
_RAISED = "[⁰¹²³⁴-⁹]"
_LETTER = r"[\p{L}\p{Nd}\p{M}₀-₉]"
_LETTERS = rf"[\p{{L}}\p{{Nd}}]{_LETTER}*(?:{_INVISIBLE}{{1,3}}{_LETTER}+)*"
# Names and quotations cross languages, so every language's abbreviations and elisions hold in any text.
_WRITINGS = [language.writing for language in LANGUAGES.values()]
_ABBREVIATIONS = "|".join(pattern for writing in _WRITINGS for pattern in writing.abbreviations)
_ELIDED = "|".join(writing.elided for writing in _WRITINGS if writing.elided)
_LOOSELY_ELIDED = "|".join(writing.loosely_elided for writing in _WRITINGS if writing.loosely_elided)
_ENDINGS = "|".join(writing.inclusive_ending for writing in _WRITINGS if writing.inclusive_ending)
_TOKEN = regex.compile(
    rf"""
    (?!\s)(?: (?P<word>(?!ht)[a-zà-öø-ÿ]++(?=[ ,]))  # The commonest case first, for speed.
    | (?P<marker>(?<=(?:^|\n)[ \t]{{0,8}})
          (?: [-–—*·>](?=\s+\S) | -(?=\p{{L}}) | (?:\d{{1,2}}|[IVX]{{2,4}})(?:\.|\ [-–])(?={_SPACE}+\p{{Lu}})
            | (?:\d{{1,2}}[)°/]|[a-h]\))(?={_SPACE}+\p{{L}}))
        | [•◦▪▫■●►▸‣⁃➢➤✓\uf0a7\uf0b7]\p{{Variation_Selector}}?
        | \[(?i:réf|ref|citation|source)[^\]\n]{{0,20}}\]
        | {_RAISED}+ | \[(?:(?i:note|n)\ )?\d{{1,3}}(?:[,–-]\ ?\d{{1,3}})*\] | (?<=[\p{{L}}.»])\(\d{{1,2}}\)
        | (?<=\p{{Ll}}{{3}}\.)\d{{1,2}}(?=\s+\p{{Lu}}))
    | (?P<link>(?i:https?://|www\.|pic\.twitter\.com/)[^\s\p{{C}}<>"«»“”]*[^\s\p{{C}}<>"«»“”.,;:!?)\]]
        | (?:https?(?::/{{0,2}})?|htt?(?=…))(?!\w)…?)
    | (?P<emoji>\p{{Regional_Indicator}}{{1,2}}
        | (?![©®™‼⁉])(?=[\p{{Extended_Pictographic}}\p{{Emoji_Modifier}}])\X
        | (?<!\w)(?:[:;=]['-]?[)(DPp/]\)*|[xX]D|\^\^|<3)(?![\w/]))
    | (?P<mention>(?<=^RT\ )@[\w.@-]+(?=:) | (?<!\w)@(?:[\w-]+\.bsky\.\w+|\w+(?:@[\w-]+(?:\.[\w-]+)+)?))
    | (?P<hashtag>\#\p{{N}}*\p{{L}}\w*)
    | (?P<word>[\w.+-]{{1,64}}@[\w-]+(?:\.[\w-]+)+
        | \d{{1,3}}(?:{_SPACE}\d{{3}})+(?:,\d+)?(?!\w)
        | \d+(?:[.,:/]\d+)+
        | (?:(?i:{_ELIDED}){_APOSTROPHE})?
          (?: \p{{L}}\.(?:-?\p{{L}}\.)+ | (?:\p{{Lu}}\p{{Ll}}?\.?-)?\p{{Lu}}\.(?=\s?\p{{Lu}}|\s[\p{{Ll}}\d])
            | etc\.(?=[,)]|\ \p{{Ll}}) | {_ABBREVIATIONS})
        | (?:\d*[kcdm]?m)[²³]
        | {_LETTERS}(?:{_ENDINGS}|(?:[-‑_·{APOSTROPHES}]|\.(?=(?:com|fr|org|net|gouv|eu|info)\b)){_LETTERS})*
          (?:(?<=(?i:{_LOOSELY_ELIDED})){_APOSTROPHE})?)
    | (?P<other>\.{{2,}} | [!?]+ | -{{2,}} | [^\s\p{{Cc}}\p{{Cf}}\p{{Z}}\p{{Variation_Selector}}]\p{{M}}*))
    """,
    regex.VERBOSE,
)
_STYLED = regex.compile(r"[\U0001d400-\U0001d7ffℎＡ-Ｚａ-ｚ０-９]")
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
    match = _TOKEN.fullmatch(" " * 9 + form, 9)  # No bullet: it need not start a line.
    kind = match.lastgroup if match else "word" if any(map(str.isalnum, form)) else "other"
    return Token(form, start, start + len(written), kind)  # type: ignore[arg-type]


def _unescape(text: str) -> tuple[str, Sequence[int]]:
    """The text as tokens have it, and where each of its positions is in the original."""
    text = _STYLED.sub(lambda letter: unicodedata.normalize("NFKC", letter[0]), text)
    if "&" not in text:
        return text, range(len(text) + 1)
    parts, offsets, done = [], [], 0
    for entity in _ENTITY.finditer(text):
        character = html.unescape("&" + entity[1])
        if len(character) == 1:
            parts += [text[done : entity.start()], character]
            offsets += [*range(done, entity.start() + 1)]
            done = entity.end()
    return "".join([*parts, text[done:]]), [*offsets, *range(done, len(text) + 1)]
