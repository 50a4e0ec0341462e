"""Builds the lexicon from the written word lists, the treebanks and spaCy's English tables."""

import gzip
import json
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from importlib.resources import files
from math import log
from pathlib import Path
from typing import Any, NamedTuple

from rolecast.corpora.gold import GoldSentence
from rolecast.hindi_english.inflection import Forms, adjective_forms, noun_forms, verb_forms
from rolecast.hindi_english.text_files import numbered_lines
from rolecast_core.errors import BadInput
from rolecast_hindi.devanagari import is_devanagari
from rolecast_hindi.lexicon import EnglishWord, Entry, Lexicon, WordLists

_HEADING = re.compile(r"\[([A-Z]+) (\w+)\]")
_WORDNET_TAGS = {"noun": "NOUN", "verb": "VERB", "adj": "ADJ", "adv": "ADV"}
_CLOSED = ("PRON", "DET", "NUM", "ADP", "PART", "CCONJ", "SCONJ", "AUX", "INTJ")
_TAGS = (*_WORDNET_TAGS.values(), "PROPN", *_CLOSED)
_ANY_SPELLING = 9_000
"""Rarer English words must also be in WordNet, since chat is full of typing errors."""
_RAREST = 60_000


class _Listed(NamedTuple):
    upos: str
    sense: str
    spellings: list[str]


def build_lexicon(hindi: Path, english: Path, treebanks: Sequence[GoldSentence]) -> Lexicon:
    hindi_entries, hindi_variants = _hindi(_read(hindi))
    listed = _read(english)
    english_words, english_entries = _english(listed, treebanks)
    english_variants: dict[str, tuple[str, ...]] = {}
    for _, _, (form, *variants) in listed:
        english_variants |= {form: tuple(variants)} if variants else {}
    written = WordLists(
        hindi=hindi_entries,
        hindi_variants=hindi_variants,
        english=english_entries,
        english_variants=english_variants,
        english_words=english_words,
    )
    more = _treebank_entries(treebanks, Lexicon(written))
    return Lexicon(written.model_copy(update={"hindi": (*hindi_entries, *more)}))


def _read(path: Path) -> list[_Listed]:
    heading = None
    listed: list[_Listed] = []
    for number, line in numbered_lines(path):
        words = line.partition("#")[0].strip()
        if words.startswith("["):
            heading = _HEADING.fullmatch(words)
            if heading is None or heading[1] not in _TAGS:
                raise BadInput(
                    f"{path}, line {number}: a heading is a tag and a class, such as [NOUN person], "
                    f"on a line of its own. The tags are {', '.join(_TAGS)}."
                )
        elif words:
            if heading is None:
                raise BadInput(f"{path}, line {number}: words need a heading such as [NOUN person].")
            for word in words.lower().replace(",", " ").split():
                if "" in word.split("/") or is_devanagari(word):
                    raise BadInput(f"{path}, line {number}: “{word}” is not romanised, or has a stray slash.")
                listed.append(_Listed(heading[1], heading[2], word.split("/")))
    if not listed:
        raise BadInput(f"{path} holds no words.")
    return listed


def _hindi(listed: Iterable[_Listed]) -> tuple[tuple[Entry, ...], dict[str, tuple[str, ...]]]:
    def inflect(word: str, upos: str) -> Forms:
        paradigm = {"VERB": verb_forms, "NOUN": noun_forms, "ADJ": adjective_forms}.get(upos)
        return paradigm(word) if paradigm else [(word, "")]

    entries = []
    variants: dict[str, dict[str, None]] = defaultdict(dict)
    for upos, sense, (word, *others) in listed:
        forms = inflect(word, upos)
        lemma = next((form for form, name in forms if name == "infinitive"), word)
        entries += [
            Entry(form, "hona" if sense == "copula" else lemma, upos, sense, name) for form, name in forms
        ]
        for other in others:
            respelt = inflect(other, upos)
            pairs = (
                zip(forms, respelt, strict=True) if len(forms) == len(respelt) else [(forms[0], respelt[0])]
            )
            for (form, _), (variant, _) in pairs:
                variants[form][variant] = None
    return tuple(dict.fromkeys(entries)), {form: tuple(each) for form, each in variants.items()}


