"""Types a training sentence as people type tweets: run together, respelt and decorated."""

import re
from collections import defaultdict
from collections.abc import Sequence
from random import Random

from rolecast.hindi_english.gold import GoldSentence, GoldWord, inserted, root_of
from rolecast_hindi.devanagari import is_devanagari
from rolecast_hindi.lexicon import Lexicon

_LIBERTIES = [
    (re.compile(pattern), spelling)
    for pattern, spelling in (
        *[("(?<=[^aeiou])a(?=[^aeiou])", "")] * 3,
        *[("aa", "a"), ("ee", "i"), ("oo", "u")] * 2,
        ("(?<=[^aeiou])[eiu](?=[^aeiou])", ""),
        ("(?<=[^aeiou])a(?=[^aeiou]|$)", "aa"),
        ("(?<=[^aeiou])i(?=[^aeiou]|$)", "ee"),
        ("(?<=[^aeiou])u(?=[^aeiou]|$)", "oo"),
        ("(?<=[^aeiou])e$", "ey"),
        ("(?<=[^aeiou])e$", "ay"),
        ("(?<=[eiou])n$", ""),
        ("(?<=[aio])y(?=[aei])", ""),
        ("(?<=[bdgjkt])h", ""),
        ("ai", "e"),
        ("w", "v"),
        ("z", "j"),
        ("ph", "f"),
    )
]
_FIRST_SYLLABLE = re.compile("^[^aeiou]*[aeiou]+")
_ONSETS = (
    "b",
    "bh",
    "ch",
    "d",
    "dh",
    "g",
    "gh",
    "j",
    "jh",
    "k",
    "kh",
    "l",
    "m",
    "n",
    "p",
    "r",
    "s",
    "sh",
    "t",
)
_MADE_UP = {"PROPN": 0.25, "NOUN": 0.12, "ADJ": 0.12, "VERB": 0.04}
"""How often a word becomes one that the lexicon lacks. It lacks few verbs."""


def _alone(form: str, lang: str, upos: str, role: str = "") -> list[GoldWord]:
    return [GoldWord(form, lang, upos, 0, "root", role)]


