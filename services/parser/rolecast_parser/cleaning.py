"""Decides what the models read for each token. The text and its offsets never change."""

from collections.abc import Iterator, Sequence
from itertools import dropwhile

from rolecast_core.document import Lang
from rolecast_core.languages import LANGUAGES
from rolecast_core.tokens import Token
from rolecast_parser.lexicon import can_be_verb, knows, word_classes
from rolecast_parser.spelling import spell

_NEARBY = 4


def clean(tokens: Sequence[Token], lang: Lang) -> list[str]:
    """One spelling for each token of a document, empty where the token is noise."""
    words = spell(tokens, lang)
    rules = (_leading_noise, _topic_tags, _trailing_noise)
    noise = {position for rule in rules for position in rule(tokens, words, lang)}
    return ["" if position in noise else word for position, word in enumerate(words)]


def _leading_noise(tokens: Sequence[Token], words: Sequence[str], lang: Lang) -> range:
    """A retweet's header and a reply's mentions, except a last mention that is the subject."""
    end = 0
    while end + 1 < len(tokens) and tokens[end].form == "RT" and tokens[end + 1].kind == "mention":
        end += 3 if end + 2 < len(tokens) and tokens[end + 2].form == ":" else 2
    if end + 1 < len(tokens) and tokens[end].form == "." and tokens[end + 1].kind == "mention":
        end += 1
    first = end
    while end < len(tokens) and tokens[end].kind == "mention":
        end += 1
    return range(end - 1 if first < end and _wants_subject(words[end : end + _NEARBY], lang) else end)


def _wants_subject(following: Sequence[str], lang: Lang) -> bool:
    """True of "nous ment" and of "et ses amis", but not of "nous mentons" or "franchement tu mens"."""
    writing = LANGUAGES[lang].writing
    if following and following[0] in (*writing.and_words, ":", "&"):
        return True
    verb = next(dropwhile(lambda word: word in writing.preverbal or _is_adverb(word, lang), following), "")
    if not verb.islower() or verb in writing.clause_openers:
        return False
    return can_be_verb(verb, lang) and not verb.endswith(writing.other_person_endings)


def _is_adverb(word: str, lang: Lang) -> bool:
    return "ADV" in word_classes(word, lang) and not can_be_verb(word, lang)


def _topic_tags(tokens: Sequence[Token], words: Sequence[str], lang: Lang) -> Iterator[int]:
    """Hashtags that stand between sentences, as in "#budget Nous refusons"."""
    run: list[int] = []
    is_between = True
    for position, (token, word) in enumerate(zip(tokens, words, strict=True)):
        if token.kind == "hashtag" and is_between:
            run.append(position)
        elif word:
            if word in '"«' or (word[0].isupper() and word.lower() in LANGUAGES[lang].writing.clause_openers):
                yield from run
            run, is_between = [], word[0] in ".!?…" or (is_between and word in '"»')


def _trailing_noise(tokens: Sequence[Token], words: Sequence[str], lang: Lang) -> list[int]:
    """Closing hashtags and mentions, except those that finish the sentence; and a word cut in two."""
    start = len(tokens)
    while start and tokens[start - 1].kind in ("link", "emoji", "mention", "hashtag"):
        start -= 1
    noise = []
    is_attached = start > 2 and tokens[start - 2].end == tokens[start - 1].start
    if is_attached and tokens[start - 1].form in ("…", "..."):
        last = words[start - 2]
        # People trail off with three dots too, so there it takes a link to show an export's cut.
        is_export = tokens[start - 1].form == "…" or any(token.kind == "link" for token in tokens[start:])
        if is_export and last.islower() and not knows(last, lang):
            noise.append(start - 2)
    while 0 < start < len(tokens) and words[start] and tokens[start - 1].kind in ("word", "hashtag"):
        if not _finishes(tokens[start], tokens[start - 1], words[max(start - _NEARBY, 0) : start], lang):
            break
        start += 1
    return [*noise, *range(start, len(tokens))]


def _finishes(tag: Token, previous: Token, preceding: Sequence[str], lang: Lang) -> bool:
    """Whether the tag is wanted by a preposition, a verb or a first name, or is a plain word."""
    last, writing = preceding[-1], LANGUAGES[lang].writing
    if last.lower() in writing.function_words or last.lower() in writing.titles:
        return True
    if previous.kind == "hashtag":
        return False
    if (tag.form.islower() and knows(tag.form[1:], lang)) or (last.istitle() and tag.form[1:].istitle()):
        return True
    backwards = dropwhile(lambda word: _is_adverb(word, lang), map(str.lower, reversed(preceding)))
    return can_be_verb(next(backwards, ""), lang) and next(backwards, "") not in writing.determiners
