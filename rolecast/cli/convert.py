"""`rolecast convert`."""

from pathlib import Path
from typing import Annotated

import typer

from rolecast.cli import inputs
from rolecast.cli.output import output_path, write_pieces
from rolecast.cli.tally import RunTally
from rolecast_core.document import DEFAULT_LANG
from rolecast_formats.alias_file import attribution_of
from rolecast_formats.registry import format_for


def convert(
    file: Annotated[
        Path, typer.Argument(help="Our json, jsonl, full, conllu or conllup, or Universal Propositions.")
    ],
    treebank: Annotated[
        Path | None, typer.Option(help="The CoNLL-U file with the words, if FILE has only the roles.")
    ] = None,
    lang: inputs.LangOption = DEFAULT_LANG,
    encoding: inputs.EncodingOption = None,
    format: inputs.FormatOption = None,
    output: inputs.OutputOption = None,
    author_field: inputs.AuthorFieldOption = None,
    aliases: inputs.AliasesOption = None,
) -> None:
    """Write the roles that a file already has in another format. No model runs."""
    from rolecast_formats.labelled import read_labelled

    tally = RunTally("Converted", path := output_path(output, file, treebank, aliases))
    attribution = attribution_of(author_field, aliases, encoding)
    documents = attribution.checked(tally.count(read_labelled(file, treebank, lang, encoding)))
    write_pieces(format_for(format, path).write(documents, attribution), path)
    tally.close()
