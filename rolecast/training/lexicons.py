"""Builds the lemma and roleset lexicons that ship with the weights."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from rolecast.training.recipe import Corpus
from rolecast_core.document import Lang
from rolecast_core.errors import BadInput
from rolecast_core.rolesets import LIGHT_VERB, rolesets
from rolecast_encoder.folder import Lexicon
from rolecast_parser.closed_classes import FUNCTION_WORDS
from rolecast_parser.lemmas import lemmatize, lexicon_key
from rolecast_parser.tables import can_be_verb, dictionary_forms, table
from rolecast_parser.tokens import tokenize
from rolecast_srl.senses import english_candidates

Counts = dict[str, Counter[str]]

_TRANSLATION_WEIGHT = 2.0
"""All the translations of a lemma together count as this many labelled frames."""
_LONGEST_PAIR = 40


def build_lexicon(corpora: Sequence[Corpus], parallel: Iterable[Path]) -> Lexicon:
    lemmas: dict[Lang, dict[str, str]] = {lang: _lemmas(corpora, lang) for lang in ("fr", "en")}
    english, french = (_labelled_rolesets(corpora, lang, lemmas[lang]) for lang in ("en", "fr"))
    senses: dict[str, dict[str, float]] = defaultdict(
        dict, {lemma: dict(each) for lemma, each in french.items()}
    )
    for lemma, translations in _verb_translations(parallel).items():
        for translation, count in translations.most_common(5):
            for roleset, share in _verbal_senses(translation, english).items():
                weight = _TRANSLATION_WEIGHT * share * count / (translations.total() + 1)
                if weight >= 0.01:
                    senses[lemma][roleset] = round(senses[lemma].get(roleset, 0) + weight, 2)
    return Lexicon(
        lemmas=lemmas, rolesets={"fr": senses, "en": {lemma: dict(each) for lemma, each in english.items()}}
    )


def extended(earlier: Lexicon, later: Lexicon) -> Lexicon:
    """Every entry of both. Where both have one, the later stands, since it may count the same data."""
    return Lexicon(
        lemmas={lang: earlier.lemmas[lang] | lemmas for lang, lemmas in later.lemmas.items()},
        rolesets={
            lang: {
                lemma: earlier.rolesets[lang].get(lemma, {}) | senses.get(lemma, {})
                for lemma in earlier.rolesets[lang] | senses
            }
            for lang, senses in later.rolesets.items()
        },
    )


def _lemmas(corpora: Sequence[Corpus], lang: Lang) -> dict[str, str]:
    """Only where the tables would give another lemma. An earlier corpus overrides a later one."""
    found: dict[tuple[str, str], str] = {}
    for corpus in reversed(corpora):
        counts: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
        for sentence in corpus.sentences:
            for word in sentence.words if sentence.lang == lang else ():
                if word.upos and word.lemma and word.lemma != "_":
                    form = lexicon_key(word.form.replace("’", "'"), word.upos).rpartition(" ")[0]
                    counts[form, word.upos][word.lemma] += 1
        found |= {key: lemmas.most_common(1)[0][0] for key, lemmas in counts.items()}
    return {
        lexicon_key(*key): lemma for key, lemma in sorted(found.items()) if lemma != lemmatize(*key, lang, {})
    }


def _labelled_rolesets(corpora: Sequence[Corpus], lang: Lang, lemmas: dict[str, str]) -> Counts:
    counts: Counts = defaultdict(Counter)
    for sentence in (
        sentence for corpus in corpora for sentence in corpus.sentences if sentence.lang == lang
    ):
        for frame in sentence.frames or ():
            word = sentence.words[frame.predicate]
            upos = "NOUN" if any(role == LIGHT_VERB for role, _, _ in frame.arguments) else "VERB"
            if frame.roleset in rolesets() and word.norm:
                counts[(word.lemma or _french_lemma(word.norm, upos, lemmas)).lower()][frame.roleset] += 1
    return counts


def _french_lemma(form: str, upos: str, lemmas: dict[str, str]) -> str:
    """Role corpora have no tags, and "suis" or "est" as a predicate is nearly always the copula."""
    is_copula = upos == "VERB" and lemmatize(form, "AUX", "fr", lemmas) == "être"
    return "être" if is_copula else lemmatize(form, upos, "fr", lemmas)


def _verbal_senses(lemma: str, english: Counts) -> dict[str, float]:
    listed = [
        each for each in english_candidates(lemma) if rolesets()[each].verbal and rolesets()[each].roles
    ]
    counts = {
        each: english.get(lemma, Counter())[each] + 0.5 * (lemma in rolesets()[each].aliases)
        for each in listed
    }
    return {each: count / sum(counts.values()) for each, count in counts.items() if count}


def _verb_translations(parallel: Iterable[Path]) -> Counts:
    """Competitive linking: in each pair, words are matched one to one in the order of their Dice scores."""
    pairs = [
        (french, english) for french, english in _content_words(parallel) if len(french) <= _LONGEST_PAIR
    ]
    french_counts = Counter(word for french, _ in pairs for word in french)
    english_counts = Counter(word for _, english in pairs for word in english)
    together = Counter(
        (source, target) for french, english in pairs for source in french for target in english
    )
    verbs = dictionary_forms("fr", "verb")
    found: Counts = defaultdict(Counter)
    for french, english in pairs:
        scored = [
            (2 * together[source, target] / (french_counts[source] + english_counts[target]), source, target)
            for source in french
            for target in english
            if together[source, target] > 1
        ]
        free_french, free_english = set(french), set(english)
        for score, source, target in sorted(scored, reverse=True):
            if score > 0.01 and source in free_french and target in free_english:
                free_french.remove(source)
                free_english.remove(target)
                if source in verbs and english_candidates(target):
                    found[source][target] += 1
    return found


def _content_words(parallel: Iterable[Path]) -> Iterator[tuple[set[str], set[str]]]:
    spellings: dict[tuple[str, Lang], str] = {}

    def content(text: str, lang: Lang) -> set[str]:
        forms = {
            token.form.lower() for token in tokenize(text, lang) if token.form.isalpha()
        } - FUNCTION_WORDS[lang]
        for form in forms:
            if (form, lang) not in spellings:
                spellings[form, lang] = _as_verb(form, lang)
        return {spellings[form, lang] for form in forms}

    for path in parallel:
        for number, line in enumerate(path.read_text(encoding="utf-8-sig").split("\n"), 1):
            french, tab, english = line.partition("\t")
            if line.strip() and not tab:
                raise BadInput(f"{path}, line {number}: expected French, a tab, then English.")
            yield content(french, "fr"), content(english, "en")


def _as_verb(form: str, lang: Lang) -> str:
    """A French form that may be a noun, as "porte" may, says nothing sure about its verb."""
    may_be_noun = (
        form.removesuffix("s") in dictionary_forms(lang, "noun") or form in table(lang, "exc")["noun"]
    )
    if lang == "fr" and (may_be_noun or not can_be_verb(form, lang)):
        return form
    return lemmatize(form, "VERB", lang, {})
