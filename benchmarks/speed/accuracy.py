"""What `fast` costs: its trees and names against spaCy, and its roles and claims against `direct`."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

import rolecast
from rolecast.corpora.deep_syntax import deep_passage, read_deep
from rolecast.corpora.treebanks import read_treebank
from rolecast.evaluation.claims import claim_scores, read_references
from rolecast.evaluation.counts import Counts
from rolecast.evaluation.measures import explained
from rolecast.evaluation.references import read_reference
from rolecast.evaluation.report import FrenchReport
from rolecast_core.document import Method, Options, Record
from speed.texts import Data, Row, spacy_model

Arc = tuple[int, int, int | None, str]
"""A word's offsets, where its head starts, and the universal relation."""


def arcs_of(words: Sequence[Any]) -> list[Arc]:
    return [
        (each.start, each.end, words[each.head - 1].start if each.head else None, each.deprel.split(":")[0])
        for each in words
    ]


def attachment(gold: Sequence[Arc], found: Iterable[Arc]) -> Counts:
    """Punctuation does not count, nor do contractions, which spaCy leaves whole."""
    words = Counter(arc[0] for arc in gold)
    unscored = {arc[0] for arc in gold if words[arc[0]] > 1 or arc[3] == "punct"}
    return Counts.of(*({arc for arc in arcs if arc[0] not in unscored} for arcs in (gold, found)))


def against_spacy(data: Data) -> Iterator[Row]:
    import spacy

    trees = read_treebank(data.file("treebanks/fr_pud-ud-test.conllu"), "fr")
    named, nlp = read_deep(data.file("french-deep/dev.jsonl")), spacy.load(spacy_model())
    ours = theirs = Counts()
    texts = [each.text for each in trees]
    for tree, document, doc in zip(
        trees, rolecast.stream(texts, method="fast"), nlp.pipe(texts), strict=True
    ):
        gold = arcs_of(tree.words)
        ours += attachment(gold, (arc for each in document.sentences for arc in arcs_of(each.words)))
        heads = ((each, None if each.head == each else each.head.idx) for each in doc if not each.is_space)
        theirs += attachment(
            gold,
            ((each.idx, each.idx + len(each), at, each.dep_.split(":")[0].lower()) for each, at in heads),
        )
    yield Row("LAS of `fast` and of spaCy", f"{ours.f1:.1f}, {theirs.f1:.1f}", "better", ours.f1 > theirs.f1)
    ours = theirs = Counts()
    texts = [each.text for each in named]
    for deep, document, doc in zip(
        named, rolecast.stream(texts, method="fast"), nlp.pipe(texts), strict=True
    ):
        names = {(*each.names[0], each.type) for each in deep_passage(deep).entities or ()}
        mentions = (each for each in document.mentions if each.kind == "name" and each.type)
        ours += Counts.of(names, {(each.start, each.end, each.type) for each in mentions})
        spans = (each for each in doc.ents if each.label_ != "MISC")
        theirs += Counts.of(names, {(each.start_char, each.end_char, each.label_) for each in spans})
    yield Row("Names' F1, likewise", f"{ours.f1:.1f}, {theirs.f1:.1f}", "better", ours.f1 > theirs.f1)


def against_direct(data: Data) -> Iterator[Row]:
    for genre in ("tweets", "news"):
        fast, direct = _figures(data, genre, "fast"), _figures(data, genre, "direct")
        measured = "; ".join(f"{name} {fast[name]:.1f}, {direct[name]:.1f}" for name in fast)
        is_near = all(direct[name] - fast[name] <= 3 for name in fast)
        yield Row(f"`fast` and `direct`, {genre}", measured, "within 3", is_near)


def _figures(data: Data, genre: str, method: Method) -> dict[str, float]:
    frames = read_reference(data.file(f"french-reference/{genre}.jsonl"), "all", None)
    records = [Record(id=each.id, text=each.text) for each in frames]
    ours = explained(records, Options(method=method))
    report = FrenchReport(zip(frames, ours, strict=True), 0.0)
    claims, texts = read_references(data.file(f"french-claims/{genre}.jsonl"))
    return {"Role F1": report.overall.f1.value, **claim_scores(claims, rolecast.stream(texts, method=method))}
