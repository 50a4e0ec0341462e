"""Groups a document's tokens into sentences."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from rolecast_core.document import Lang
from rolecast_core.languages import LANGUAGES
from rolecast_core.tokens import Token
from rolecast_parser.tables import can_be_verb

LONGEST_SENTENCE = 120
"""Tokens. The models saw few longer sentences, so a longer one is cut at a clause boundary."""

_CLOSERS = frozenset("»”)]’")
_CLAUSE_ENDS = (frozenset(";:.!?…"), frozenset(",—–"))


def split_sentences(text: str, tokens: Sequence[Token], norms: Sequence[str], lang: Lang) -> list[range]:
    cuts = [0, *_boundaries(text, tokens, norms, lang), len(tokens)]
    sentences = ((start, end) for start, end in pairwise(cuts) if start < end)
    return [clause for start, end in sentences for clause in _clauses(norms, start, end, lang)]


def _boundaries(text: str, tokens: Sequence[Token], norms: Sequence[str], lang: Lang) -> Iterator[int]:
    """Noise between two sentences stays with the first."""
    stop = ""
    has_words = quoted = closed = False
    previous = None
    for position, (token, norm) in enumerate(zip(tokens, norms, strict=True)):
        if not norm:
            continue
        if previous is not None and has_words:
            gap = text[tokens[previous].end : token.start]
            closes = norm in _CLOSERS or token.form == "”" or (token.form == '"' and (quoted or not gap))
            if closes or not (norm[0].isalnum() or norm[0] in '«"(-—–•'):
                closed, opens = closed or closes, False
            elif stop:
                opens = _opens_after_stop(stop, closed, gap, norm, lang)
            else:
                is_break = "\n" in gap or position > previous + 1
                opens = gap.count("\n") > 1 or (is_break and _opens_after_break(norms[previous], norm, lang))
            if opens:
                yield position
                stop, has_words = "", False
        quoted ^= token.form == '"'
        if set(norm) <= set(".!?…"):
            stop, closed = norm, False
        elif norm not in _CLOSERS and norm != '"':
            stop = ""
        has_words |= any(character.isalpha() for character in norm)
        previous = position


def _opens_after_stop(stop: str, closed: bool, gap: str, word: str, lang: Lang) -> bool:
    if not word[0].islower():
        return bool(gap) or word[0].isupper()
    # « Quoi ? » dit-il goes on, with or without its marks, and so does a pause... like this one.
    is_verb = can_be_verb(word, lang) and word not in LANGUAGES[lang].writing.clause_openers
    is_aside = closed or (stop[0] in "!?" and is_verb)
    return bool(gap) and not is_aside and stop[0] != "…" and not stop.startswith("..")


def _opens_after_break(before: str, word: str, lang: Lang) -> bool:
    """A line break, an emoji or a link stands for the full stop, unless a name goes on after it."""
    writing, is_bullet = LANGUAGES[lang].writing, word[0] in "-•"
    if before.lower() in writing.function_words or before in ",:" or not (word[0].isupper() or is_bullet):
        return False
    return word.lower() in writing.clause_openers or is_bullet or not can_be_verb(before.lower(), lang)


def _clauses(norms: Sequence[str], start: int, end: int, lang: Lang) -> Iterator[range]:
    while end - start > LONGEST_SENTENCE:
        window = range(start + LONGEST_SENTENCE, start + LONGEST_SENTENCE // 4, -1)
        after_punctuation = (cut for ends in _CLAUSE_ENDS for cut in window if norms[cut - 1] in ends)
        before_conjunction = (cut for cut in window if norms[cut] in LANGUAGES[lang].writing.conjunctions)
        cut = next(after_punctuation, None) or next(before_conjunction, window[0])
        yield range(start, cut)
        start = cut
    yield range(start, end)
