"""`rolecast claims`."""

import sys
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from typing import Annotated, get_args

import typer

from rolecast.cli import inputs
from rolecast.cli.output import output_path, progress_file, write_pieces
from rolecast.cli.tally import RunTally, progress_bar
from rolecast_claims.findings import ClaimsFormat, claim_filters
from rolecast_core.document import Options, Polarity, Record, Status
from rolecast_core.errors import BadInput
from rolecast_core.settings import Settings
from rolecast_formats.alias_file import attribution_of
from rolecast_formats.read_options import ReadOptions
from rolecast_formats.source import suffix_of

_FORMATS = "By default csv, or what --output's suffix names. aliases lists the merges."
_filter = partial(inputs.option, panel="Filters")


def _unless_flattened(record: Record) -> Record:
    """Labelled again, a table of frames would count each sentence once for each of its verbs."""
    if "sentence_index" in record.meta:
        raise BadInput(
            "These results have a row for each frame or sentence. Give the corpus, or its results as jsonl."
        )
    return record


@inputs.with_option_groups
def claims(
    files: Annotated[list[Path], typer.Argument(help="A corpus to label, or results of `rolecast label`.")],
    format: Annotated[ClaimsFormat | None, typer.Option(help=_FORMATS)] = None,
    output: inputs.OutputOption = None,
    aliases: inputs.AliasesOption = None,
    holder: Annotated[str | None, _filter("Who says it.")] = None,
    actor: Annotated[str | None, _filter("Who does it.")] = None,
    target: Annotated[str | None, _filter("Who undergoes it.")] = None,
    about: Annotated[list[str] | None, _filter("The actor or the target.")] = None,
    act: Annotated[str | None, _filter("A lemma or a roleset.")] = None,
    status: Annotated[Status | None, _filter("How it is put forward.")] = None,
    polarity: Annotated[Polarity | None, _filter("Whether it is denied.")] = None,
    since: Annotated[str | None, _filter("Such as 2022, 2022-03 or 2022-03-15.")] = None,
    until: Annotated[str | None, _filter("The last year, month or day.")] = None,
    where: Annotated[list[str] | None, _filter("COLUMN=VALUE, for a column of your own.")] = None,
    named: Annotated[bool, _filter("Only where the actor or the target is a name.")] = False,
    *,
    options: Options,
    reading: ReadOptions,
) -> None:
    """Count who says that who does what to whom, as a table, a network or a report."""
    from rolecast.assembly import build_pipeline
    from rolecast.saved_labels import saved_labels
    from rolecast_claims.corpus import counted
    from rolecast_formats.labelled import holds_results, read_labelled
    from rolecast_gateway.claims.export import export

    path, encoding = output_path(output, aliases, *files), reading.encoding
    attribution = attribution_of(reading.author_field, aliases, encoding)
    by_suffix = (each for each in get_args(ClaimsFormat) if path and suffix_of(path.name) == f".{each}")
    filters = claim_filters(
        **{"holder": holder, "actor": actor, "target": target, "about": about, "act": act, "named": named},
        **{"status": status, "polarity": polarity, "since": since, "until": until, "where": where},
    )
    tally = RunTally("Counted", path)
    with ExitStack() as stack:
        if not reading.input_format and all(holds_results(file, encoding) for file in files):
            documents = attribution.checked(
                each for file in files for each in read_labelled(file, None, options.lang, encoding)
            )
        else:
            records = attribution.checked(inputs.given_corpus(files, reading))
            pipeline = build_pipeline(Settings())
            saved = stack.enter_context(saved_labels(progress_file(path), pipeline, options))
            saved.drop_if_stale()
            documents = saved.stream(map(_unless_flattened, records))
        with progress_bar(documents, None, shown=sys.stderr.isatty(), description="Counting") as shown:
            corpus = stack.enter_context(counted(tally.count(shown), attribution))
        if corpus.count(claim_filters(without=["holder", "status"])) == corpus.count(claim_filters()) > 0:
            typer.echo(
                "No holder or status is known: the model that labelled this had not learnt them.", err=True
            )
        write_pieces(export(corpus, filters, format or next(by_suffix, "csv"), files[0].name), path)
    tally.close()
