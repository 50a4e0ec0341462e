"""The options that the commands which read text have in common."""

import sys
from collections.abc import Callable
from contextlib import suppress
from functools import wraps
from inspect import Parameter, Signature, signature
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer
from pydantic import BaseModel

from rolecast.cli.output import STANDARD_STREAM
from rolecast_core.document import Method, Options, Record, TextLang
from rolecast_core.errors import BadInput, EmptyText
from rolecast_core.settings import Settings
from rolecast_formats.read_options import DateOrder, InputFormat, ReadOptions
from rolecast_formats.registry import FormatName

if TYPE_CHECKING:
    from rolecast_formats.reading import Corpus


def probability(typed: str) -> float:
    with suppress(ValueError):
        if 0 <= (number := float(str(typed).replace(",", "."))) <= 1:
            return number
    raise typer.BadParameter(f"{typed} is not a number from 0 to 1, such as 0.8.")


def option(help: str, panel: str | None = None) -> Any:
    """It takes its name from the parameter that it annotates."""
    return typer.Option(help=help, rich_help_panel=panel)


_READING, _WRITING = "Reading a file", "Writing"
_METHODS = "projection explains most, fcfa is the baseline, direct is quicker, fast needs no download."
_CHECK = "Whether the French labeller checks projection. Without it, every label is projected."
_FLOOR = "Drop the frames and arguments that are less sure than this."
_COLUMN = "The column of the {}, if its name is unusual."

FilesArgument = Annotated[
    list[Path] | None,
    typer.Argument(
        help="Tables, JSON, text, Word, PDF, subtitles, CoNLL-U, or a platform's or a newspaper's export. "
        "Several files, a folder or a zip make one corpus. - is standard input."
    ),
]
TextOption = Annotated[str | None, option("One text, instead of a file.")]
EnglishOption = Annotated[str | None, option("Your own translation of --text, instead of the translator's.")]
LangOption = Annotated[TextLang, option("The language of the text. hi-en is code-mixed Hindi and English.")]
CheckOption = Annotated[bool, option(_CHECK)]
MinConfidenceOption = Annotated[float, typer.Option(parser=probability, metavar="0..1", help=_FLOOR)]
EncodingOption = Annotated[str | None, option("Such as cp1252 or utf-16, if not UTF-8.", _READING)]
AuthorFieldOption = Annotated[str | None, option(_COLUMN.format("author"), _READING)]
AliasesOption = Annotated[Path | None, option("A table of each entity's names, for propositions.", _WRITING)]
FormatOption = Annotated[
    FormatName | None, option("By default conllu, or what --output's suffix names.", _WRITING)
]
OutputOption = Annotated[
    Path | None,
    typer.Option("--output", "-o", help="A file, which appears once it is whole.", rich_help_panel=_WRITING),
]

_GROUPS: dict[type[BaseModel], dict[str, object]] = {
    Options: {
        "lang": LangOption,
        "method": Annotated[Method, option(_METHODS)],
        "check": CheckOption,
        "min_confidence": MinConfidenceOption,
    },
    ReadOptions: {
        "text_field": Annotated[str | None, option(_COLUMN.format("text"), _READING)],
        "id_field": Annotated[str | None, option(_COLUMN.format("id"), _READING)],
        "date_field": Annotated[str | None, option(_COLUMN.format("date"), _READING)],
        "date_order": Annotated[
            DateOrder | None,
            option("How to read 03/04/2024. By default, as the other dates suggest.", _READING),
        ],
        "encoding": EncodingOption,
        "input_format": Annotated[
            InputFormat | None, option("If the name or the content misleads.", _READING)
        ],
        "author_field": AuthorFieldOption,
    },
}


def with_option_groups(command: Callable[..., None]) -> Callable[..., None]:
    """The command takes a whole `Options` or `ReadOptions`, where typer sees an option for each field."""
    groups, shown = {}, []
    for parameter in signature(command).parameters.values():
        if (model := parameter.annotation) in _GROUPS:
            groups[parameter.name] = model
            shown += [
                Parameter(
                    name, Parameter.KEYWORD_ONLY, default=model.model_fields[name].default, annotation=kind
                )
                for name, kind in _GROUPS[model].items()
            ]
        else:
            shown.append(parameter)

    @wraps(command)
    def gathering(**given: object) -> None:
        for name, model in groups.items():
            given[name] = model(**{field: given.pop(field) for field in _GROUPS[model]})
        command(**given)

    vars(gathering)["__signature__"] = Signature(shown)
    return gathering


def given_text(files: list[Path] | None, text: str | None, english: str | None) -> Record | None:
    """The record of --text, if the input is not a corpus."""
    if text is None:
        if english is not None:
            raise BadInput(
                "--english goes with --text. In a file, put the translations in a column named english."
            )
        return None
    if files:
        raise BadInput("Give a file or --text, not both.")
    if not text.strip():
        raise EmptyText("The text is empty.")
    return Record(text=text, english=english)


def given_corpus(files: list[Path] | None, reading: ReadOptions) -> "Corpus":
    """From the files, or from a pipe."""
    from rolecast_formats.reading import read_paths, read_records

    if not files and sys.stdin.isatty():
        raise BadInput('Give a file, or a text with --text "Nous soutenons votre projet."')
    if files and files != [STANDARD_STREAM]:
        return read_paths(files, reading, Settings().max_upload_bytes)
    return read_records(sys.stdin.buffer, reading, max_bytes=Settings().max_upload_bytes)
