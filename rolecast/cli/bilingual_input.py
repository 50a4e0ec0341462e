"""How the commands of frame parallelism read a bilingual corpus."""

import shutil
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import chain
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

import typer

from rolecast.cli.output import STANDARD_STREAM
from rolecast.cli.tally import progress_bar
from rolecast.corpora.parallelism.pairs import ProjectedCorpus
from rolecast.corpora.parallelism.sense_counts import SenseCounts

_HELP = "What `rolecast label --format bilingual` wrote, gzipped or not. - is standard input."
CorpusArgument = Annotated[Path, typer.Argument(exists=True, dir_okay=False, allow_dash=True, help=_HELP)]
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


def count_senses(corpora: Sequence[Path]) -> SenseCounts:
    """A file that is named twice counts once."""
    files = {each.resolve(): ProjectedCorpus(each) for each in corpora}
    with progress_bar(chain(*files.values()), None, True, "Counting") as pairs:
        return SenseCounts(pairs)
