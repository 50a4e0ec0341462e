"""`rolecast corpus`: prepares a projected corpus for training."""

from collections import Counter
from contextlib import ExitStack
from pathlib import Path
from typing import Annotated

import typer

from rolecast.cli.filter_corpus import filter_corpus
from rolecast.cli.output import output_path
from rolecast.corpora.splitting import SHARES, assign_parts, family
from rolecast.files import finished_file
from rolecast_core.errors import BadInput
from rolecast_formats.bilingual import FailedLine, read_bilingual

app = typer.Typer(help="Filter and split a projected corpus, in the bilingual format.", no_args_is_help=True)
app.command("filter")(filter_corpus)


@app.command()
def split(
    corpora: Annotated[
        list[Path], typer.Argument(exists=True, dir_okay=False, help="Files in the bilingual format.")
    ],
    output: Annotated[
        Path, typer.Option(file_okay=False, help="The folder for train.jsonl, dev.jsonl and test.jsonl.")
    ],
    seed: int = 1,
) -> None:
    """Split 80/18/2. All the copies of a sentence go to the same part."""
    for path in corpora:
        if not path.is_file():
            raise BadInput(f"{path} is read twice, so it must be a file and not a pipe.")
    failures: list[FailedLine] = []
    families = [family(pair, seed) for path in corpora for pair in read_bilingual(path, failures.append)]
    parts = assign_parts(families)
    counts = Counter(parts[each] for each in families)
    if len(counts) < len(SHARES):
        raise BadInput(f"The corpus has too few distinct sentences ({len(parts):,}) to fill three parts.")
    output.mkdir(parents=True, exist_ok=True)
    paths = {part: output / f"{part}.jsonl" for part in SHARES}
    for path in paths.values():
        output_path(path, *corpora)
    with ExitStack() as stack:
        files = {part: stack.enter_context(finished_file(path)) for part, path in paths.items()}
        pairs = (pair for path in corpora for pair in read_bilingual(path))
        for pair, each in zip(pairs, families, strict=True):
            files[parts[each]].write(pair.line().encode())
    for part in reversed(SHARES):
        typer.echo(f"{paths[part]}: {counts[part]:,} sentences", err=True)
    if failures:
        typer.echo(f"Left out {len(failures):,} documents that had failed to be labelled.", err=True)
