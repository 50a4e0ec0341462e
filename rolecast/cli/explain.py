"""`rolecast explain`."""

from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import Annotated, Literal

import typer

from rolecast.cli.inputs import (
    CheckOption,
    EncodingOption,
    EnglishOption,
    FilesArgument,
    IdFieldOption,
    InputFormatOption,
    LangOption,
    MethodOption,
    MinConfidenceOption,
    OutputOption,
    TextFieldOption,
    TextOption,
    input_records,
)
from rolecast.cli.output import output_path, write_pieces
from rolecast.cli.tally import Tally
from rolecast_core.document import DEFAULT_LANG, Options
from rolecast_core.errors import BadInput
from rolecast_formats.read_options import ReadOptions

Form = Literal["text", "html", "json"]
_SUFFIXES: dict[str, Form] = {".html": "html", ".htm": "html", ".json": "json"}


def explain(
    files: FilesArgument = None,
    text: TextOption = None,
    english: EnglishOption = None,
    lang: LangOption = DEFAULT_LANG,
    method: MethodOption = "projection",
    check: CheckOption = True,
    min_confidence: MinConfidenceOption = 0.0,
    form: Annotated[
        Form | None,
        typer.Option(
            "--format",
            help="By default text, or what --output's suffix names.",
            rich_help_panel="Writing",
        ),
    ] = None,
    output: OutputOption = None,
    text_field: TextFieldOption = None,
    id_field: IdFieldOption = None,
    encoding: EncodingOption = None,
    input_format: InputFormatOption = None,
) -> None:
    """Show why every word got its label, or none."""
    from rich.console import Console

    from rolecast.assembly import build_pipeline
    from rolecast_core.settings import Settings
    from rolecast_explanation.account import account_of
    from rolecast_explanation.html import html_pieces
    from rolecast_explanation.text import plain_text, text_lines
    from rolecast_pipeline.pipeline import batched

    settings, path = Settings(), output_path(output, *files or ())
    reading = ReadOptions(
        text_field=text_field, id_field=id_field, encoding=encoding, input_format=input_format
    )
    batches = batched(input_records(files, text, english, reading, settings))
    pipeline = build_pipeline(settings)
    options = Options(lang=lang, method=method, check=check, min_confidence=min_confidence)
    explanations = (explanation for batch in batches for explanation in pipeline.explain(batch, options))
    # Nothing is written until the input has proved readable.
    first = list(islice(explanations, 1))
    if text is not None and (failure := first[0].document.error):
        raise BadInput(failure.detail)
    accounts = map(account_of, Tally("Explained", path).count(chain(first, explanations)))

    form = form or _SUFFIXES.get(path.suffix.lower() if path else "", "text")
    console = Console(soft_wrap=True)
    if form == "html":
        write_pieces(html_pieces(accounts), path)
    elif form == "json":
        objects = (account.model_dump_json() + "\n" for account in accounts)
        write_pieces(objects if text is not None else _array(objects), path)
    elif path or not console.is_terminal:
        write_pieces(map(plain_text, accounts), path)
    else:
        for account in accounts:
            console.print(*text_lines(account), sep="\n")


def _array(objects: Iterable[str]) -> Iterator[str]:
    yield "["
    yield from (f",{each}" if at else each for at, each in enumerate(objects))
    yield "]\n"
