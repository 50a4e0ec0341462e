"""The options that the commands which read text have in common."""

import sys
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from rolecast.cli.output import STANDARD_STREAM
from rolecast_core.document import Method, Record, TextLang
from rolecast_core.errors import BadInput, EmptyText
from rolecast_formats.read_options import DateOrder, InputFormat, ReadOptions
from rolecast_formats.registry import FormatName

if TYPE_CHECKING:
    from rolecast_core.settings import Settings

_READING, _WRITING = "Reading a file", "Writing"


def probability(typed: str) -> float:
    with suppress(ValueError):
        if 0 <= (number := float(str(typed).replace(",", "."))) <= 1:
            return number
    raise typer.BadParameter(f"{typed} is not a number from 0 to 1, such as 0.8.")


FilesArgument = Annotated[
    list[Path] | None,
    typer.Argument(
        help="Tables, JSON, text, Word, PDF, subtitles, CoNLL-U, or a platform's or a newspaper's export. "
        "Several files, a folder or a zip make one corpus. - is standard input."
    ),
]
TextOption = Annotated[str | None, typer.Option("--text", help="One text, instead of a file.")]
EnglishOption = Annotated[
    str | None, typer.Option("--english", help="Your own translation of --text, instead of the translator's.")
]
LangOption = Annotated[
    TextLang, typer.Option("--lang", help="The language of the text. hi-en is code-mixed Hindi and English.")
]
MethodOption = Annotated[
    Method,
    typer.Option(
        "--method",
        help="projection explains most, fcfa is the baseline, direct is quicker, fast needs no download.",
    ),
]
CheckOption = Annotated[
    bool,
    typer.Option(
        "--check/--no-check",
        help="Whether the French labeller checks projection. Without it, every label is projected.",
    ),
]
MinConfidenceOption = Annotated[
    float,
    typer.Option(
        "--min-confidence",
        parser=probability,
        metavar="0..1",
        help="Drop the frames and arguments that are less sure than this.",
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
DateFieldOption = Annotated[
    str | None,
    typer.Option(
        "--date-field", help="The column of the date, if its name is unusual.", rich_help_panel=_READING
    ),
]
DateOrderOption = Annotated[
    DateOrder | None,
    typer.Option(
        "--date-order", help="How to read 03/04/2024, if no other date tells.", rich_help_panel=_READING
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
        "--author-field", help="The column of the author, if its name is unusual.", rich_help_panel=_READING
    ),
]
AliasesOption = Annotated[
    Path | None,
    typer.Option(
        "--aliases", help="A table of each entity's names, for propositions.", rich_help_panel=_WRITING
    ),
]


def input_records(
    files: list[Path] | None,
    text: str | None,
    english: str | None,
    read_options: ReadOptions,
    settings: "Settings",
) -> Iterator[Record]:
    """From a file, from --text or from a pipe."""
    from rolecast_formats.reading import read_paths, read_records

    if text is not None:
        if files:
            raise BadInput("Give a file or --text, not both.")
        if not text.strip():
            raise EmptyText("The text is empty.")
        return iter([Record(text=text, english=english)])
    if english is not None:
        raise BadInput(
            "--english goes with --text. In a file, put the translations in a column named english."
        )
    if not files and sys.stdin.isatty():
        raise BadInput('Give a file, or a text with --text "Nous soutenons votre projet."')
    if files and files != [STANDARD_STREAM]:
        return read_paths(files, read_options, settings.max_upload_bytes)
    return read_records(sys.stdin.buffer, read_options, max_bytes=settings.max_upload_bytes)
