"""A word's lemma and features: of the readings that the lexicon allows, the one that suits the model."""

from collections.abc import Sequence
from functools import cache, lru_cache

from rolecast_core.document import Lang
from rolecast_core.languages import LANGUAGES
from rolecast_core.word_sets import unaccented
from rolecast_parser.lexicon import Entry, entries

BUNDLES = 4
"""How many of the model's feature bundles are worth passing."""

_OPEN_CLASSES = {"VERB": "VERB", "AUX": "VERB", "NOUN": "NOUN ADJ", "ADJ": "ADJ NOUN", "ADV": "ADV"}
"""Where the lexicon may have a word of each class, in order."""
_COSTS = {"VerbForm": 6.0, "Mood": 3.0, "Tense": 3.0, "Person": 3.0, "Number": 1.5, "Gender": 3.0}
"""Of a feature that contradicts the model. The unit is a factor of e in a lemma's frequency."""
_RANK_COST, _ACCENT_COST, _VALENCY_COST, _OWN_ENTRY_BONUS = 2.5, 3.0, 6.0, 4.0


@lru_cache(maxsize=1 << 16)
def lemma_and_features(
    form: str, upos: str, bundles: tuple[str, ...], lang: Lang, has_object: bool | None = None
) -> tuple[str, str]:
    """`form` is the word as the models read it, and `bundles` the model's likeliest FEATS, best first.

    `has_object` says whether the word has an `obj` or a `ccomp`, which tells "ils fondent" of "fonder"
    from that of "fondre".
    """
    word = form.lower()
    if word[:1] == "-" and upos in ("PRON", "ADV"):
        word = word.rpartition("-")[2].removeprefix("t'") or word
    small = LANGUAGES[lang].writing.small_lemmas
    lemma = None if upos in ("NOUN", "VERB", "PROPN", "X") else small.get(word)
    if lemma := small.get(f"{word}/{upos}", lemma):
        return lemma, bundles[0]
    if upos in ("PROPN", "X", "SYM", "PUNCT") or (upos in ("NOUN", "NUM") and form.isupper()):
        return form, bundles[0]
    readings = _readings(word, upos, lang)
    if not readings:
        # A conditional shows in the ending, and users count conditionals.
        return word, next((bundle for bundle in bundles if "Mood=Cnd" not in bundle), "_")

    def cost(choice: tuple[Entry, int]) -> float:
        entry, rank = choice
        needs = "t" if has_object else "i" if has_object is False and "Fin" in entry.feats else ""
        disagreement = _disagreement(entry.feats, bundles[rank])
        # "fois" is seldom the plural of "foi".
        is_own = entry.upos != "VERB" and bool(entry.feats) and entry.lemma in (word, word.removesuffix("s"))
        return (
            disagreement
            - _OWN_ENTRY_BONUS * (is_own and not disagreement) * (1 + (entry.lemma == word) / 2)
            + _RANK_COST * rank
            + _ACCENT_COST * (entry.form != word)
            + _VALENCY_COST * (bool(entry.valency) and needs not in entry.valency)
            - entry.frequency * (3 if upos == "AUX" else 1)
        )

    entry, rank = min(((entry, rank) for rank in range(len(bundles)) for entry in readings), key=cost)
    return entry.lemma, _reconciled(entry.feats, bundles[rank]) if entry.upos == "VERB" else bundles[0]


def lemmatize(form: str, upos: str, lang: Lang) -> str:
    """With no model to choose, the commonest reading."""
    return lemma_and_features(form, upos, ("_",), lang)[0]


def _readings(word: str, upos: str, lang: Lang) -> Sequence[Entry]:
    for listed in _OPEN_CLASSES.get(upos, "").split():
        if found := [entry for entry in entries(word, lang) if entry.upos == listed]:
            return found
    if upos == "VERB" and (found := [each for each in entries(unaccented(word), lang) if each.upos == upos]):
        return found
    return _by_analogy(word, upos, lang)


def _by_analogy(word: str, upos: str, lang: Lang) -> list[Entry]:
    """An unknown word inflects as a regular one does, by the longest ending that they can share."""
    model_stem, _, ending = LANGUAGES[lang].writing.regular_words.get(upos, "").partition("-")
    for cut in range(max(3, len(word) - 7), len(word) + 1) if model_stem and word.isalpha() else ():
        stem, like = word[:cut], entries(model_stem + word[cut:], lang)
        if found := [each for each in like if (each.lemma, each.upos) == (model_stem + ending, upos)]:
            return [
                Entry(stem + each.form[len(model_stem) :], stem + ending, upos, each.feats, 0, "")
                for each in found
            ]
    return []


@cache
def _features(feats: str) -> dict[str, str]:
    return dict(feature.split("=") for feature in feats.split("|") if "=" in feature)


def _disagreement(shown: str, bundle: str) -> float:
    guessed = _features(bundle)
    return sum(_COSTS[name] for name, value in _features(shown).items() if guessed.get(name, value) != value)


def _reconciled(shown: str, bundle: str) -> str:
    """The model's bundle, but for what the form rules out."""
    certain, guessed = _features(shown), _features(bundle)
    if certain.get("VerbForm", guessed.get("VerbForm")) != guessed.get("VerbForm"):
        return shown
    return "|".join(f"{name}={certain.get(name, value)}" for name, value in guessed.items()) or "_"
