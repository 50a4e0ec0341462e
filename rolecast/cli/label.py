"""`rolecast label`."""

import sys
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

import typer

from rolecast.cli import inputs
from rolecast.cli.output import PROGRESS_SUFFIX, STANDARD_STREAM, output_path, write_pieces
from rolecast.cli.tally import Tally, progress_bar
from rolecast.files import beside, is_device
from rolecast_core.document import DEFAULT_LANG, Options, Record
from rolecast_formats.alias_file import attribution_of
from rolecast_formats.read_options import ReadOptions
from rolecast_formats.reading import Corpus
from rolecast_formats.registry import format_for
from rolecast_formats.summary import Summary

if TYPE_CHECKING:
    from rolecast.saved_labels import SavedLabels


def label(
    files: inputs.FilesArgument = None,
    text: inputs.TextOption = None,
    english: inputs.EnglishOption = None,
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
    format_name: inputs.FormatOption = None,
    output: inputs.OutputOption = None,
    author_field: inputs.AuthorFieldOption = None,
    aliases: inputs.AliasesOption = None,
) -> None:
    """Label a text or a corpus. With --output, a run that was stopped goes on when it is run again."""
    from rolecast.assembly import build_pipeline
    from rolecast.saved_labels import saved_labels
    from rolecast_core.settings import Settings
    from rolecast_service.errors import error_from

    settings = Settings()
    options = Options(lang=lang, method=method, check=check, min_confidence=min_confidence)
    reading = ReadOptions(
        text_field=text_field,
        id_field=id_field,
        author_field=author_field,
        date_field=date_field,
        date_order=date_order,
        encoding=encoding,
        input_format=input_format,
    )
    path = output_path(output, aliases, *files or ())
    writer, attribution = format_for(format_name, path), attribution_of(author_field, aliases, encoding)
    pipeline = build_pipeline(settings)

    def records() -> Iterator[Record]:
        return inputs.input_records(files, text, english, reading, settings)

    if text is not None:
        [document] = pipeline.label(list(attribution.checked(records())), options)
        if document.error:
            raise error_from(document.error.code, document.error.detail)
        write_pieces([writer.write_one(document, attribution)], path)
        return

    total, fields, corpus = None, None, records()
    # Reading it through first finds a fault on its last line now, and not hours from now. `fast` is as quick.
    if files and all(map(_can_be_read_twice, files)) and (path or writer.tabulate or method != "fast"):
        total, fields = sum(1 for _ in attribution.checked(corpus)), _report(corpus)
        corpus = records()
    progress_file = beside(path, PROGRESS_SUFFIX) if path and not is_device(path) else None
    tally = Tally("Labelled", path)
    with saved_labels(progress_file, pipeline, options) as saved:
        _take_up(saved)
        labelled = saved.stream(attribution.checked(corpus))
        with progress_bar(labelled, total, shown=bool(path) or not sys.stdout.isatty()) as documents:
            write_pieces(writer.write(tally.count(documents), attribution, fields), path)
    if total is None:
        _report(corpus)
    tally.close()


def _can_be_read_twice(file: Path) -> bool:
    return file != STANDARD_STREAM and not is_device(file) and file.parent != Path("/dev")


def _report(corpus: Iterator[Record]) -> list[str]:
    """Says what was read, and gives the names of the user's own fields."""
    seen = corpus.seen if isinstance(corpus, Corpus) else Summary()
    for line in seen.lines():
        typer.echo(line, err=True)
    return list(seen.fields)


def _take_up(saved: "SavedLabels") -> None:
    if count := len(saved):
        saved.drop_if_stale()
        resuming = f"Resuming: {count:,} texts are already labelled."
        typer.echo(
            resuming if len(saved) else "Starting again: the options or the models have changed.", err=True
        )
