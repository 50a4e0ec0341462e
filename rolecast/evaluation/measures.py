"""Runs the stages over a reference and gives its figures, in percent."""

import logging
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import TypeVar

from rich.console import Console
from rich.progress import track

from rolecast.assembly import build_pipeline, build_stages
from rolecast.corpora.treebanks import read_treebank
from rolecast.evaluation.alignment import alignment_scores, read_aligned_pairs
from rolecast.evaluation.bootstrap import Scores, scores
from rolecast.evaluation.counts import Counts
from rolecast.evaluation.paper import READINGS, Reading, score_pair
from rolecast.evaluation.references import read_reference
from rolecast.evaluation.roles import score_document, score_fillers
from rolecast.evaluation.treebanks import (
    as_offset_document,
    running_text,
    score_raw_text,
    score_spans,
    score_syntax,
    words_only,
)
from rolecast_core.document import Lang, Options, Record
from rolecast_core.errors import BadInput
from rolecast_core.offsets import OffsetDocument
from rolecast_core.settings import Settings
from rolecast_core.stages import AlignRequest, LabelRequest
from rolecast_core.trace import Explanation
from rolecast_formats.bilingual import SentencePair
from rolecast_pipeline.pipeline import BATCH_DOCUMENTS
from rolecast_pipeline.table import STAGES

logger = logging.getLogger(__name__)

Figures = dict[str, float]
Item = TypeVar("Item")


def explained(
    references: Sequence[OffsetDocument], options: Options, given_english: bool, settings: Settings
) -> Iterator[Explanation]:
    pipeline = build_pipeline(settings)
    for batch in _batches(references):
        records = [
            Record(id=each.id, text=each.text, english=each.english if given_english else None)
            for each in batch
        ]
        for explanation in pipeline.explain(records, options):
            if error := explanation.document.error:
                logger.warning(
                    "Document %s failed (%s), and counts as missed.", explanation.document.id, error.code
                )
            yield explanation


def filler_recall(path: Path, options: Options, settings: Settings) -> Figures:
    references = read_reference(path)
    documents = (each.document for each in explained(references, options, False, settings))
    return {"Filler recall": sum(map(score_fillers, references, documents), Counts()).recall}


def agreement(
    pairs: Iterable[SentencePair], settings: Settings
) -> tuple[dict[Reading, list[Counts]], dict[str, str]]:
    """The paper's measure of the French labeller, for each reading and pair; and the labeller's models."""
    labeller = build_stages(settings).french_srl
    counts: dict[Reading, list[Counts]] = {reading: [] for reading in READINGS}
    sides = ((each.english, each.french, each.links) for each in pairs if each.english and each.french)
    while batch := list(islice(sides, BATCH_DOCUMENTS)):
        labellings = labeller([LabelRequest(words=french.words) for _, french, _ in batch])
        for (english, _, links), labelling in zip(batch, labellings, strict=True):
            frames = english.span_frames
            for reading, scored in counts.items():
                scored.append(score_pair(english.words, frames, labelling.frames, links, reading))
    return counts, dict(labeller.models)


def with_model(settings: Settings, folder: Path) -> Settings:
    """The stages that read a model folder run in this process, since a service has its own."""
    local = {
        f"{name.replace('-', '_')}_url": None for name, row in STAGES.items() if "encoder" in row.built_from
    }
    return settings.model_copy(update={"model_dir": folder, **local})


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
    named = {"Spans, predicates given": f1_figures(scores(spans)), "Raw text": f1_figures(scores(raw))}
    return {f"{task}: {name}": figure for task, figures in named.items() for name, figure in figures.items()}


def syntax(path: Path, lang: Lang, settings: Settings) -> Figures:
    parser = build_stages(settings).parser
    totals: dict[str, Counts] = defaultdict(Counts)
    for batch in _batches(read_treebank(path, lang)):
        raw, *given = parser([running_text(batch), *map(words_only, batch)])
        for scored in (
            *map(score_syntax, batch, (each.sentences[0] for each in given)),
            score_raw_text(batch, raw),
        ):
            for measure, counts in scored.items():
                totals[measure] += counts
    return {measure: counts.f1 for measure, counts in totals.items()}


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


def _batches(items: Sequence[Item]) -> Iterator[Sequence[Item]]:
    if not items:
        raise BadInput("The reference has nothing to score.")
    console = Console(stderr=True)
    starts = range(0, len(items), BATCH_DOCUMENTS)
    for start in track(starts, "Scoring", console=console, transient=True, disable=not console.is_terminal):
        yield items[start : start + BATCH_DOCUMENTS]


def f1_figures(scored: Scores) -> Figures:
    return {
        "Precision": scored.precision.value,
        "Recall": scored.recall.value,
        "F1": scored.f1.value,
        "F1, 95% low": scored.f1.low,
        "F1, 95% high": scored.f1.high,
    }
