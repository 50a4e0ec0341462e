"""Decides what the models read for each token. The text and its offsets never change."""

import html
import unicodedata
from collections.abc import Iterator, Sequence

import regex

from rolecast_core.document import Lang
from rolecast_parser.tables import can_be_verb, known_words
from rolecast_parser.tokens import Token

CHAT_SPELLINGS = {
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
_FUNCTION_WORDS = {
    "fr": "le la les l' un une des du de d' au aux à en et ou pour par sur sous avec sans dans chez contre"
    " vers entre selon que qu' ce cet cette ces mon ma mes ton ta tes son sa ses notre nos votre vos leur"
    " leurs comme pas plus",
    "en": "the a an of to in on at for by with without from about and or that this these my your his her"
    " our their as like against",
}
_OPENERS = {
    "fr": "je j' j tu il elle on nous vous ils elles c' c ce ça ca cela oui non mais merci bravo si quand",
    "en": "i you he she it we they yes no but thanks if when",
}
FUNCTION_WORDS = {lang: frozenset(words.split()) for lang, words in _FUNCTION_WORDS.items()}
_CLAUSE_OPENERS = {
    lang: FUNCTION_WORDS[lang] - {"et", "and"} | set(_OPENERS[lang].split()) for lang in _OPENERS
}
_DETERMINERS = frozenset({"le", "la", "les", "un", "une", "des", "du", "au", "aux", "cette", "the"})
_PLAIN_PUNCTUATION = str.maketrans({"’": "'", "ʼ": "'", "‘": "'", "‑": "-", "“": '"', "”": '"'})
_UNSEEN = regex.compile(r"[\p{C}\p{Variation_Selector}]")
_NAME_PARTS = regex.compile(r"\p{Lu}+(?!\p{Ll})|\p{Lu}?[\p{Ll}\p{Lo}\p{M}]+|\p{N}+")
_ELONGATION = regex.compile(r"(\p{Ll})\1{2,}")


def clean(tokens: Sequence[Token], lang: Lang) -> list[str]:
    """One spelling for each token of a document, empty where the token is noise."""
    plain = [_plain(token) for token in tokens]
    spelled = _lower_shouting(plain, lang)
    if lang == "fr":
        following = [*spelled[1:], ""]
        spelled = [
            _spell_out(word, after) if token.kind == "word" else word
            for token, word, after in zip(tokens, spelled, following, strict=False)
        ]
    noise = {
        *_leading_noise(tokens, spelled, lang),
        *_topic_tags(tokens, spelled, lang),
        *_trailing_noise(tokens, spelled, lang),
    }
    return ["" if position in noise else word for position, word in enumerate(spelled)]


def _plain(token: Token) -> str:
    if token.kind in ("link", "emoji"):
        return ""
    form = unicodedata.normalize("NFC", _UNSEEN.sub("", html.unescape(token.form)))
    if token.kind in ("mention", "hashtag"):
        parts = _NAME_PARTS.findall(form)
        # A handle reads best as a name.
        return " ".join(part.capitalize() if token.kind == "mention" else part for part in parts)
    return " ".join(form.translate(_PLAIN_PUNCTUATION).split())


def _lower_shouting(words: list[str], lang: Lang) -> list[str]:
    """Models take capitals for names, so ordinary words are lowered while acronyms stay."""

    def ordinary(word: str) -> bool:
        return word.lower() in known_words(lang) or word.lower() in _CLAUSE_OPENERS[lang]

    lowered = []
    for position, word in enumerate(words):
        neighbours = words[max(position - 1, 0) : position] + words[position + 1 : position + 2]
        in_run = any(other.isupper() and len(other) > 1 for other in neighbours)
        if not word.isupper() or word == "I" or not (in_run or len(word) > 3):
            lowered.append(word)
        elif ordinary(word):
            lowered.append(word.lower() if position else word.capitalize())
        else:
            lowered.append(word.capitalize() if len(word) > 5 else word)
    return lowered


def _spell_out(word: str, following: str) -> str:
    lower = word.lower()
    if word.islower() and lower in CHAT_SPELLINGS:
        return CHAT_SPELLINGS[lower]
    if word.istitle() and lower in CHAT_SPELLINGS and following.islower():
        return CHAT_SPELLINGS[lower].capitalize()
    if lower in ("c", "j", "l", "d", "m", "n", "s", "t", "qu") and following.islower():
        if following[0] in "aeiouyhéèêà":
            return word + "'"
        return {"j": word + "e", "qu": word + "e", "c": word + "'est"}.get(lower, word)
    shortened = (_ELONGATION.sub(letters, word) for letters in (r"\1", r"\1\1"))
    return next((short for short in shortened if short.lower() in known_words("fr")), word)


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
    if first < end < len(tokens):
        following = words[end]
        if not following[:1].isupper() and following not in _CLAUSE_OPENERS[lang]:
            end -= 1
    return range(end)


def _topic_tags(tokens: Sequence[Token], words: Sequence[str], lang: Lang) -> Iterator[int]:
    """Hashtags that stand between sentences, as in "#budget Nous refusons"."""
    run: list[int] = []
    is_between = True
    for position, (token, word) in enumerate(zip(tokens, words, strict=True)):
        if token.kind == "hashtag" and is_between:
            run.append(position)
        elif word:
            if word in '"«' or (word[0].isupper() and word.lower() in _CLAUSE_OPENERS[lang]):
                yield from run
            run, is_between = [], word[0] in ".!?…" or (is_between and word in '"»')


def _trailing_noise(tokens: Sequence[Token], words: Sequence[str], lang: Lang) -> list[int]:
    """Closing hashtags and mentions, except those that finish the sentence; and a word cut in two."""
    start = len(tokens)
    while start and tokens[start - 1].kind in ("link", "emoji", "mention", "hashtag"):
        start -= 1
    noise = []
    if start > 2 and tokens[start - 1].form == "…" and tokens[start - 2].end == tokens[start - 1].start:
        last = words[start - 2]
        if last.islower() and last not in known_words(lang):
            noise.append(start - 2)
    while (
        0 < start < len(tokens)
        and words[start]
        and _continues(tokens[max(start - 2, 0) : start], tokens[start], lang)
    ):
        start += 1
    return [*noise, *range(start, len(tokens))]


def _continues(preceding: Sequence[Token], tag: Token, lang: Lang) -> bool:
    previous = preceding[-1]
    before = previous.form.lower().replace("’", "'")
    if previous.kind != "word":
        return previous.kind == "hashtag" and before[1:] in FUNCTION_WORDS[lang]
    is_plain_word = tag.form[1:] in known_words(lang)
    is_verb = can_be_verb(before, lang) and preceding[0].form.lower() not in _DETERMINERS
    return before in FUNCTION_WORDS[lang] or is_verb or is_plain_word
