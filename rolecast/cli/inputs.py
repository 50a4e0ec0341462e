"""The options that the commands which read text have in common."""

import sys
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from rolecast.cli.output import STANDARD_STREAM
from rolecast_core.document import Lang, Method, Record
from rolecast_core.errors import BadInput, EmptyText
from rolecast_core.formats.read_options import InputFormat, ReadOptions
from rolecast_core.formats.registry import FormatName

if TYPE_CHECKING:
    from rolecast_core.settings import Settings

_READING, _WRITING = "Reading a file", "Writing"

FileArgument = Annotated[
    Path | None,
    typer.Argument(
        help="CSV, TSV, xlsx, JSON Lines, JSON, text or CoNLL-U, gzipped or not. - is standard input."
    ),
]
TextOption = Annotated[str | None, typer.Option("--text", help="One text, instead of a file.")]
EnglishOption = Annotated[
    str | None, typer.Option("--english", help="Your own translation of --text, instead of the translator's.")
]
LangOption = Annotated[Lang, typer.Option("--lang", help="The language of the text.")]
MethodOption = Annotated[
    Method,
    typer.Option(
        "--method", help="projection explains most, fcfa is the published baseline, direct is fastest."
    ),
]
TextFieldOption = Annotated[
    str | None,
    typer.Option(
        "--text-field", help="The column of the text, if its name is unusual.", rich_help_panel=_READING
    ),
]
IdFieldOption = Annotated[
    str | None,
    typer.Option(
        "--id-field", help="The column of the id, if its name is unusual.", rich_help_panel=_READING
    ),
]
EncodingOption = Annotated[
    str | None,
    typer.Option("--encoding", help="Such as cp1252 or utf-16, if not UTF-8.", rich_help_panel=_READING),
]
InputFormatOption = Annotated[
    InputFormat | None,
    typer.Option("--input-format", help="If the name or the content misleads.", rich_help_panel=_READING),
]
FormatOption = Annotated[
    FormatName | None,
    typer.Option(
        "--format", help="By default conllu, or what --output's suffix names.", rich_help_panel=_WRITING
    ),
]
OutputOption = Annotated[
    Path | None,
    typer.Option("--output", "-o", help="A file, which appears once it is whole.", rich_help_panel=_WRITING),
]
AuthorFieldOption = Annotated[
    str | None,
    typer.Option(
        "--author-field", help="The column of the author, for propositions.", rich_help_panel=_WRITING
    ),
]
AliasesOption = Annotated[
    Path | None,
    typer.Option(
        "--aliases", help="A table of each entity's names, for propositions.", rich_help_panel=_WRITING
    ),
]


def input_records(
    file: Path | None, text: str | None, english: str | None, read_options: ReadOptions, settings: "Settings"
) -> Iterator[Record]:
    """From a file, from --text or from a pipe."""
    from rolecast_core.formats.reading import read_records

    if text is not None:
        if file is not None:
            raise BadInput("Give a file or --text, not both.")
        if not text.strip():
            raise EmptyText("The text is empty.")
        return iter([Record(text=text, english=english)])
    if english is not None:
        raise BadInput(
            "--english goes with --text. In a file, put the translations in a column named english."
        )
    if file is None and sys.stdin.isatty():
        raise BadInput('Give a file, or a text with --text "Nous soutenons votre projet."')
    source = sys.stdin.buffer if file is None or file == STANDARD_STREAM else file
    return read_records(source, read_options, max_bytes=settings.max_upload_bytes)
