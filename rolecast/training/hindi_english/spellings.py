"""Types training sentences as people do, with the spellings that real tweets show."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from random import Random

from rolecast.corpora.gold import GoldSentence, GoldWord
from rolecast_core.tokens import whole_token
from rolecast_hindi.devanagari import is_devanagari
from rolecast_hindi.lexicon import Lexicon
from rolecast_hindi.normal_forms import for_encoder

_LISTED, _SAME_WORD = 0.05, 0.3
"""Distances between spellings."""
_RESPELT = 0.25


class Typist:
    def __init__(
        self, lexicon: Lexicon, typed: Iterable[str], donors: Iterable[GoldSentence], seed: int
    ) -> None:
        """`typed` are the words of real tweets. `donors` lend words to stand for masked ones."""
        self._lexicon, self._random = lexicon, Random(seed)
        self._spellings: dict[str, list[str]] = defaultdict(list)
        for spelling, count in Counter(each.lower() for each in typed if each.isalpha()).items():
            readings = lexicon.readings(spelling)
            limit = _LISTED if readings.english else _SAME_WORD
            limit = min(limit, readings.hindi[0].distance + _LISTED) if readings.hindi else 0
            for form in sorted({entry.form for far, entry in readings.hindi if far <= limit}):
                # The root gives rare spellings their turn.
                self._spellings[form] += [spelling] * round(count**0.6)
        self._donors: dict[tuple[object, ...], list[str]] = defaultdict(list)
        for sentence in donors:
            forms = ("", *(each.form for each in sentence.words))
            for before, word in zip(forms, sentence.words, strict=False):
                if len(word.form) > 1 or word.form in "aIi":
                    for key in _likenesses(word, before):
                        self._donors[key].append(word.form)

    def retyped(self, sentence: GoldSentence, is_masked: bool = False) -> GoldSentence:
        forms = [""]
        for word in sentence.words:
            form = word.form
            if is_masked and len(form) == 1 and word.feats != "univ" and not is_devanagari(form):
                alike = next(filter(None, map(self._donors.get, _likenesses(word, forms[-1]))), [form])
                form += self._random.choice(alike)[1:]
            forms.append(self._respelt(form, word.feats))
        tokens = [whole_token(each + "name" * (is_masked and each in "@#"), 0) for each in forms[1:]]
        norms = for_encoder(tokens, self._lexicon)
        words = (word._replace(norm=norm) for word, norm in zip(sentence.words, norms, strict=True))
        return replace(sentence, words=tuple(words))

    def _respelt(self, form: str, lang: str | None) -> str:
        if is_devanagari(form):
            readings = self._lexicon.readings(form)
            usual = (*readings.english, readings.spelling)[0]
            form = self._random.choice(self._spellings.get(readings.spelling) or [usual])
            return form.title() if lang == "ne" else form
        if lang == "hi" and self._random.random() < _RESPELT:
            matches = self._lexicon.readings(form).hindi
            if matches and matches[0].distance <= _SAME_WORD:
                return self._random.choice(self._spellings.get(matches[0].entry.form) or [form])
        return form


def _likenesses(word: GoldWord, before: str) -> Sequence[tuple[object, ...]]:
    """What is known of a masked word, most telling first."""
    known = (word.form[0].lower(), word.feats == "hi", word.upos, word.deprel, before.lower())
    return known, known[:4], known[:3]
