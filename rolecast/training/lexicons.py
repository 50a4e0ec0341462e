"""Builds the lexicon of rolesets that ships with the weights."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from pathlib import Path

from rolecast.corpora.dictionary import read_dictionary
from rolecast.corpora.projected import read_projected
from rolecast.training.cooccurrence import Counts, verb_translations
from rolecast.training.mixture import Corpus
from rolecast.training.recipe import Recipe
from rolecast_core.document import Lang
from rolecast_core.rolesets import LIGHT_VERB, rolesets
from rolecast_models.folder import Lexicon, ModelFolder
from rolecast_parser.lemmas import lemmatize
from rolecast_srl.senses import english_candidates

Pairs = Counter[tuple[str, str]]
"""By lemma and roleset."""

_TRANSLATION_WEIGHT = 2.0
"""All the translations of a lemma together count as this many labelled frames."""
_DICTIONARY_WEIGHT = 3.0
"""And a dictionary's first sense, as this many."""
_LEAST_WEIGHT = 0.03


def build_lexicon(corpora: Sequence[Corpus], recipe: Recipe) -> Lexicon:
    """A run on part of the data extends the lexicon of the model that it starts from."""
    english, french = (_labelled_rolesets(corpora, lang) for lang in ("en", "fr"))
    senses: dict[str, dict[str, float]] = defaultdict(
        dict, {lemma: dict(each) for lemma, each in french.items()}
    )

    def add(lemma: str, roleset: str, weight: float) -> None:
        if weight >= _LEAST_WEIGHT and roleset in rolesets() and rolesets()[roleset].roles:
            senses[lemma][roleset] = round(senses[lemma].get(roleset, 0) + weight, 2)

    plain = [path for path in recipe.parallel if ".jsonl" not in path.name.lower()]
    projected = [
        read_projected(path)[1] for path in recipe.parallel if path not in (*plain, *recipe.projected)
    ]
    for pairs in (
        sum([*projected, *(each.translations for each in corpora)], Pairs()),
        _translated(plain, english),
    ):
        totals = Counter[str]()
        for (lemma, _), count in pairs.items():
            totals[lemma] += count
        for (lemma, roleset), count in pairs.items():
            add(lemma, roleset, _TRANSLATION_WEIGHT * count / (totals[lemma] + 1))
    for path in recipe.dictionaries:
        for entry, weights in read_dictionary(path).items():
            for roleset, weight in weights.items():
                add(entry, roleset, _DICTIONARY_WEIGHT * weight)
    lexicon = Lexicon(rolesets={"fr": senses, "en": {lemma: dict(each) for lemma, each in english.items()}})
    is_partial = recipe.start_from and (recipe.french_only or not recipe.dictionaries)
    return _extended(ModelFolder.open(recipe.start_from).lexicon, lexicon) if is_partial else lexicon


def _extended(earlier: Lexicon, later: Lexicon) -> Lexicon:
    """Every entry of both. Of two counts the larger stands: they may be of the same data."""

    def larger(one: dict[str, float], other: dict[str, float]) -> dict[str, float]:
        return {roleset: max(one.get(roleset, 0), other.get(roleset, 0)) for roleset in one | other}

    return Lexicon(
        lemmas=earlier.lemmas,
        rolesets={
            lang: {
                lemma: larger(earlier.rolesets[lang].get(lemma, {}), senses.get(lemma, {}))
                for lemma in earlier.rolesets[lang] | senses
            }
            for lang, senses in later.rolesets.items()
        },
    )


def _translated(parallel: Iterable[Path], english: Counts) -> Pairs:
    found = Pairs()
    for lemma, translations in verb_translations(parallel).items():
        for translation, count in translations.most_common(5):
            listed = [each for each in english_candidates(translation) if rolesets()[each].verbal]
            seen = english.get(translation, Counter())
            shares = {each: seen[each] + 0.5 * (translation in rolesets()[each].aliases) for each in listed}
            found.update(
                {
                    (lemma, each): count * share / sum(shares.values())
                    for each, share in shares.items()
                    if share
                }
            )
    return found


def _labelled_rolesets(corpora: Sequence[Corpus], lang: Lang) -> Counts:
    counts: Counts = defaultdict(Counter)
    for sentence in (each for corpus in corpora if corpus.counts_senses for each in corpus.sentences):
        for frame in (sentence.frames or ()) if sentence.lang == lang else ():
            at, roleset = frame.evoker.predicate, frame.evoker.roleset
            is_noun = at in (sentence.nouns or ()) or any(each.role == LIGHT_VERB for each in frame.arguments)
            # With no tag to go by, "suis" is the copula.
            upos = "NOUN" if is_noun else "AUX" if roleset.startswith("be.") else "VERB"
            if roleset in rolesets() and (word := sentence.words[at]).norm:
                counts[(word.lemma or lemmatize(word.norm.lower(), upos, lang)).lower()][roleset] += 1
    return counts
