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
from rolecast_core.document import Options, Record
from rolecast_formats.alias_file import attribution_of
from rolecast_formats.read_options import ReadOptions
from rolecast_formats.registry import format_for

if TYPE_CHECKING:
    from rolecast.saved_labels import SavedLabels


def label(
    file: inputs.FileArgument = None,
    text: inputs.TextOption = None,
    english: inputs.EnglishOption = None,
    lang: inputs.LangOption = "fr",
    method: inputs.MethodOption = "projection",
    check: inputs.CheckOption = True,
    min_confidence: inputs.MinConfidenceOption = 0.0,
    text_field: inputs.TextFieldOption = None,
    id_field: inputs.IdFieldOption = None,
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
        text_field=text_field, id_field=id_field, encoding=encoding, input_format=input_format
    )
    path = output_path(output, file, aliases)
    writer, attribution = format_for(format_name, path), attribution_of(author_field, aliases, encoding)
    pipeline = build_pipeline(settings)

    def records() -> Iterator[Record]:
        return attribution.checked(inputs.input_records(file, text, english, reading, settings))

    if text is not None:
        [document] = pipeline.label(list(records()), options)
        if document.error:
            raise error_from(document.error.code, document.error.detail)
        write_pieces([writer.write_one(document, attribution)], path)
        return

    # Reading a file through first finds a fault on its last line now, and not hours from now.
    total = sum(1 for _ in records()) if _can_be_read_twice(file) else None
    progress_file = beside(path, PROGRESS_SUFFIX) if path and not is_device(path) else None
    tally = Tally()
    with saved_labels(progress_file, pipeline, options) as saved:
        _take_up(saved)
        with progress_bar(
            saved.stream(records()), total, shown=bool(path) or not sys.stdout.isatty()
        ) as documents:
            write_pieces(writer.write(tally.count(documents), attribution), path)
    tally.close("Labelled")


def _can_be_read_twice(file: Path | None) -> bool:
    return (
        file is not None and file != STANDARD_STREAM and not is_device(file) and file.parent != Path("/dev")
    )


def _take_up(saved: "SavedLabels") -> None:
    if count := len(saved):
        saved.drop_if_stale()
        resuming = f"Resuming: {count:,} texts are already labelled."
        typer.echo(
            resuming if len(saved) else "Starting again: the options or the models have changed.", err=True
        )
