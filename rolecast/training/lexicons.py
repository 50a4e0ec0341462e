"""Builds the roleset lexicon that ships with the weights."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from pathlib import Path

from rolecast.corpora.parallelism.arrivals import arrivals
from rolecast.training.cooccurrence import Counts, verb_translations
from rolecast.training.dictionary import read_dictionary
from rolecast.training.recipe import Corpus, Recipe
from rolecast_core.document import Lang
from rolecast_core.rolesets import LIGHT_VERB, rolesets
from rolecast_formats.bilingual import read_bilingual
from rolecast_models.folder import Lexicon, ModelFolder
from rolecast_parser.lemmas import lemmatize
from rolecast_srl.senses import english_candidates

Weighted = dict[str, dict[str, float]]

_TRANSLATION_WEIGHT = 2.0
"""All the translations of a lemma together count as this many labelled frames."""
_DICTIONARY_WEIGHT = 3.0
"""And a dictionary's first sense, as this many."""
_LEAST_WEIGHT = 0.01


def build_lexicon(corpora: Sequence[Corpus], recipe: Recipe) -> Lexicon:
    """That of the model which the recipe starts from, extended."""
    if not recipe.start_from:
        return _from_data(corpora, recipe)
    earlier = ModelFolder.open(recipe.start_from).lexicon
    return extended(earlier, _from_data(corpora, recipe))


def _from_data(corpora: Sequence[Corpus], recipe: Recipe) -> Lexicon:
    labelled = [corpus for corpus in corpora if not corpus.is_projected]
    english, french = (_labelled_rolesets(labelled, lang) for lang in ("en", "fr"))
    senses: Weighted = defaultdict(dict, {lemma: dict(each) for lemma, each in french.items()})
    plain = [path for path in recipe.parallel if ".jsonl" not in path.name.lower()]
    projected = [path for path in dict.fromkeys((*recipe.projected, *recipe.parallel)) if path not in plain]
    for translations in (_projected_rolesets(projected), _translated_rolesets(plain, english)):
        for lemma, counts in translations.items():
            for roleset, count in counts.items():
                if (weight := _TRANSLATION_WEIGHT * count / (sum(counts.values()) + 1)) >= _LEAST_WEIGHT:
                    senses[lemma][roleset] = round(senses[lemma].get(roleset, 0) + weight, 2)
    for path in recipe.dictionaries:
        for verb, weights in read_dictionary(path).items():
            for roleset, weight in weights.items():
                senses[verb][roleset] = round(senses[verb].get(roleset, 0) + _DICTIONARY_WEIGHT * weight, 2)
    return Lexicon(
        lemmas={}, rolesets={"fr": senses, "en": {lemma: dict(each) for lemma, each in english.items()}}
    )


def extended(earlier: Lexicon, later: Lexicon) -> Lexicon:
    """Every entry of both. Of two counts the larger stands: they may be of the same data."""

    def larger(one: dict[str, float], other: dict[str, float]) -> dict[str, float]:
        return {roleset: max(one.get(roleset, 0), other.get(roleset, 0)) for roleset in one | other}

    return Lexicon(
        lemmas={},
        rolesets={
            lang: {
                lemma: larger(earlier.rolesets[lang].get(lemma, {}), senses.get(lemma, {}))
                for lemma in earlier.rolesets[lang] | senses
            }
            for lang, senses in later.rolesets.items()
        },
    )


def _projected_rolesets(corpora: Iterable[Path]) -> Weighted:
    """By the links alone: the check's rolesets come from the lexicon, and would only confirm it."""
    found: Weighted = defaultdict(lambda: defaultdict(float))
    for pair in (pair for path in corpora for pair in read_bilingual(path)):
        for arrival in arrivals(pair):
            if arrival.roleset in rolesets() and rolesets()[arrival.roleset].roles:
                found[arrival.lemma][arrival.roleset] += arrival.score
    return found


def _translated_rolesets(parallel: Iterable[Path], english: Counts) -> Weighted:
    found: Weighted = defaultdict(lambda: defaultdict(float))
    for lemma, translations in verb_translations(parallel).items():
        for translation, count in translations.most_common(5):
            for roleset, share in _verbal_senses(translation, english).items():
                found[lemma][roleset] += share * count
    return found


def _labelled_rolesets(corpora: Sequence[Corpus], lang: Lang) -> Counts:
    counts: Counts = defaultdict(Counter)
    for sentence in (
        sentence for corpus in corpora for sentence in corpus.sentences if sentence.lang == lang
    ):
        for frame in sentence.frames or ():
            word = sentence.words[frame.predicate]
            upos = "NOUN" if any(role == LIGHT_VERB for role, _, _ in frame.arguments) else "VERB"
            if frame.roleset in rolesets() and word.norm:
                counts[(word.lemma or lemmatize(word.norm, upos, "fr")).lower()][frame.roleset] += 1
    return counts


def _verbal_senses(lemma: str, english: Counts) -> dict[str, float]:
    listed = [
        each for each in english_candidates(lemma) if rolesets()[each].verbal and rolesets()[each].roles
    ]
    counts = {
        each: english.get(lemma, Counter())[each] + 0.5 * (lemma in rolesets()[each].aliases)
        for each in listed
    }
    return {each: count / sum(counts.values()) for each, count in counts.items() if count}
