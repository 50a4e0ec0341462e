"""`rolecast claims`."""

import sys
from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path
from typing import Annotated, Any, get_args

import typer

from rolecast.cli import inputs
from rolecast.cli.output import PROGRESS_SUFFIX, output_path, write_pieces
from rolecast.cli.tally import Tally, progress_bar
from rolecast.files import beside, is_device
from rolecast_claims.findings import ClaimsFormat, claim_filters
from rolecast_core.document import DEFAULT_LANG, Document, Options, Polarity, Record, Status
from rolecast_core.errors import BadInput
from rolecast_formats.alias_file import attribution_of
from rolecast_formats.read_options import ReadOptions
from rolecast_formats.source import suffix_of


def _filter(help: str) -> Any:
    return typer.Option(help=help, rich_help_panel="Filters")


def _unless_flattened(record: Record) -> Record:
    """Labelled again, a table of frames would count each sentence once for each of its verbs."""
    if "sentence_index" in record.meta:
        raise BadInput(
            "These results have a row for each frame or sentence. Give the corpus, or its results as jsonl."
        )
    return record


def claims(
    files: Annotated[list[Path], typer.Argument(help="A corpus to label, or results of `rolecast label`.")],
    format_name: Annotated[
        ClaimsFormat | None,
        typer.Option(
            "--format", help="By default csv, or what --output's suffix names. aliases lists the merges."
        ),
    ] = None,
    output: inputs.OutputOption = None,
    aliases: inputs.AliasesOption = None,
    author_field: inputs.AuthorFieldOption = None,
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
    lang: inputs.LangOption = DEFAULT_LANG,
    method: inputs.MethodOption = "projection",
    check: inputs.CheckOption = True,
    min_confidence: inputs.MinConfidenceOption = 0.0,
    text_field: inputs.TextFieldOption = None,
    id_field: inputs.IdFieldOption = None,
    date_field: inputs.DateFieldOption = None,
    date_order: inputs.DateOrderOption = None,
    encoding: inputs.EncodingOption = None,
    input_format: inputs.InputFormatOption = None,
) -> None:
    """Count who says that who does what to whom, as a table, a network or a report."""
    from rolecast_claims.corpus import counted
    from rolecast_formats.labelled import holds_results, read_labelled
    from rolecast_gateway.claims.export import export

    path, attribution = output_path(output, aliases, *files), attribution_of(author_field, aliases, encoding)
    by_suffix = (each for each in get_args(ClaimsFormat) if path and suffix_of(path.name) == f".{each}")
    filters = claim_filters(
        **{"holder": holder, "actor": actor, "target": target, "about": about, "act": act, "named": named},
        **{"status": status, "polarity": polarity, "since": since, "until": until, "where": where},
    )
    tally = Tally("Counted", path)

    def labelled() -> Iterator[Document]:
        from rolecast.assembly import build_pipeline
        from rolecast.saved_labels import saved_labels
        from rolecast_core.settings import Settings

        settings, options = (
            Settings(),
            Options(lang=lang, method=method, check=check, min_confidence=min_confidence),
        )
        fields = {
            "text_field": text_field,
            "id_field": id_field,
            "author_field": author_field,
            "date_field": date_field,
        }
        reading = ReadOptions(date_order=date_order, encoding=encoding, input_format=input_format, **fields)
        records = attribution.checked(inputs.input_records(files, None, None, reading, settings))
        progress_file = beside(path, PROGRESS_SUFFIX) if path and not is_device(path) else None
        saved = stack.enter_context(saved_labels(progress_file, build_pipeline(settings), options))
        saved.drop_if_stale()
        return saved.stream(map(_unless_flattened, records))

    with ExitStack() as stack:
        if not input_format and all(holds_results(file, encoding) for file in files):
            documents = attribution.checked(
                each for file in files for each in read_labelled(file, None, lang, encoding)
            )
        else:
            documents = labelled()
        with progress_bar(documents, None, shown=sys.stderr.isatty(), description="Counting") as shown:
            corpus = stack.enter_context(counted(tally.count(shown), attribution))
        if corpus.count(claim_filters(without=["holder", "status"])) == corpus.count(claim_filters()) > 0:
            typer.echo(
                "No holder or status is known: the model that labelled this had not learnt them.", err=True
            )
        write_pieces(export(corpus, filters, format_name or next(by_suffix, "csv"), files[0].name), path)
    tally.close()
