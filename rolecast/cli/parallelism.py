"""`rolecast parallelism`."""

from typing import Annotated

import typer

from rolecast.cli import inputs
from rolecast.cli.bilingual_input import CorpusArgument, rereadable
from rolecast.cli.evaluate_french import JsonOption
from rolecast.cli.evaluate_text import json_text
from rolecast.cli.output import output_path, write_pieces
from rolecast.cli.tally import progress_bar
from rolecast.corpora.parallelism.pairs import ProjectedCorpus
from rolecast_core.settings import Settings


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
    from rolecast.corpora.parallelism.study import Study

    path, study, stages = output_path(output, corpus), Study(), build_stages(Settings())
    with rereadable(corpus) as source:
        pairs = ProjectedCorpus(source)
        # A first pass finds a bad line before any model runs.
        total, study.left_out = sum(1 for _ in pairs), pairs.left_out
        with progress_bar(labelled_apart(pairs, stages), total, True) as apart:
            for pair in apart:
                study.add(pair, examples)
    study.models = {**stages.english_srl.models, **stages.french_srl.models}
    study.sort()
    write_pieces([json_text(study) + "\n" if as_json else report_text(study, top)], path)
