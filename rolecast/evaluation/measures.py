"""Runs the stages over a reference and gives its figures, in percent."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TypeVar

from rich.console import Console
from rich.progress import track

from rolecast.assembly import build_pipeline, build_stages
from rolecast.evaluation.alignment import alignment_scores, read_aligned_pairs
from rolecast.evaluation.counts import Counts, f1_interval
from rolecast.evaluation.roles import score_document, score_fillers, score_rolesets
from rolecast.evaluation.treebanks import as_offset_document, score_spans, score_syntax, words_only
from rolecast.training.corpora import Split, read_offset_documents, read_treebank
from rolecast_core.document import Document, Lang, Method, Options, Record
from rolecast_core.errors import BadInput
from rolecast_core.offsets import OffsetDocument
from rolecast_core.settings import Settings
from rolecast_core.stages import AlignRequest, LabelRequest
from rolecast_pipeline.pipeline import BATCH_DOCUMENTS

Figures = dict[str, float]
Item = TypeVar("Item")


def french_roles(
    path: Path, method: Method, split: Split, given_english: bool, settings: Settings
) -> Figures:
    references = read_offset_documents(path, split)
    labelled = list(_labelled(references, Options(method=method), given_english, settings))
    rolesets = sum((score_rolesets(*pair) for pair in labelled), Counts())
    return _f1([score_document(*pair) for pair in labelled]) | {"Rolesets right": rolesets.precision}


def filler_recall(path: Path, method: Method, settings: Settings) -> Figures:
    labelled = _labelled(read_offset_documents(path), Options(method=method), False, settings)
    return {"Filler recall": sum((score_fillers(*pair) for pair in labelled), Counts()).recall}


def english_roles(path: Path, settings: Settings) -> Figures:
    sentences = read_treebank(path, "en")
    if any(sentence.frames is None for sentence in sentences):
        raise BadInput(f"{path} has no UP:PRED column, so it has no roles to score against.")
    stages, pipeline = build_stages(settings), build_pipeline(settings)
    spans: list[Counts] = []
    raw: list[Counts] = []
    for batch in _batches(sentences):
        parses = stages.parser([words_only(sentence) for sentence in batch])
        requests = [
            LabelRequest(
                words=parse.sentences[0], predicates=tuple(frame.predicate for frame in sentence.frames or ())
            )
            for sentence, parse in zip(batch, parses, strict=True)
        ]
        spans += map(score_spans, batch, (labelling.frames for labelling in stages.english_srl(requests)))
        documents = pipeline.label([Record(text=sentence.text) for sentence in batch], Options(lang="en"))
        raw += map(score_document, map(as_offset_document, batch), documents)
    named = {"Spans, predicates given": _f1(spans), "Raw text": _f1(raw)}
    return {f"{task}: {name}": figure for task, figures in named.items() for name, figure in figures.items()}


def syntax(path: Path, lang: Lang, settings: Settings) -> Figures:
    parser = build_stages(settings).parser
    scores = [
        score_syntax(sentence, parse.sentences[0])
        for batch in _batches(read_treebank(path, lang))
        for sentence, parse in zip(batch, parser([words_only(sentence) for sentence in batch]), strict=True)
    ]
    return {measure: sum((score[measure] for score in scores), Counts()).f1 for measure in scores[0]}


def alignment(sentences: Path, links: Path, skip: int, settings: Settings) -> Figures:
    stages, pairs = build_stages(settings), read_aligned_pairs(sentences, links)[skip:]
    found = []
    for batch in _batches(pairs):
        english, french = (
            stages.parser([pair.english for pair in batch]),
            stages.parser([pair.french for pair in batch]),
        )
        requests = [
            AlignRequest(english=one.sentences[0], french=other.sentences[0])
            for one, other in zip(english, french, strict=True)
        ]
        found += [answer.links for answer in stages.aligner(requests)]
    return alignment_scores(pairs, found)


def _labelled(
    references: Sequence[OffsetDocument], options: Options, given_english: bool, settings: Settings
) -> Iterator[tuple[OffsetDocument, Document]]:
    pipeline = build_pipeline(settings)
    for batch in _batches(references):
        records = [
            Record(id=each.id, text=each.text, english=each.english if given_english else None)
            for each in batch
        ]
        yield from zip(batch, pipeline.label(records, options), strict=True)


def _batches(items: Sequence[Item]) -> Iterator[Sequence[Item]]:
    if not items:
        raise BadInput("The reference has nothing to score.")
    console = Console(stderr=True)
    starts = range(0, len(items), BATCH_DOCUMENTS)
    for start in track(starts, "Scoring", console=console, transient=True, disable=not console.is_terminal):
        yield items[start : start + BATCH_DOCUMENTS]


def _f1(documents: Sequence[Counts]) -> Figures:
    total = sum(documents, Counts())
    low, high = f1_interval(documents)
    return {
        "Precision": total.precision,
        "Recall": total.recall,
        "F1": total.f1,
        "F1, 95% low": low,
        "F1, 95% high": high,
    }
