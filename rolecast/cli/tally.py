"""Counts documents as they pass, under a progress bar, and says at the end what failed."""

from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TypeVar

import typer

from rolecast_core.document import Document
from rolecast_core.trace import Explanation

Item = TypeVar("Item")
Result = TypeVar("Result", Document, Explanation)

_SHOWN_FAILURES = 5


class RunTally:
    def __init__(self, verb: str, output: Path | None = None) -> None:
        self._verb, self._output = verb, output
        self.total = 0
        self._failures: Counter[str] = Counter()
        self._first_failures: list[str] = []

    def count(self, items: Iterable[Result]) -> Iterator[Result]:
        """If all of them fail, it stops the command before a good file is replaced."""
        for item in items:
            document = item.document if isinstance(item, Explanation) else item
            self.total += 1
            if document.error:
                self._failures[document.error.code] += 1
                if len(self._first_failures) < _SHOWN_FAILURES:
                    self._first_failures.append(f"id {document.id[:60]!r}: {document.error.detail}")
            yield item
        if self._failures.total() == self.total and self._output and self._output.is_file():
            typer.echo(f"{self._output} is left as it was.", err=True)
            self.close()

    def close(self) -> None:
        """Some failures are a result like any other, but a run with nothing else has failed."""
        failed = self._failures.total()
        summary = f"{self._verb} {self.total - failed:,} of {self.total:,} document{'s' * (self.total != 1)}."
        if failed:
            codes = ", ".join(f"{count:,} {code}" for code, count in self._failures.most_common())
            summary += f" {failed:,} failed ({codes}){', the first of them' * (failed > _SHOWN_FAILURES)}:"
        typer.echo("\n  ".join([summary, *self._first_failures]), err=True)
        if failed == self.total:
            raise typer.Exit(1)


@contextmanager
def progress_bar(
    items: Iterable[Item], total: int | None, shown: bool, description: str = "Labelling"
) -> Iterator[Iterable[Item]]:
    from rich import progress
    from rich.console import Console

    columns = (
        *progress.Progress.get_default_columns(),
        progress.MofNCompleteColumn(),
        progress.TimeElapsedColumn(),
    )
    # A batch can take a minute, so the rate is taken over many.
    with progress.Progress(
        *columns,
        console=Console(stderr=True),
        redirect_stdout=False,
        speed_estimate_period=600,
        auto_refresh=shown,
        disable=not shown,
    ) as bar:
        yield bar.track(items, total, description=description)
