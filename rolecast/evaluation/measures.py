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
from rolecast.evaluation import treebanks
from rolecast.evaluation.alignment import alignment_scores, read_aligned_pairs
from rolecast.evaluation.bootstrap import Scores, scores
from rolecast.evaluation.checks import CHECKS
from rolecast.evaluation.counts import Counts
from rolecast.evaluation.paper import SCOPES, Scope, score_pair
from rolecast.evaluation.roles import compare
from rolecast_core.document import GivenWord, Lang, Options, Record
from rolecast_core.errors import BadInput
from rolecast_core.settings import Settings
from rolecast_core.spans import positioned
from rolecast_core.stages import AlignRequest, LabelRequest
from rolecast_core.trace import Explanation
from rolecast_formats.bilingual import SentencePair
from rolecast_pipeline.pipeline import BATCH_DOCUMENTS, Pipeline
from rolecast_pipeline.table import STAGES

logger = logging.getLogger(__name__)

Figures = dict[str, float]
Item = TypeVar("Item")


def explained(records: Sequence[Record], options: Options, settings: Settings) -> Iterator[Explanation]:
    pipeline = build_pipeline(settings)
    return (each for batch in _batches(records) for each in _explain(pipeline, batch, options))


def checked(name: str, path: Path, options: Options) -> Figures:
    read, score = CHECKS[name]
    references = read(path)
    labelled = explained([Record(id=each.id, text=each.text) for each in references], options, Settings())
    pairs = zip(references, labelled, strict=True)
    return totals(each for reference, ours in pairs for each in score(reference, ours.document).items())


def totals(counts: Iterable[tuple[str, Counts]]) -> Figures:
    """Each name's F1, which is a plain share where both sides have one total. What never occurs has none."""
    sums: dict[str, Counts] = defaultdict(Counts)
    for name, each in counts:
        sums[name] += each
    if not (figures := {name: each.f1 for name, each in sums.items() if each != Counts()}):
        raise BadInput("The reference has nothing to score.")
    return figures


def paper(
    pairs: Iterable[SentencePair], options: Options, settings: Settings
) -> tuple[dict[Scope, list[Counts]], dict[str, str]]:
    """The paper's measure, for each scope and pair; and the models that labelled the French."""
    pipeline, counts, models = build_pipeline(settings), defaultdict(list), {}
    sides = ((each, each.english, each.french) for each in pairs if each.english and each.french)
    while batch := list(islice(sides, BATCH_DOCUMENTS)):
        records = [
            Record(
                id=pair.id, text=french.text, words=tuple(GivenWord(**dict(each)) for each in french.words)
            )
            for pair, _, french in batch
        ]
        for (pair, english, _), ours in zip(batch, _explain(pipeline, records, options), strict=True):
            models.update(ours.document.models)
            french = [positioned(frame) for each in ours.document.sentences for frame in each.frames]
            for scope in SCOPES:
                counts[scope].append(
                    score_pair(english.words, english.span_frames, french, pair.links, scope)
                )
    return counts, models


def with_model(settings: Settings, folder: Path) -> Settings:
    """The stages that read a model folder run in this process, since a service has its own."""
    local = {
        f"{name.replace('-', '_')}_url": None for name, row in STAGES.items() if "model" in row.built_from
    }
    return settings.model_copy(update={"model_dir": folder, **local})


def english_roles(path: Path, settings: Settings) -> Figures:
    sentences = read_treebank(path, "en")
    if any(sentence.frames is None for sentence in sentences):
        raise BadInput(f"{path} has no UP:PRED column, so it has no roles to score against.")
    stages, pipeline, tasks = (
        build_stages(settings),
        build_pipeline(settings),
        defaultdict[str, list[Counts]](list),
    )
    for batch in _batches(sentences):
        requests = [
            LabelRequest(
                words=parse.sentences[0],
                predicates=tuple(each.evoker.predicate for each in gold.frames or ()),
            )
            for gold, parse in zip(batch, stages.parser([*map(treebanks.words_only, batch)]), strict=True)
        ]
        frames = (each.frames for each in stages.english_srl(requests))
        tasks["Spans, predicates given"] += map(treebanks.score_spans, batch, frames)
        documents = pipeline.label([Record(text=sentence.text) for sentence in batch], Options(lang="en"))
        references = map(treebanks.as_offset_document, batch)
        tasks["Raw text"] += (each.counts for each in map(compare, references, documents))
    return {
        f"{task}: {name}": value
        for task, each in tasks.items()
        for name, value in f1_figures(scores(each)).items()
    }


def syntax(path: Path, lang: Lang, settings: Settings) -> Figures:
    parser, counts = build_stages(settings).parser, list[dict[str, Counts]]()
    for batch in _batches(read_treebank(path, lang)):
        raw, *given = parser([treebanks.running_text(batch), *map(treebanks.words_only, batch)])
        counts += map(treebanks.score_syntax, batch, (each.sentences[0] for each in given))
        counts.append(treebanks.score_raw_text(batch, raw))
    return totals(item for each in counts for item in each.items())


def alignment(sentences: Path, links: Path, skip: int, settings: Settings) -> Figures:
    stages, pairs, found = build_stages(settings), read_aligned_pairs(sentences, links)[skip:], []
    for batch in _batches(pairs):
        english, french = (
            stages.parser([getattr(pair, side) for pair in batch]) for side in ("english", "french")
        )
        sides = zip(english, french, strict=True)
        requests = [AlignRequest(english=one.sentences[0], french=other.sentences[0]) for one, other in sides]
        found += [answer.links for answer in stages.aligner(requests)]
    return alignment_scores(pairs, found)


def f1_figures(found: Scores) -> Figures:
    values = found.precision.value, found.recall.value, found.f1.value, found.f1.low, found.f1.high
    return dict(zip(("Precision", "Recall", "F1", "F1, 95% low", "F1, 95% high"), values, strict=True))


def _explain(pipeline: Pipeline, records: Sequence[Record], options: Options) -> Iterator[Explanation]:
    for each in pipeline.explain(records, options):
        if error := each.document.error:
            logger.warning("Document %s failed (%s), and counts as missed.", each.document.id, error.code)
        yield each


def _batches(items: Sequence[Item]) -> Iterator[Sequence[Item]]:
    if not items:
        raise BadInput("The reference has nothing to score.")
    console, starts = Console(stderr=True), range(0, len(items), BATCH_DOCUMENTS)
    for start in track(starts, "Scoring", console=console, transient=True, disable=not console.is_terminal):
        yield items[start : start + BATCH_DOCUMENTS]