def _treebank_entries(treebanks: Sequence[GoldSentence], lexicon: Lexicon) -> list[Entry]:
    """The treebanks' nouns, adjectives and adverbs that the lists lack."""
    words = Counter(
        (word.form, str(word.upos))
        for sentence in treebanks
        for word in sentence.words
        if word.feats == "hi" and word.upos in ("NOUN", "ADJ", "ADV") and is_devanagari(word.form)
    )
    entries: dict[str, Entry] = {}
    for (form, upos), _ in words.most_common():
        readings = lexicon.readings(form)
        spelling = readings.spelling
        if spelling.isalpha() and spelling not in lexicon.hindi and not lexicon.readings(spelling).english:
            entries.setdefault(spelling, Entry(spelling, spelling, upos))
    return list(entries.values())


def _spacy_table(name: str) -> Any:
    return json.loads(gzip.decompress((files("spacy_lookups_data") / f"data/en_{name}.json.gz").read_bytes()))


def _english(
    listed: Sequence[_Listed], treebanks: Sequence[GoldSentence]
) -> tuple[dict[str, EnglishWord], tuple[Entry, ...]]:
    seen: dict[str, Counter[str]] = defaultdict(Counter)
    for word in (word for sentence in treebanks for word in sentence.words if word.feats != "hi"):
        seen[word.form.lower()][word.upos or "X"] += 1
    senses: dict[tuple[str, str], list[str]] = defaultdict(list)
    for upos, sense, (form, *_) in listed:
        senses[form, upos].append(sense)
    dictionary = _Dictionary()
    clusters = _spacy_table("lexeme_cluster")
    ranked = [form for form in _spacy_table("lexeme_prob") if re.fullmatch("[a-z]+|n't|'[a-z]+", form)]
    ranks = {form: rank for rank, form in enumerate(ranked[:_RAREST])}
    words, entries = {}, []
    for form in ranks | {form: ranks.get(form, _RAREST) for form, _ in senses}:
        rank = ranks.get(form, _RAREST)
        lemmas = dictionary.lemmas(form) | {upos: form for upos in _CLOSED if (form, upos) in senses}
        lemmas = {upos: form for upos in _WORDNET_TAGS.values() if (form, upos) in senses} | lemmas
        if rank >= _ANY_SPELLING and not lemmas:
            continue
        counts = seen.get(form, Counter())
        usual = [tag for tag, count in counts.most_common() if count >= max(3, counts.total() / 10)]
        band = max(0, int(log(rank + 1, 4) - log(25, 4)))
        words[form] = EnglishWord(band, clusters.get(form, 0), " ".join(dict.fromkeys([*usual, *lemmas])))
        for upos, lemma in lemmas.items():
            inflection = "" if lemma == form else {"g": "ing", "s": "s"}.get(form[-1], "other")
            for sense in senses.get((form, upos)) or senses.get((lemma, upos)) or [""] * (lemma != form):
                entries.append(Entry(form, "be" if sense == "copula" else lemma, upos, sense, inflection))
    return words, tuple(entries)


class _Dictionary:
    """WordNet's lemmas, with its rules and its exceptions for finding them."""

    def __init__(self) -> None:
        self._index = {part: set(words) for part, words in _spacy_table("lemma_index").items()}
        self._exceptions = _spacy_table("lemma_exc")
        self._rules = _spacy_table("lemma_rules")

    def lemmas(self, form: str) -> dict[str, str]:
        """By tag."""
        found = {}
        for part, upos in _WORDNET_TAGS.items():
            stripped = (
                form.removesuffix(old) + new for old, new in self._rules.get(part, ()) if form.endswith(old)
            )
            known = (lemma for lemma in (form, *stripped) if lemma in self._index[part] and len(lemma) > 1)
            if lemma := next(iter(self._exceptions.get(part, {}).get(form, ())), None) or next(known, None):
                found[upos] = lemma
        return found
