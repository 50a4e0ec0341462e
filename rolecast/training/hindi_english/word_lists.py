"""Builds the lexicon from the written word lists, the treebanks and the parser's English lexicon."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from rolecast.corpora.gold import GoldSentence
from rolecast.corpora.hindi_english.data_files import numbered_lines
from rolecast.training.hindi_english.inflection import inflect
from rolecast_core.errors import BadInput
from rolecast_core.word_sets import word_set
from rolecast_hindi.devanagari import is_devanagari
from rolecast_hindi.lexicon import EnglishWord, Entry, Lexicon, WordLists
from rolecast_parser import lexicon as parser_lexicon

_HEADING = re.compile(r"\[([A-Z]+) (\w+)\]")
_TAGS = word_set("NOUN VERB ADJ ADV PROPN PRON DET NUM ADP PART CCONJ SCONJ AUX INTJ")
_RAREST = EnglishWord(5, 0, "")


class _Listed(NamedTuple):
    upos: str
    sense: str
    spellings: list[str]


def build_lexicon(hindi: Path, english: Path, treebanks: Sequence[GoldSentence], shipped: Lexicon) -> Lexicon:
    """The English words that no list has, and their frequencies, are those of `shipped`."""
    hindi_entries, hindi_variants = _hindi(_read(hindi))
    listed = _read(english)
    english_words = dict(shipped.lists.english_words)
    english_words |= {form: _RAREST for _, _, (form, *_) in listed if form not in english_words}
    written = WordLists(
        hindi=hindi_entries,
        hindi_variants=hindi_variants,
        english=tuple(_english(listed, english_words)),
        english_variants={form: tuple(others) for _, _, (form, *others) in listed if others},
        english_words=english_words,
    )
    more = _treebank_entries(treebanks, Lexicon(written))
    return Lexicon(written.model_copy(update={"hindi": (*hindi_entries, *more)}))


def _read(path: Path) -> list[_Listed]:
    heading = None
    listed: list[_Listed] = []
    for number, line in numbered_lines(path).items():
        words = line.partition("#")[0].strip()
        if words.startswith("["):
            heading = _HEADING.fullmatch(words)
            if heading is None or heading[1] not in _TAGS:
                raise BadInput(
                    f"{path}, line {number}: a heading is a tag and a class, such as [NOUN person], "
                    f"on a line of its own. The tags are {', '.join(sorted(_TAGS))}."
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
    entries = []
    variants: dict[str, dict[str, None]] = defaultdict(dict)
    for upos, sense, (word, *others) in listed:
        forms = inflect(word, upos)
        lemma = next((form for form, name in forms if name == "infinitive"), word)
        lemma = "hona" if sense == "copula" else lemma
        entries += [Entry(form, lemma, upos, sense, name) for form, name in forms]
        for other in others:
            respelt = inflect(other, upos)
            shared = respelt if len(forms) == len(respelt) else respelt[:1]
            for (form, _), (variant, _) in zip(forms, shared, strict=False):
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


def _english(listed: Sequence[_Listed], forms: Iterable[str]) -> Iterator[Entry]:
    """Only for a form that is inflected, or has a class of meaning."""
    senses: dict[str, dict[str, list[str]]] = defaultdict(dict)
    for upos, sense, (form, *_) in listed:
        senses[form].setdefault(upos, []).append(sense)
    for form in forms:
        known = sorted(parser_lexicon.entries(form, "en"), key=lambda each: each.frequency)
        lemmas = dict.fromkeys(senses[form], form) | {each.upos: each.lemma for each in known}
        for upos, lemma in lemmas.items():
            inflection = "" if lemma == form else "other"
            for sense in senses[form].get(upos) or senses[lemma].get(upos) or [""] * (lemma != form):
                yield Entry(form, "be" if sense == "copula" else lemma, upos, sense, inflection)
