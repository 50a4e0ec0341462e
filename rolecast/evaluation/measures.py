"""Runs the stages over a reference and gives its figures, in percent."""

import logging
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import islice, tee
from pathlib import Path
from typing import TypeVar

from rich.console import Console
from rich.progress import track

from rolecast.assembly import build_pipeline, build_stages
from rolecast.corpora.parallelism.pairs import ProjectedPair
from rolecast.corpora.treebanks import read_treebank
from rolecast.evaluation import treebanks
from rolecast.evaluation.alignment import alignment_scores, read_aligned_pairs
from rolecast.evaluation.bootstrap import scores
from rolecast.evaluation.checks import CHECKS
from rolecast.evaluation.claims import claim_scores, read_references
from rolecast.evaluation.counts import Counts, summed
from rolecast.evaluation.paper import SCOPES, Scope, score_pair
from rolecast.evaluation.references import projected_pairs
from rolecast.evaluation.roles import compare
from rolecast_core.document import Document, GivenWord, Lang, Options, Record
from rolecast_core.errors import BadInput
from rolecast_core.settings import Settings
from rolecast_core.stages import AlignRequest, LabelRequest
from rolecast_core.trace import Explanation
from rolecast_pipeline.pipeline import BATCH_DOCUMENTS
from rolecast_pipeline.table import STAGES

logger = logging.getLogger(__name__)

Figures = dict[str, float]
Item = TypeVar("Item")


def explained(
    records: Iterable[Record], options: Options, model: Path | None = None
) -> Iterator[Explanation]:
    """With a `model` folder, the stages that read one run in this process, since a service has its own."""
    readers = (name.replace("-", "_") for name, row in STAGES.items() if "model" in row.built_from)
    changes = {"model_dir": model} | {f"{name}_url": None for name in readers} if model else {}
    pipeline = build_pipeline(Settings().model_copy(update=changes))
    for batch in _batches(records):
        for each in pipeline.explain(batch, options):
            _name_failure(each.document)
            yield each


def checked(name: str, path: Path, options: Options) -> Figures:
    if name == "claims":
        claims, records = read_references(path)
        return claim_scores(claims, map(_name_failure, build_pipeline(Settings()).stream(records, options)))
    read, score = CHECKS[name]
    references = read(path)
    labelled = explained([Record(id=each.id, text=each.text) for each in references], options)
    pairs = zip(references, labelled, strict=True)
    return totals(each for reference, ours in pairs for each in score(reference, ours.document).items())


def totals(counts: Iterable[tuple[str, Counts]]) -> Figures:
    """Each name's F1. What never occurs has none."""
    if not (figures := {name: each.f1 for name, each in summed(counts).items() if each != Counts()}):
        raise BadInput("The reference has nothing to score.")
    return figures


def paper(
    corpus: Path, options: Options, model: Path | None
) -> tuple[dict[Scope, list[Counts]], dict[str, str]]:
    """The paper's measure, for each scope and pair; and the models that labelled the French."""
    (pairs, ahead), counts, models = tee(projected_pairs(corpus)), defaultdict(list), {}
    for pair, ours in zip(pairs, explained(map(_with_its_words, ahead), options, model), strict=True):
        models.update(ours.document.models)
        english = pair.english.span_frames
        french = [frame for sentence in ours.sentences for frame in sentence.frames]
        for scope in SCOPES:
            counts[scope].append(score_pair(pair.english.words, english, french, pair.links, scope))
    return counts, models


def _with_its_words(pair: ProjectedPair) -> Record:
    words = tuple(GivenWord(**dict(word)) for word in pair.french.words)
    return Record(id=pair.id, text=pair.french.text, words=words)


def english_roles(path: Path) -> Figures:
    sentences = read_treebank(path, "en")
    if any(sentence.frames is None for sentence in sentences):
        raise BadInput(f"{path} has no UP:PRED column, so it has no roles to score against.")
    stages, pipeline, spans, raw = build_stages(Settings()), build_pipeline(Settings()), [], []
    for batch in _batches(sentences):
        requests = []
        for gold, parse in zip(batch, stages.parser([*map(treebanks.words_only, batch)]), strict=True):
            predicates = tuple(each.evoker.predicate for each in gold.frames or ())
            requests.append(LabelRequest(words=parse.sentences[0], predicates=predicates))
        documents = pipeline.label([Record(text=sentence.text) for sentence in batch], Options(lang="en"))
        for gold, labelling, document in zip(batch, stages.english_srl(requests), documents, strict=True):
            spans.append(treebanks.score_spans(gold, labelling.frames))
            raw.append(compare(treebanks.as_offset_document(gold), document).counts)
    return scores(spans).figures("Spans, predicates given: ") | scores(raw).figures("Raw text: ")


def syntax(path: Path, lang: Lang) -> Figures:
    parser, counts = build_stages(Settings()).parser, list[dict[str, Counts]]()
    for batch in _batches(read_treebank(path, lang)):
        raw, *given = parser([treebanks.running_text(batch), *map(treebanks.words_only, batch)])
        counts += map(treebanks.score_syntax, batch, (each.sentences[0] for each in given))
        counts.append(treebanks.score_raw_text(batch, raw))
    return totals(item for each in counts for item in each.items())


def alignment(sentences: Path, links: Path, skip: int) -> Figures:
    stages, pairs, found = build_stages(Settings()), read_aligned_pairs(sentences, links)[skip:], []
    for batch in _batches(pairs):
        english = stages.parser([pair.english for pair in batch])
        sides = zip(english, stages.parser([pair.french for pair in batch]), strict=True)
        requests = [AlignRequest(english=one.sentences[0], french=other.sentences[0]) for one, other in sides]
        found += [answer.links for answer in stages.aligner(requests)]
    return alignment_scores(pairs, found)


def _name_failure(document: Document) -> Document:
    if document.error:
        logger.warning("Document %s failed (%s), and counts as missed.", document.id, document.error.code)
    return document


def _batches(items: Iterable[Item]) -> Iterator[list[Item]]:
    if not items:
        raise BadInput("The reference has nothing to score.")
    console = Console(stderr=True)
    rest = iter(track(items, "Scoring", console=console, transient=True, disable=not console.is_terminal))
    while batch := list(islice(rest, BATCH_DOCUMENTS)):
        yield batch
