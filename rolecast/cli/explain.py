"""`rolecast explain`."""

from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import Annotated, Literal

from rolecast.cli import inputs
from rolecast.cli.output import output_path, write_pieces
from rolecast.cli.tally import RunTally
from rolecast_core.document import Options
from rolecast_core.errors import BadInput
from rolecast_core.settings import Settings
from rolecast_formats.alias_file import attribution_of
from rolecast_formats.read_options import ReadOptions

Form = Literal["text", "html", "json"]
_FORMATS = "By default text, or what --output's suffix names."
_SUFFIXES: dict[str, Form] = {".html": "html", ".htm": "html", ".json": "json"}


@inputs.with_option_groups
def explain(
    files: inputs.FilesArgument = None,
    text: inputs.TextOption = None,
    english: inputs.EnglishOption = None,
    *,
    options: Options,
    format: Annotated[Form | None, inputs.option(_FORMATS, "Writing")] = None,
    output: inputs.OutputOption = None,
    reading: ReadOptions,
) -> None:
    """Show why every word got its label, or none."""
    from rich.console import Console

    from rolecast.assembly import build_pipeline
    from rolecast_explanation.account import account_of
    from rolecast_explanation.html import html_pieces
    from rolecast_explanation.text import plain_text, text_lines
    from rolecast_pipeline.pipeline import batched

    pipeline, path = build_pipeline(Settings()), output_path(output, *files or ())
    record = inputs.given_text(files, text, english)
    records = [record] if record else inputs.given_corpus(files, reading)
    batches = batched(attribution_of(reading.author_field, None).checked(records))
    explanations = (explanation for batch in batches for explanation in pipeline.explain(batch, options))
    # Nothing is written until the input has proved readable.
    first = list(islice(explanations, 1))
    if record and (failure := first[0].document.error):
        raise BadInput(failure.detail)
    accounts = map(account_of, RunTally("Explained", path).count(chain(first, explanations)))

    form = format or _SUFFIXES.get(path.suffix.lower() if path else "", "text")
    console = Console(soft_wrap=True)
    if form == "html":
        write_pieces(html_pieces(accounts), path)
    elif form == "json":
        objects = (account.model_dump_json() + "\n" for account in accounts)
        write_pieces(objects if record else _array(objects), path)
    elif path or not console.is_terminal:
        write_pieces(map(plain_text, accounts), path)
    else:
        for account in accounts:
            console.print(*text_lines(account), sep="\n")


def _array(objects: Iterable[str]) -> Iterator[str]:
    yield "["
    yield from (f",{each}" if at else each for at, each in enumerate(objects))
    yield "]\n"