class Tweeter:
    def __init__(self, lexicon: Lexicon, english: Sequence[GoldSentence], random: Random) -> None:
        self._lexicon, self._random = lexicon, random
        self._by_initial: dict[tuple[str, str], list[str]] = defaultdict(list)
        for word in (word for sentence in english for word in sentence):
            self._by_initial[word.upos, word.form[0].lower()].append(word.form.lower())
        for entry in lexicon.lists.hindi:
            self._by_initial[entry.upos, entry.form[0]] += [entry.form] * 20 * (entry.upos == "PROPN")

    def _chance(self, probability: float) -> bool:
        return self._random.random() < probability

    def unmasked(self, sentence: GoldSentence) -> list[GoldWord]:
        """A masked word becomes any word with its tag and its first letter."""

        def guess(word: GoldWord) -> str:
            if word.form in ("@", "#"):
                return word.form + "name"
            others = self._by_initial.get((word.upos, word.form.lower()))
            if not others or word.lang == "univ":
                return word.form
            form = self._random.choice(others)
            return form.upper() if word.lang == "acro" else word.form + form[1:]

        return [word._replace(form=guess(word)) if len(word.form) == 1 else word for word in sentence]

    def run_together(self, first: GoldSentence, second: GoldSentence) -> list[GoldWord]:
        """With a conjunction, a comma, an emoji or nothing between them."""
        is_english = second[root_of(second) - 1].lang == "en"
        conjunctions = [("and", "en"), ("but", "en")]
        conjunctions += [] if is_english else [("aur", "hi"), ("aur", "hi"), ("par", "hi"), ("lekin", "hi")]
        is_joined = self._chance(0.35)
        if is_joined:
            second = inserted(
                second, 0, _alone(*self._random.choice(conjunctions), "CCONJ"), root_of(second), "cc"
            )
        if self._chance(0.45):
            pause = self._random.choice((",", ",", ",", "...", "..", "-", "😂"))
            upos, deprel = ("SYM", "discourse") if pause == "😂" else ("PUNCT", "punct")
            second = inserted(second, 0, _alone(pause, "univ", upos), root_of(second), deprel)
        return inserted(first, len(first), second, root_of(first), "conj" if is_joined else "parataxis")

    def decorated(self, sentence: GoldSentence) -> GoldSentence:
        pick = self._random.choice
        callers = [
            ("yaar", "hi"),
            ("yaar", "hi"),
            ("bhai", "hi"),
            ("bro", "en"),
            ("sir", "en"),
            ("guys", "en"),
        ]
        cries = [("arre", "hi"), ("lol", "en"), ("haha", "en"), ("omg", "en"), ("ok", "en"), ("please", "en")]
        noise = [
            (0.05, False, _alone(*pick(callers), "NOUN", "ARGM-DIS"), "vocative"),
            (0.04, True, _alone(*pick(callers), "NOUN", "ARGM-DIS"), "vocative"),
            (0.03, self._chance(0.5), _alone(*pick(cries), "INTJ"), "discourse"),
            (0.06, False, _alone("@name", "univ", "PROPN", "ARGM-DIS"), "vocative"),
            (0.01, False, _alone("@name", "univ", "PROPN", "ARGM-DIS"), "vocative"),
            (0.3, True, _alone(pick((".", ".", "!", "?", "...", "!!", "..")), "univ", "PUNCT"), "punct"),
            (0.02, False, _alone("😂", "univ", "SYM"), "discourse"),
            (0.15, True, _alone("😂", "univ", "SYM"), "discourse"),
            (0.05, True, _alone("😂", "univ", "SYM"), "discourse"),
            (
                0.07,
                True,
                _alone("#" + pick(self._by_initial["NOUN", pick("cfms")] or ["tag"]), "univ", "SYM"),
                "discourse",
            ),
            (0.03, True, _alone("#" + self._made_up("Trending"), "univ", "SYM"), "discourse"),
            (0.02, True, _alone("@name", "univ", "PROPN", "ARGM-DIS"), "vocative"),
            (0.03, True, _alone("https://t.co/x", "univ", "X"), "discourse"),
        ]
        for chance, at_end, words, deprel in noise:
            if self._chance(chance):
                sentence = inserted(sentence, len(sentence) * at_end, words, root_of(sentence), deprel)
        if self._chance(0.04):
            position = self._random.randint(1, len(sentence))
            sentence = inserted(sentence, position, _alone("😂", "univ", "SYM"), position, "discourse")
        if self._chance(0.015):
            for form, upos in ((":", "PUNCT"), ("@name", "PROPN"), ("RT", "X")):
                deprel = "punct" if upos == "PUNCT" else "discourse"
                sentence = inserted(sentence, 0, _alone(form, "univ", upos), root_of(sentence), deprel)
        return sentence

    def typed(self, sentence: GoldSentence) -> list[GoldWord]:
        haste = self._random.choice((0.05, 0.2, 0.4, 0.7))
        words = [self._respelt(word, haste) for word in sentence]
        case = self._random.random()
        if case < 0.38:
            change = str.upper if case < 0.03 else str.lower
            return [word if word.lang == "univ" else word._replace(form=change(word.form)) for word in words]
        for at, word in enumerate(words):
            if word.form.islower() and word.lang != "univ" and self._chance(0.02 if at else 0.45):
                words[at] = word._replace(form=word.form.capitalize())
        return words

    def _respelt(self, word: GoldWord, haste: float) -> GoldWord:
        form, lists = word.form, self._lexicon.lists
        if is_devanagari(form):
            if self._chance(0.1):
                return word
            form = self._lexicon.readings(form).spelling
            form = form.title() if word.lang == "ne" else form
        if word.lang == "ne" and word.role and self._chance(0.1):
            return word._replace(form="@name", lang="univ")
        if word.lang == "univ" or not form.isalpha():
            return word._replace(form=form)
        if word.upos in ("NOUN", "PROPN") and self._chance(0.01):
            return word._replace(form="#" + form)
        variants = (lists.english_variants if word.lang == "en" else lists.hindi_variants).get(form)
        is_open = word.upos in _MADE_UP and word.lang != "en" and len(form) > 4
        if is_open and self._chance(_MADE_UP[word.upos]):
            form = self._made_up(form)
        elif variants and self._chance(haste * 0.4 + 0.15 * (word.lang == "hi")):
            [form] = self._random.choices(variants, [1 / (at + 1) ** 1.2 for at in range(len(variants))])
        elif word.lang == "hi" and len(form) > 2 and self._chance(haste):
            for pattern, spelling in self._random.sample(_LIBERTIES, 4):
                form = pattern.sub(spelling, form, count=1)
        if self._chance(0.01):
            form += form[-1] * 3
        return word._replace(form=form)

    def _made_up(self, form: str) -> str:
        """A word that no lexicon has, with a true ending."""
        syllable = self._random.choice(_ONSETS) + self._random.choice(("a", "aa", "i", "u", "o", "e"))
        made_up = _FIRST_SYLLABLE.sub(syllable, form.lower())
        return made_up.title() if form[0].isupper() else made_up
