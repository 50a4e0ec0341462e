"""Groups a document's tokens into sentences."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from rolecast_core.document import Lang
from rolecast_core.languages import LANGUAGES
from rolecast_core.tokens import Token
from rolecast_parser.lexicon import can_be_verb, word_classes

LONGEST_SENTENCE = 120
"""Tokens. The models saw few longer sentences, so a longer one is cut at a clause boundary."""

_LONGEST_ASIDE = 25
_NARROWEST_LINE, _WIDEST_LINE = 50, 120
"""Characters, in hard-wrapped text."""
_CLOSERS = frozenset("»”)]’")
_CLAUSE_ENDS = (frozenset(";:.!?…"), frozenset(",—–"))


def split_sentences(text: str, tokens: Sequence[Token], norms: Sequence[str], lang: Lang) -> list[range]:
    cuts = [0, *_boundaries(text, tokens, norms, lang), len(tokens)]
    sentences = ((start, end) for start, end in pairwise(cuts) if start < end)
    return [clause for start, end in sentences for clause in _clauses(norms, start, end, lang)]


def _boundaries(text: str, tokens: Sequence[Token], norms: Sequence[str], lang: Lang) -> Iterator[int]:
    """Noise between two sentences stays with the first, unless it starts the second's line."""
    stop = ""
    has_words = quoted = closed = False
    previous = aside_end = -1
    for position, (token, norm) in enumerate(zip(tokens, norms, strict=True)):
        if not norm:
            continue
        if has_words and position > aside_end:
            gap = text[tokens[previous].end : token.start]
            start = position if position == previous + 1 else _start(text, tokens, previous, position)
            closes = norm in _CLOSERS or token.form == "”" or (token.form == '"' and (quoted or not gap))
            if closes or not (norm[0].isalnum() or norm[0] in '«"([-—–¿'):
                closed, opens = closed or closes, False
            elif start < position and (tokens[start].kind == "marker" or "\n" in gap):
                opens = tokens[start].kind in ("marker", "emoji") or bool(stop) or norm[0].isupper()
            elif stop:
                goes_on = not "".join(norms[position + 1 : position + 2])[:1].isupper()
                is_aside = norm in "-—–([" and goes_on and (stop != "." or norm == "[")
                opens = not is_aside and _opens_after_stop(stop, closed, gap, norm, lang)
            elif gap.count("\n") > 1:
                opens = True
            elif norm[0].isupper() and (norms[previous][-1] == "." or "\n" in gap or position > previous + 1):
                opens = _opens_after_break(text, tokens, norms, previous, position, lang)
            else:
                opens = False
            if opens:
                yield start
                stop, has_words = "", False
        quoted ^= token.form == '"'
        if norm == "(" and has_words and not stop and ")" in norms[position : position + _LONGEST_ASIDE]:
            aside_end = norms.index(")", position)
        if norm[0] in ".!?…" and position > aside_end and not norm.strip(".!?…"):
            stop, closed = norm, False
        elif norm not in _CLOSERS and norm != '"':
            stop = ""
        has_words = has_words or any(map(str.isalpha, norm))
        previous = position


def _start(text: str, tokens: Sequence[Token], previous: int, position: int) -> int:
    """The first token of the line or the list item that the word at `position` opens."""
    for at in range(position, previous, -1):
        if "\n" in text[tokens[at - 1].end : tokens[at].start]:
            return at
    return position - 1 if tokens[position - 1].form == "•" else position


def _opens_after_stop(stop: str, closed: bool, gap: str, word: str, lang: Lang) -> bool:
    if not word[0].islower():
        return bool(gap) or word[0].isupper()
    # « Quoi ? » dit-il goes on, with or without its marks, and so does a pause... like this one.
    is_verb = can_be_verb(word, lang) and word not in LANGUAGES[lang].writing.clause_openers
    is_aside = closed or (stop[0] in "!?" and is_verb)
    return bool(gap) and not is_aside and stop[0] != "…" and not stop.startswith("..")


def _opens_after_break(
    text: str, tokens: Sequence[Token], norms: Sequence[str], previous: int, position: int, lang: Lang
) -> bool:
    """A line's end, an emoji, a link or an acronym's stop can end a sentence, unless a name goes on."""
    writing, before = LANGUAGES[lang].writing, norms[previous].lower()
    noise = {token.kind for token in tokens[previous + 1 : position]}
    is_opener = opens_clause(norms[position], "".join(norms[position + 1 : position + 2]), lang)
    gap = text[tokens[previous].end : tokens[position].start]
    if before[-1] == ".":
        return is_opener and (before.count(".") > 1 or "\n" in gap)
    if before in writing.function_words or before in ",:«(" or (noise == {"marker"} and "\n" not in gap):
        return False
    if not noise and _is_wrapped(text, tokens[position].start):
        return is_opener
    is_noun = "NOUN" in word_classes(before, lang) and norms[previous - 1] in writing.function_words
    is_verb = can_be_verb(before, lang) and not is_noun
    return norms[position].lower() in writing.clause_openers or not is_verb


def opens_clause(word: str, after: str, lang: Lang) -> bool:
    """Unlike the "Le" of "Le Goff"."""
    writing, word = LANGUAGES[lang].writing, word.lower()
    return word in writing.clause_openers and not (after[:1].isupper() and word in writing.function_words)


def _is_wrapped(text: str, start: int) -> bool:
    """Whether the line before `start` seems to have ended for want of room."""
    before = text[max(start - 2 * _WIDEST_LINE, 0) : start].rstrip().rpartition("\n")[2]
    after = text[start : start + 2 * _WIDEST_LINE].partition("\n")[0]
    return max(_NARROWEST_LINE, len(after) - 15) <= len(before) <= _WIDEST_LINE


def _clauses(norms: Sequence[str], start: int, end: int, lang: Lang) -> Iterator[range]:
    while end - start > LONGEST_SENTENCE:
        window = range(start + LONGEST_SENTENCE, start + LONGEST_SENTENCE // 4, -1)
        after_punctuation = (cut for ends in _CLAUSE_ENDS for cut in window if norms[cut - 1] in ends)
        before_conjunction = (cut for cut in window if norms[cut] in LANGUAGES[lang].writing.conjunctions)
        cut = next(after_punctuation, None) or next(before_conjunction, window[0])
        yield range(start, cut)
        start = cut
    yield range(start, end)
