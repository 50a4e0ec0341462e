"""How the commands of frame parallelism read a bilingual corpus."""

import shutil
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Annotated

import typer

from rolecast.cli.output import STANDARD_STREAM
from rolecast.cli.tally import progress_bar
from rolecast_core.errors import BadInput
from rolecast_formats.bilingual import read_bilingual

if TYPE_CHECKING:
    from rolecast.corpora.parallelism.sense_counts import SenseCounts

CorpusArgument = Annotated[
    Path,
    typer.Argument(
        exists=True,
        dir_okay=False,
        allow_dash=True,
        help="What `rolecast label --format bilingual` wrote, gzipped or not. - is standard input.",
    ),
]
COUNTS_OPTION = typer.Option(
    "--counts", exists=True, dir_okay=False, help="A bilingual corpus to count on. Repeat it for several."
)


@contextmanager
def rereadable(corpus: Path) -> Iterator[Path]:
    """A file that can be read twice. A pipe is copied to disk."""
    if corpus != STANDARD_STREAM and corpus.is_file():
        yield corpus
        return
    with TemporaryDirectory() as folder:
        copy = Path(folder, "The input")
        pipe = sys.stdin.buffer if corpus == STANDARD_STREAM else corpus.open("rb")
        with pipe, copy.open("wb") as file:
            shutil.copyfileobj(pipe, file)
        yield copy


def count_senses(corpora: Sequence[Path]) -> "SenseCounts":
    """A file that is named twice counts once."""
    from rolecast.corpora.parallelism.sense_counts import SenseCounts

    counts = SenseCounts()
    for path in {each.resolve(): each for each in corpora}.values():
        before = counts.pairs
        with progress_bar(read_bilingual(path), None, True, "Counting") as pairs:
            for pair in pairs:
                counts.add(pair)
        if counts.pairs == before:
            raise not_projected(path)
    return counts


def not_projected(corpus: Path) -> BadInput:
    return BadInput(
        f"{corpus.name} has no French sentence with its English. Make it with --method projection or fcfa."
    )
