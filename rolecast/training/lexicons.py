"""Builds the lexicon of rolesets that ships with the weights."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from copy import deepcopy
from pathlib import Path

from rolecast.corpora.dictionary import read_dictionary
from rolecast.corpora.projected import read_projected
from rolecast.training.cooccurrence import Counts, verb_translations
from rolecast.training.mixture import TrainingCorpus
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


def build_lexicon(corpora: Sequence[TrainingCorpus], recipe: Recipe) -> Lexicon:
    """A run on part of the data extends the lexicon of the model that it starts from."""
    english, french = (_labelled_rolesets(corpora, lang) for lang in ("en", "fr"))
    senses: dict[str, dict[str, float]] = {lemma: dict(each) for lemma, each in french.items()}

    def add(lemma: str, roleset: str, weight: float) -> None:
        if weight >= _LEAST_WEIGHT and roleset in rolesets() and rolesets()[roleset].roles:
            own = senses.setdefault(lemma, {})
            own[roleset] = round(own.get(roleset, 0) + weight, 2)

    plain = [path for path in recipe.parallel if ".jsonl" not in path.name.lower()]
    others = (path for path in recipe.parallel if path not in (*plain, *recipe.projected))
    projected = [*(read_projected(path)[1] for path in others), *(each.translations for each in corpora)]
    for pairs in (sum(projected, Pairs()), _translated(plain, english)):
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
    merged = {lang: deepcopy(earlier.rolesets[lang]) for lang in later.rolesets}
    for lang, senses in later.rolesets.items():
        for lemma, counts in senses.items():
            own = merged[lang].setdefault(lemma, {})
            own |= {roleset: max(count, own.get(roleset, 0)) for roleset, count in counts.items()}
    return Lexicon(lemmas=earlier.lemmas, rolesets=merged)


def _translated(parallel: Iterable[Path], english: Counts) -> Pairs:
    found = Pairs()
    for lemma, translations in verb_translations(parallel).items():
        for translation, count in translations.most_common(5):
            listed = [each for each in english_candidates(translation) if rolesets()[each].verbal]
            seen = english.get(translation, Counter())
            shares = {each: seen[each] + 0.5 * (translation in rolesets()[each].aliases) for each in listed}
            total = sum(shares.values())
            found.update({(lemma, each): count * share / total for each, share in shares.items() if share})
    return found


def _labelled_rolesets(corpora: Sequence[TrainingCorpus], lang: Lang) -> Counts:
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
