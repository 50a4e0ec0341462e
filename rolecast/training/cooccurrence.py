"""Finds the English verbs that French verbs translate to, from unlabelled parallel text."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import product
from pathlib import Path

from rolecast_core.document import Lang
from rolecast_core.errors import BadInput
from rolecast_core.languages import LANGUAGES
from rolecast_formats.errors import BrokenRow
from rolecast_formats.parallel import parallel_records
from rolecast_formats.source import utf8_lines
from rolecast_parser.lemmas import lemmatize
from rolecast_parser.lexicon import can_be_verb, word_classes
from rolecast_parser.tokens import tokenize
from rolecast_srl.senses import english_candidates

Counts = dict[str, Counter[str]]

_LONGEST_PAIR = 40


def verb_translations(parallel: Iterable[Path]) -> Counts:
    """Competitive linking: in each pair, words are matched one to one in the order of their Dice scores."""
    pairs = [pair for pair in _content_words(parallel) if len(pair[0]) <= _LONGEST_PAIR]
    french_counts = Counter(word for french, _ in pairs for word in french)
    english_counts = Counter(word for _, english in pairs for word in english)
    together = Counter(each for pair in pairs for each in product(*pair))
    found: Counts = defaultdict(Counter)
    for french, english in pairs:
        scored = [
            (2 * together[source, target] / (french_counts[source] + english_counts[target]), source, target)
            for source, target in product(french, english)
            if together[source, target] > 1
        ]
        free_french, free_english = set(french), set(english)
        for score, source, target in sorted(scored, reverse=True):
            if score > 0.01 and source in free_french and target in free_english:
                free_french.remove(source)
                free_english.remove(target)
                is_verb = can_be_verb(source, "fr") and source == lemmatize(source, "VERB", "fr")
                if is_verb and english_candidates(target):
                    found[source][target] += 1
    return found


def _content_words(parallel: Iterable[Path]) -> Iterator[tuple[set[str], set[str]]]:
    as_verb = cache(_as_verb)

    def content(text: str, lang: Lang) -> set[str]:
        forms = {token.form.lower() for token in tokenize(text, lang) if token.form.isalpha()}
        return {as_verb(form, lang) for form in forms - LANGUAGES[lang].writing.function_words}

    for path in parallel:
        for pair in parallel_records(utf8_lines(path)):
            if pair.error and pair.error.code == BrokenRow.code:
                raise BadInput(f"{path}: {pair.error.detail}")
            yield content(pair.text, "fr"), content(pair.english or "", "en")


def _as_verb(form: str, lang: Lang) -> str:
    """A French form that may be a noun, as "porte" may, says nothing sure about its verb."""
    if lang == "fr" and ("NOUN" in word_classes(form, lang) or not can_be_verb(form, lang)):
        return form
    return lemmatize(form, "VERB", lang)
