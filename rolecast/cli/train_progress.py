"""Shows how far training has come."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress

if TYPE_CHECKING:
    from rolecast.training.loop import OnStep

_BAR_SECONDS, _LOG_SECONDS = 1, 15


@contextmanager
def shown_steps() -> "Iterator[OnStep]":
    """A bar on a terminal, and otherwise a line now and then. Reading a loss makes a GPU wait."""
    console, shown = Console(stderr=True), 0.0
    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    with Progress(*columns, console=console, disable=not console.is_terminal) as progress:
        task = progress.add_task("Reading the data", total=None)

        def show(done: int, total: int, losses: dict[str, Any]) -> None:
            nonlocal shown
            if done == total or time.monotonic() - shown > (
                _BAR_SECONDS if console.is_terminal else _LOG_SECONDS
            ):
                shown, each = time.monotonic(), {name: loss.item() for name, loss in losses.items()}
                progress.update(
                    task, description=f"Training, loss {sum(each.values()):5.2f}", completed=done, total=total
                )
                if not console.is_terminal:
                    console.out(f"{done}/{total}", *(f"{name} {loss:.3f}" for name, loss in each.items()))

        yield show
