"""Cuts text into tokens as a language's Universal Dependencies treebanks do."""

from collections.abc import Sequence
from functools import lru_cache

import regex

from rolecast_core.document import Lang
from rolecast_core.languages import LANGUAGES
from rolecast_core.languages.description import Dictionary
from rolecast_core.tokens import Token, find_tokens
from rolecast_parser.lexicon import can_be_verb, knows, starts_a_word, word_classes
from rolecast_parser.sentences import opens_clause
from rolecast_parser.spelling import plain

_HYPHENATION = regex.compile(r"(?<=\p{L})[-‐\u00ad¬](?: ?\r?\n[ \t]*| )(?=\p{L})")
_GOES_ON = regex.compile(r"[,;:)]|\s(?:\p{Ll}|\d|n°)")
_LONGEST_ABBREVIATION, _LONGEST_HALF = 6, 40


def tokenize(text: str, lang: Lang) -> list[Token]:
    tokens = find_tokens(text, lambda word: _cut(word, lang))
    if hyphens := {match.start(): match.end() for match in _HYPHENATION.finditer(text)}:
        tokens = _join_hyphenated(text, tokens, hyphens, lang)
    return _settle_full_stops(text, tokens, lang) if "." in text else tokens


@lru_cache(maxsize=1 << 16)
def _cut(word: str, lang: Lang) -> tuple[str, ...]:
    dictionary = Dictionary(
        knows=lambda word: knows(word, lang),
        is_noun=lambda word: "NOUN" in word_classes(word, lang),
        can_be_verb=lambda word: can_be_verb(word, lang),
    )
    return tuple(LANGUAGES[lang].writing.cut(word, dictionary))


def _join_hyphenated(text: str, tokens: Sequence[Token], hyphens: dict[int, int], lang: Lang) -> list[Token]:
    """A word that a line's end cut in two is one token. `hyphens` leads from one half to the other."""
    joined: list[Token] = []
    first = None
    for token in tokens:
        if first is not None and token.kind == "word" and hyphens.get(joined[first].end) == token.start:
            half, gap = joined[first], text[joined[first].end : token.start]
            left, right = (plain(each.form, "word", lang).lower() for each in (half, token))
            is_word = knows(left + right, lang)
            # Where the line's end became a space, only the dictionary can tell it from a dash.
            is_cut = "\n" in gap or (is_word and not (knows(left, lang) and knows(right, lang)))
            if is_cut and len(half.form) < _LONGEST_HALF:
                if is_word or len(_cut(f"{left}-{right}", lang)) == 1:
                    joined[first:] = [Token(half.form + gap + token.form, half.start, token.end, "word")]
                    continue
                if len(_cut(f"{left}-{right}", lang)) == 2:
                    joined[first + 1 :] = [Token(gap + token.form, half.end, token.end, "word")]
                    continue
        first = len(joined) if token.kind == "word" else first
        joined.append(token)
    return joined


def _settle_full_stops(text: str, tokens: Sequence[Token], lang: Lang) -> list[Token]:
    """The full stop of "civ. 3e" is its word's, and that of "plan B. Il" is the sentence's."""
    settled: list[Token] = []
    for position, token in enumerate(tokens):
        if token.form[-1] != "." or not settled:
            settled.append(token)
        elif token.form == "." and _is_abbreviated(text, settled[-1], token, lang):
            settled[-1] = Token(settled[-1].form + ".", settled[-1].start, token.end, "word")
        elif len(token.form) == 2 == token.end - token.start and _is_label(tokens, position, lang):
            stop = token.end - 1
            settled += [Token(token.form[0], token.start, stop, "word"), Token(".", stop, token.end, "other")]
        else:
            settled.append(token)
    return settled


def _is_abbreviated(text: str, word: Token, stop: Token, lang: Lang) -> bool:
    """Its letters only start a word, and the sentence plainly goes on."""
    if word.end < stop.start or len(word.form) > _LONGEST_ABBREVIATION or not _GOES_ON.match(text, stop.end):
        return False
    lower = word.form.lower()
    is_word = knows(lower, lang) or knows(word.form, lang) or word.form.isupper()
    return lower.isalpha() and not is_word and starts_a_word(lower, lang)


def _is_label(tokens: Sequence[Token], position: int, lang: Lang) -> bool:
    """Whether a capital and its full stop are no initial. "J. Le Goff" has one, and "M. Il" has none."""
    writing, letter = LANGUAGES[lang].writing, tokens[position].form
    ahead = (plain(each.form, each.kind, lang) for each in tokens[position + 1 : position + 3])
    following, after = next(ahead, ""), next(ahead, "")
    if not letter.isupper() or not following[:1].isupper() or following.endswith("."):
        return False
    before = tokens[position - 1].form.lower()
    if before in writing.before_letters and (letter == "X." or before not in writing.function_words):
        return letter.lower() not in writing.titles
    return opens_clause(following, after, lang)
