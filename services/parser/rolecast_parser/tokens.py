"""Cuts text into tokens as the Universal Dependencies treebanks do, in one pass."""

import html
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

import regex

from rolecast_core.document import Lang
from rolecast_parser.tables import can_be_verb, known_words

Kind = Literal["link", "emoji", "mention", "hashtag", "word", "other"]


@dataclass(frozen=True)
class Token:
    form: str
    """As written, but with HTML entities resolved."""
    start: int
    end: int
    kind: Kind


APOSTROPHES = "'’ʼ‘´`"
_APOSTROPHE = f"[{APOSTROPHES}]"
_INVISIBLE = r"[\p{Cf}\p{Variation_Selector}]"
_LETTERS = rf"[\p{{L}}\p{{N}}][\p{{L}}\p{{N}}\p{{M}}]*(?:{_INVISIBLE}{{1,3}}[\p{{L}}\p{{N}}\p{{M}}]+)*"
_ELIDED = rf"(?i:[cdjlmnstyç]|(?:jus|lors|puis|quoi|parce)?qu){_APOSTROPHE}"
_ABBREVIATIONS = "MM|Mme|Mlle|Mr|Mrs|Ms|Dr|Pr|Prof|St|Ste|Jr|Inc|Corp|Ltd|Gov|Sen|Rep|Gen|cf|vs|av|apr|env"
_BEFORE_NUMBERS = "[aA]rt|vol|chap|pp?|[nN]o|janv|févr|avr|juil|sept|oct|nov|déc|Jan|Feb|Aug|Sept|Oct|Nov|Dec"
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
        | (?:{_ELIDED})?
          (?: (?:\p{{L}}\.-?){{2,}} | \p{{Lu}}\.(?=\ ?\p{{Lu}}) | J[A-Z]\.(?=\ ?\p{{Lu}}) | [nN]°
            | (?:{_ABBREVIATIONS})\.(?!\.) | (?:{_BEFORE_NUMBERS})\.(?=\ ?\d) | etc\.(?=[,)]|\ \p{{Ll}}))
        | {_LETTERS}(?:(?:[-‑_·{APOSTROPHES}]|\.(?=(?:com|fr|org|net)\b)){_LETTERS})*
          (?:(?<=(?i:\b[cdjlmnst]|qu)){_APOSTROPHE})?)
    | (?P<other>\.{{2,}} | [!?]+ | -{{2,}} | [^\s\p{{Cc}}\p{{Cf}}\p{{Z}}\p{{Variation_Selector}}]\p{{M}}*)
    """,
    regex.VERBOSE,
)
_ENTITY = regex.compile(r"&(?:amp;)?((?:[a-zA-Z]{2,8}|#\d{1,7}|#x\p{AHex}{1,6});)")
_ELISION = regex.compile(_ELIDED)
_ENCLITIC = regex.compile(
    rf"(?ir)(?:[-‑](?:t[-‑{APOSTROPHES}])?(?:je|tu|ils?|elles?|on|nous|vous|ce|moi|toi|les?|la|lui|leur|en|y)"
    rf"|[-‑]m{_APOSTROPHE}en)$"
)
_NOT_CLITICS = frozenset({"rendez-vous", "chez-moi", "chez-toi", "chez-nous", "garde-à-vous"})
_ENGLISH_CLITIC = regex.compile(
    r"(?i)(?<=\w)(?:n['’]t|['’](?:s|m|d|re|ve|ll)|(?<=^can)not|(?<=^(?:gon|wan))na)$"
)
_ENGLISH_PREFIXES = frozenset({"e", "anti", "co", "ex", "non", "pre", "post", "pro", "re", "semi", "vice"})
_GLUED = regex.compile(r"(?i)(?:j|c(?=est$|[ée]tait$)|qu(?=ils?$|elles?$(?<!quelles?))|y(?=a$|avai[st]$))")


def tokenize(text: str, lang: Lang) -> list[Token]:
    """Every visible character ends up in exactly one token."""
    plain, offsets = _unescape(text)
    cut = _french_words if lang == "fr" else _english_words
    tokens = []
    for match in _TOKEN.finditer(plain):
        kind: Kind = match.lastgroup  # type: ignore[assignment]
        start = match.start()
        for form in cut(match[0]) if kind == "word" else [match[0]]:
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


def _french_words(chunk: str) -> Iterator[str]:
    start, end = 0, len(chunk)
    while elision := _ELISION.match(chunk, start):
        yield elision[0]
        start = elision.end()
    clitics: list[str] = []
    if chunk[start:].lower() not in _NOT_CLITICS:
        while len(clitics) < 2 and (clitic := _ENCLITIC.search(chunk, start + 1, end)):
            clitics.insert(0, clitic[0])
            end = clitic.start()
    if stem := chunk[start:end]:
        yield from _unglue(stem)
    yield from clitics


def _unglue(word: str) -> list[str]:
    """Chat spelling drops the apostrophe: "jcomprends" is two words."""
    pronoun = _GLUED.match(word)
    if pronoun is None or word.lower() in known_words("fr") or not word[1:].islower():
        return [word]
    rest = word[pronoun.end() :]
    # "Jean" and "Jade" are names, while no name starts as "Jsuis" does.
    may_be_name = word[0] == "J" and rest[:1] in "aeiouyéè" and not rest.startswith(("ai", "adore", "avais"))
    is_glued = pronoun[0] not in "jJ" or rest in ("me", "te", "le", "en") or can_be_verb(rest, "fr")
    return [pronoun[0], rest] if is_glued and not may_be_name else [word]


def _english_words(chunk: str) -> Iterator[str]:
    clitic = _ENGLISH_CLITIC.search(chunk)
    stem = chunk[: clitic.start()] if clitic else chunk
    if "@" in stem or stem.partition("-")[0].lower() in _ENGLISH_PREFIXES:
        yield stem
    else:
        yield from filter(None, regex.split("(-)", stem))
    if clitic:
        yield clitic[0]
