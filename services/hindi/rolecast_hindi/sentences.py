"""Cuts a text into tokens and sentences."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

import regex

from rolecast_core.document import GivenWord
from rolecast_core.errors import TooLarge
from rolecast_core.languages.description import APOSTROPHES
from rolecast_core.stages import LONGEST_GIVEN_SENTENCE
from rolecast_core.tokens import Token, find_tokens, whole_token

LONGEST_SENTENCE = 60
"""Tokens. A longer run is cut at a clause boundary, which keeps time linear in the text."""

LEADING_ABBREVIATION = regex.compile(r"(?i:(?<!\d\ ?)rs|mrs?|dr|prof|smt|shri|adv|डॉ|प्रो)\.")

_CLITIC = rf"n[{APOSTROPHES}]t|[{APOSTROPHES}](?:s|m|d|re|ve|ll)"
_BARE_NEGATIVE = r"(?<=^(?:do|does|did|ca|wo|is|was|are|were|has|have|could|would|should))nt"
_CUT = regex.compile(rf"(?i)(\s|(?<=\w)(?:{_CLITIC}|{_BARE_NEGATIVE}|(?<=^can)not)$)")
_FACE = regex.compile(r"(?<!\S)(?:-_+-|\^_+\^|>_+<|[:;][3*|oO])(?!\S)")
_ONE_TOKEN = regex.compile(
    rf"""(?x) {_FACE.pattern}
    | (?<=\w\ )[{APOSTROPHES}](?:s|m|d|re|ve|ll)(?!\S)
    | \b{LEADING_ABBREVIATION.pattern}(?=\ ?\w)
    | \b(?i:rs|govt|pvt|dept)\.(?=\ \p{{Ll}})"""
)
"""What the tokenizer of all languages cuts up: faces, the clitics of ready-split text, abbreviations."""
_STOP = regex.compile(r"[.।॥|]|[!?]+")
_CLOSERS = frozenset("\"”’')]")
_PAUSES = frozenset({",", ";", ":", "..", "...", "…", "-", "—"})
_CONJUNCTIONS = frozenset({"aur", "lekin", "magar", "kyunki", "and", "but", "because", "और", "लेकिन"})
_CLAUSE_ENDS = frozenset({"hai", "hain", "tha", "thi", "gaya", "kiya", "diya", "है", "हैं", "था"})


def tokenize(text: str) -> list[Token]:
    tokens = find_tokens(text, lambda word: filter(None, _CUT.split(word)))
    # The model learnt bullets as punctuation.
    tokens = [token._replace(kind="other") if token.kind == "marker" else token for token in tokens]
    ends = {piece.start(): piece.end() for piece in _ONE_TOKEN.finditer(text)}
    joined: list[Token] = []
    for token in (token for token in tokens if not token.form.isspace()):
        if joined and token.end <= ends.get(start := joined[-1].start, 0):
            form = text[start : token.end]
            joined[-1] = Token(form, start, token.end, "emoji" if _FACE.fullmatch(form) else "word")
        else:
            joined.append(token)
    return joined


def token_sentences(text: str, words: Sequence[GivenWord] | None = None) -> list[Sequence[Token]]:
    """Given words are one sentence."""
    if words is None:
        tokens = tokenize(text)
        cuts = [0, *_boundaries(text, tokens), len(tokens)]
        return [run for start, end in pairwise(cuts) for run in short_runs(tokens[start:end])]
    if len(words) > LONGEST_GIVEN_SENTENCE:
        raise TooLarge(
            f"A sentence of {len(words):,} ready-split words is over the limit of "
            f"{LONGEST_GIVEN_SENTENCE:,}. Split it, or send it as plain text."
        )
    return [[whole_token(word.form, word.start) for word in words]] if words else []


def kept_columns(given: GivenWord) -> dict[str, object]:
    """Those that no tag or tree depends on."""
    return given.model_dump(include={"form", "start", "end", "lemma", "feats"}, exclude_none=True)


def _boundaries(text: str, tokens: Sequence[Token]) -> Iterator[int]:
    """Emoji, links and closing hashtags stay with the sentence that they follow."""
    has_words = has_stopped = False
    for position, token in enumerate(tokens):
        gap = text[tokens[position - 1].end : token.start] if position else ""
        # A line break before a small letter may only be where the text was wrapped.
        has_stopped |= has_words and (gap.count("\n") > 1 or ("\n" in gap and not token.form[0].islower()))
        opens = token.kind in ("word", "mention") or (token.form in ('"', "“", "(") and bool(gap))
        if has_stopped and opens and not (token.form in _CLOSERS and not gap):
            yield position
            has_words = has_stopped = False
        has_words |= token.kind == "word"
        has_stopped |= has_words and bool(_STOP.fullmatch(token.form))


def short_runs(tokens: Sequence[Token]) -> Iterator[Sequence[Token]]:
    start = 0
    while len(tokens) - start > LONGEST_SENTENCE:
        places = range(start + LONGEST_SENTENCE, start + LONGEST_SENTENCE // 3, -1)
        cut = max(places, key=lambda place: _strength(tokens[place - 1], tokens[place]))
        yield tokens[start:cut]
        start = cut
    if tokens:
        yield tokens[start:]


def _strength(before: Token, after: Token) -> tuple[bool, bool, bool]:
    """How surely a clause ends between two tokens."""
    return (
        before.form in _PAUSES or before.kind == "emoji",
        before.form.lower() in _CLAUSE_ENDS and after.form.lower() not in _CLAUSE_ENDS,
        after.form.lower() in _CONJUNCTIONS,
    )
