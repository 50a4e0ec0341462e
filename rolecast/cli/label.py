"""`rolecast label`."""

import sys
from pathlib import Path

import typer

from rolecast.cli import inputs
from rolecast.cli.output import STANDARD_STREAM, output_path, progress_file, write_pieces
from rolecast.cli.tally import RunTally, progress_bar
from rolecast.files import is_device
from rolecast_core.document import Options
from rolecast_core.settings import Settings
from rolecast_formats.alias_file import attribution_of
from rolecast_formats.read_options import ReadOptions
from rolecast_formats.reading import Corpus
from rolecast_formats.registry import format_for

_STALE = "Starting again: the options or the models have changed."


@inputs.with_option_groups
def label(
    files: inputs.FilesArgument = None,
    text: inputs.TextOption = None,
    english: inputs.EnglishOption = None,
    *,
    options: Options,
    reading: ReadOptions,
    format: inputs.FormatOption = None,
    output: inputs.OutputOption = None,
    aliases: inputs.AliasesOption = None,
) -> None:
    """Label a text or a corpus. With --output, a run that was stopped goes on when it is run again."""
    from rolecast.assembly import build_pipeline
    from rolecast.saved_labels import saved_labels
    from rolecast_service.errors import error_from

    pipeline, path = build_pipeline(Settings()), output_path(output, aliases, *files or ())
    writer = format_for(format, path)
    attribution = attribution_of(reading.author_field, aliases, reading.encoding)
    if record := inputs.given_text(files, text, english):
        [document] = pipeline.label(list(attribution.checked([record])), options)
        if document.error:
            raise error_from(document.error.code, document.error.detail)
        write_pieces([writer.write_one(document, attribution)], path)
        return

    total, fields, corpus = None, None, inputs.given_corpus(files, reading)
    # Reading it through first finds a fault on its last line now, and not hours from now. `fast` is as quick.
    is_worth_reading_first = path or writer.tabulate or options.method != "fast"
    if is_worth_reading_first and files and all(map(_can_be_read_twice, files)):
        total, fields = sum(1 for _ in attribution.checked(corpus)), _report(corpus)
        corpus = inputs.given_corpus(files, reading)
    tally = RunTally("Labelled", path)
    with saved_labels(progress_file(path), pipeline, options) as saved:
        if count := len(saved):
            saved.drop_if_stale()
            typer.echo(f"Resuming: {count:,} texts are already labelled." if len(saved) else _STALE, err=True)
        labelled = saved.stream(attribution.checked(corpus))
        with progress_bar(labelled, total, shown=bool(path) or not sys.stdout.isatty()) as documents:
            write_pieces(writer.write(tally.count(documents), attribution, fields), path)
    if total is None:
        _report(corpus)
    tally.close()


def _can_be_read_twice(file: Path) -> bool:
    return file != STANDARD_STREAM and not is_device(file) and file.parent != Path("/dev")


def _report(corpus: Corpus) -> list[str]:
    """Says what was read, and gives the names of the user's own fields."""
    for line in corpus.summary:
        typer.echo(line, err=True)
    return list(corpus.seen.fields)
