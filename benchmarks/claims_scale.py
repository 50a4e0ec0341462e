"""Time and memory of counting claims. Usage: claims_scale.py [SAVED_RESULTS [TEXTS]]

The results are repeated up to that many texts. Each round has its own authors, so the rows keep growing.
"""

import os
import time
from collections.abc import Iterator
from itertools import count, islice
from pathlib import Path
from typing import Annotated

import typer
from usage import Usage

from rolecast_claims.attribution import Attribution
from rolecast_claims.corpus import counted
from rolecast_claims.findings import ClaimFilters
from rolecast_core.document import Document
from rolecast_formats.labelled import read_labelled

_SAVED = Path(__file__).parents[1] / "tests/released/results.jsonl"


def repeated(documents: list[Document]) -> Iterator[Document]:
    for turn in count():
        for each in documents:
            yield each.model_copy(update={"author": f"{each.author} {turn}", "text": f"{each.text} {turn}"})


def main(
    saved: Annotated[Path, typer.Argument()] = _SAVED, size: Annotated[int, typer.Argument()] = 100_000
) -> None:
    documents, last = list(read_labelled(saved)), time.perf_counter()

    def report(what: str) -> None:
        nonlocal last
        peak = round(Usage(os.getpid()).peak_megabytes)
        print(f"{what}: {time.perf_counter() - last:.2f} s, peak {peak} MB", flush=True)
        last = time.perf_counter()

    report("Read")
    with counted(islice(repeated(documents), size), Attribution()) as corpus:
        report(f"Took in {size:,} texts")
        overview = corpus.overview(ClaimFilters(), 0, 25)
        report(f"The page's overview of {overview.count:,} claims")
        filters = ClaimFilters(about=(next(corpus.actors()).name,))
        corpus.overview(filters, 0, 25)
        report("The overview of one actor")
        corpus.evidence(filters, 0, 25)
        report("Its sentences")
        report(f"All {sum(1 for _ in corpus.rows(ClaimFilters())):,} rows")


if __name__ == "__main__":
    typer.run(main)
