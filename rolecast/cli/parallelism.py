"""`rolecast parallelism` and `rolecast evaluate filters`."""

from collections import Counter
from pathlib import Path
from typing import Annotated

import typer

from rolecast.cli import inputs
from rolecast.cli.bilingual_input import (
    COUNTS_OPTION,
    CorpusArgument,
    count_senses,
    not_projected,
    rereadable,
)
from rolecast.cli.evaluate_french import JsonOption, Reference
from rolecast.cli.evaluate_text import json_text
from rolecast.cli.output import output_path, write_pieces
from rolecast.cli.tally import Tally, progress_bar
from rolecast_core.document import Options, Record
from rolecast_core.errors import BadInput
from rolecast_core.settings import Settings
from rolecast_formats.bilingual import read_bilingual


def parallelism(
    corpus: CorpusArgument,
    top: Annotated[int, typer.Option(min=0, help="The rows of each table. JSON has them all.")] = 15,
    examples: Annotated[int, typer.Option(min=0, max=1000, help="The examples of each kind of shift.")] = 3,
    as_json: JsonOption = False,
    output: inputs.OutputOption = None,
) -> None:
    """Label both sides of a bilingual corpus apart, and report how often frames and roles are kept."""
    from rolecast.assembly import build_stages
    from rolecast.cli.parallelism_text import report_text
    from rolecast.corpora.parallelism.counterparts import labelled_apart
    from rolecast.corpora.parallelism.report import report_of
    from rolecast.corpora.parallelism.study import Study

    path, study, stages = output_path(output, corpus), Study(examples), build_stages(Settings())
    with rereadable(corpus) as source:
        usable, left_out = _survey(source)
        pairs = (pair for pair in read_bilingual(source) if pair.french and pair.english)
        with progress_bar(
            labelled_apart(pairs, stages.english_srl, stages.french_srl), usable, True
        ) as labelled:
            for pair in labelled:
                study.add(pair)
    report = report_of(study, left_out, {**stages.english_srl.models, **stages.french_srl.models})
    write_pieces([json_text(report) + "\n" if as_json else report_text(report, top)], path)


def _survey(corpus: Path) -> tuple[int, int]:
    """The lines with both sides, and the rest. This finds a bad line before any model runs."""
    lines: Counter[bool] = Counter()
    for pair in read_bilingual(corpus, on_failure=lambda failure: lines.update([False])):
        lines[bool(pair.french and pair.english)] += 1
    if not lines[True]:
        raise not_projected(corpus)
    return lines[True], lines[False]


def filters(
    reference: Reference, corpora: Annotated[list[Path], COUNTS_OPTION], as_json: JsonOption = False
) -> None:
    """The three filters, and none, on a French reference that has its English. The check is off."""
    from rolecast.assembly import build_pipeline
    from rolecast.cli.parallelism_text import filter_scores_text
    from rolecast.corpora.parallelism.filter_scores import score_filters
    from rolecast.evaluation.references import read_reference

    references = read_reference(reference)
    if not any(each.frames for each in references):
        raise BadInput(f"{reference} has no frames to score against.")
    if untranslated := next((each for each in references if not (each.english or "").strip()), None):
        raise BadInput(f"{reference}, document {untranslated.id}: it has no `english` to project from.")
    records = (Record(id=each.id, text=each.text, english=each.english) for each in references)
    documents = build_pipeline(Settings()).stream(records, Options(check=False))
    counts, tally = count_senses(corpora), Tally("Labelled")
    with progress_bar(documents, len(references), True) as labelled:
        scores = score_filters(list(zip(references, tally.count(labelled), strict=True)), counts)
    tally.close()
    typer.echo(json_text(scores) if as_json else filter_scores_text(scores))
