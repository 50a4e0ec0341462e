"""Chooses among a word's readings, once its language and its tag are known."""

from collections.abc import Sequence
from typing import NamedTuple

from rolecast_core.tokens import Token
from rolecast_hindi.devanagari import is_devanagari
from rolecast_hindi.lexicon import CLOSE, ELONGATION, Entry, Lexicon, Match, Readings

COPULAS = frozenset({"hona", "be"})
NEGATION = "negation"

_KINDRED = ({"VERB", "AUX"}, {"PRON", "DET"}, {"ADP", "SCONJ"})
_KINDRED_IN_HINDI = (*_KINDRED, {"NOUN", "PROPN", "ADJ", "ADV"}, {"PART", "ADV"})


class NormalForm(NamedTuple):
    norm: str
    lemma: str
    senses: tuple[str, ...] = ()
    inflection: str = ""

    @property
    def feats(self) -> str:
        return "Polarity=Neg" if NEGATION in self.senses else "_"


def for_encoder(tokens: Sequence[Token], lexicon: Lexicon) -> list[str]:
    """As typed, but in Latin letters. Capitals stay only where they may mark a name. Noise is empty."""
    are_telling = 2 * sum(each.form[0].isupper() for each in tokens) < len(tokens)

    def spelt(at: int, token: Token) -> str:
        if token.kind in ("link", "emoji", "mention"):
            return "@user" * (token.kind == "mention")
        if is_devanagari(token.form):
            readings = lexicon.readings(token.form)
            return (*readings.english, readings.spelling)[0]
        is_kept = at and are_telling and (token.form.istitle() or len(token.form) < 5)
        form = ELONGATION.sub(r"\1\1", token.form if is_kept else token.form.lower())
        return f"# {form[1:]}" if token.kind == "hashtag" else form.replace("’", "'")

    return [spelt(at, token) for at, token in enumerate(tokens)]


def word_language(token: Token, guess: str) -> str:
    if token.kind != "word" or not any(map(str.isalnum, token.form)):
        return "univ"
    return "hi" if is_devanagari(token.form) and guess not in ("ne", "univ") else guess


def normal_forms(words: Sequence[tuple[Token, str, str]], lexicon: Lexicon) -> list[NormalForm]:
    """Of a sentence's tokens, each with its language and its tag."""

    def wants_stem(at: int) -> bool:
        token, _, upos = next((each for each in words[at + 1 : at + 4] if each[2] != "PART"), (None, "", ""))
        matches = lexicon.readings(token.form).hindi if token else ()
        return upos == "AUX" and not any(match.entry.lemma == "hona" for match in matches)

    return [_normal_form(*word, wants_stem(at), lexicon) for at, word in enumerate(words)]


def _normal_form(token: Token, lang: str, upos: str, wants_stem: bool, lexicon: Lexicon) -> NormalForm:
    """`wants_stem` tells the stem of "bana diya" (made) from the participle of "bana hai" (is made)."""
    if token.kind in ("link", "emoji"):
        return NormalForm("", token.form)
    if token.kind == "mention":
        return NormalForm(token.form, token.form, ("person",))
    if token.kind == "other":
        return NormalForm(token.form, token.form)
    readings = lexicon.readings(token.form.removeprefix("#"))
    if readings.english and (lang == "en" or (lang == "hi" and is_devanagari(token.form))):
        return _english(readings, upos, lexicon)
    if lang == "hi" and (matches := _fitting(readings.hindi, upos)):
        nearest = [match.entry for match in matches if match.distance <= matches[0].distance + 0.15]
        nearest.sort(key=lambda entry: upos == "VERB" and (entry.inflection == "stem") != wants_stem)
        return _of([entry for entry in nearest if entry.form == nearest[0].form])
    is_word = lang in ("hi", "en")
    typed = ELONGATION.sub(r"\1", token.form.lower()) if is_word else token.form
    spelling = readings.spelling if is_devanagari(token.form) else typed
    if is_word:
        return NormalForm(spelling, spelling)
    entries = [*lexicon.hindi.get(readings.spelling, ()), *lexicon.english.get(readings.spelling, ())]
    senses = (entry.sense for entry in entries if entry.upos in ("PROPN", "NOUN") and entry.sense)
    return NormalForm(spelling, spelling, tuple(dict.fromkeys(senses)))


def _fitting(matches: tuple[Match, ...], upos: str) -> list[Match]:
    """A distant spelling is only believed when its tag fits."""
    kindred = {tag for tags in _KINDRED_IN_HINDI if upos in tags for tag in tags}
    verbal = {"VERB", "AUX"} if upos in ("VERB", "AUX") else {upos}
    return (
        [match for match in matches if match.entry.upos in verbal and match.distance <= 0.8]
        or [match for match in matches if match.entry.upos in kindred and match.distance <= CLOSE]
        or [match for match in matches if match.distance <= 0.2]
    )


def _english(readings: Readings, upos: str, lexicon: Lexicon) -> NormalForm:
    entries = lexicon.english_entries(readings)
    kindred = next((tags for tags in _KINDRED if upos in tags), {upos})
    fitting = [entry for entry in entries if entry.upos == upos] or [
        entry for entry in entries if entry.upos in kindred or entry.sense == NEGATION
    ]
    if not fitting:
        return NormalForm(readings.english[0], readings.english[0])
    return _of([entry for entry in fitting if entry.form == fitting[0].form])


def _of(entries: list[Entry]) -> NormalForm:
    first = entries[0]
    senses = (entry.sense for entry in entries if entry.lemma == first.lemma and entry.sense)
    return NormalForm(first.form, first.lemma, tuple(dict.fromkeys(senses)), first.inflection)
