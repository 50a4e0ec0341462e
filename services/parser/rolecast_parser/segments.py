"""Cuts a request into sentences of words that are yet to be tagged."""

from collections.abc import Iterable
from typing import NamedTuple

from rolecast_core.document import Flag, GivenWord, Lang
from rolecast_core.errors import TooLarge
from rolecast_core.languages import LANGUAGES
from rolecast_core.stages import LONGEST_GIVEN_SENTENCE, ParseRequest
from rolecast_core.tokens import whole_token
from rolecast_parser.cleaning import clean
from rolecast_parser.flags import flags_of
from rolecast_parser.sentences import split_sentences
from rolecast_parser.tokens import tokenize


class BareWord(NamedTuple):
    form: str
    start: int
    end: int
    norm: str
    given: GivenWord | None = None
    """The columns that came with it."""


def segment(request: ParseRequest) -> tuple[list[list[BareWord]], tuple[Flag, ...]]:
    text, lang, given = request.text, request.lang, request.words
    if given is None:
        tokens = tokenize(text, lang)
    else:
        ends = {each.start: each.end for each in given}
        tokens = [whole_token(text[start:end], start) for start, end in ends.items()]
    norms = clean(tokens, lang)
    words = [
        BareWord(text[token.start : token.end], token.start, token.end, norm)
        for token, norm in zip(tokens, norms, strict=True)
    ]
    if given is not None:
        norm_at = {word.start: word.norm for word in words}
        words = [BareWord(each.form, each.start, each.end, norm_at[each.start], each) for each in given]
    flags = () if request.one_sentence else flags_of(tokens, norms, lang)
    if given is None and not request.one_sentence:
        return [words[each.start : each.stop] for each in split_sentences(text, tokens, norms, lang)], flags
    if len(words) > LONGEST_GIVEN_SENTENCE:
        raise TooLarge(
            f"A sentence has {len(words):,} words, and the limit for one that comes ready split is "
            f"{LONGEST_GIVEN_SENTENCE:,}. Split it, or send it as plain text."
        )
    return [words] if words else [], flags


def bare_sentences(text: str, lang: Lang) -> list[list[BareWord]]:
    return segment(ParseRequest(text=text, lang=lang))[0]


def split_contractions(words: Iterable[BareWord], contracted: Iterable[bool], lang: Lang) -> list[BareWord]:
    """`contracted` has a verdict for each word that is not noise, which counts only for an ambiguous one."""
    language, verdicts, split = LANGUAGES[lang], iter(contracted), []
    for word in words:
        form, is_contracted = word.form, bool(word.norm) and next(verdicts)
        parts = language.contractions.get(form.lower())
        if parts and (is_contracted or form.lower() not in language.ambiguous_contractions):
            first = parts[0].upper() if form.isupper() else parts[0].title() if form.istitle() else parts[0]
            split += [word._replace(form=part) for part in (first, *parts[1:])]
        else:
            split.append(word)
    return split
