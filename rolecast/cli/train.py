"""`rolecast train`: trains a model folder from data paths."""

from pathlib import Path
from typing import Annotated, Any

import typer
from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress

from rolecast_core.errors import BadInput
from rolecast_core.settings import Settings


def _files(help: str) -> Any:
    return typer.Option(exists=True, dir_okay=False, help=f"{help} Repeatable.")


def train(
    output: Annotated[Path, typer.Option(file_okay=False, help="The model folder to write.")],
    english: Annotated[list[Path], _files("English PropBank with trees, as CoNLL-U Plus.")],
    treebank: Annotated[list[Path], _files("A French treebank. An earlier one counts for more.")],
    french: Annotated[
        list[Path] | None, _files("French frames: JSON Lines, or typed in a .txt file.")
    ] = None,
    parallel: Annotated[list[Path] | None, _files("French, a tab, English: for the roleset lexicon.")] = None,
    start_from: Annotated[
        Path | None,
        typer.Option(exists=True, file_okay=False, help="Go on from this model folder, more slowly."),
    ] = None,
    epochs: Annotated[float, typer.Option(min=0.001)] = 4.0,
    seed: int = 1,
    checkpoint_seconds: Annotated[float, typer.Option(min=0)] = 180,
) -> None:
    """Train the adapters and every head. Run the same command again to resume."""
    from rolecast.training.recipe import Recipe, read_corpora
    from rolecast.training.trainer import CHECKPOINT, fit
    from rolecast_encoder.folder import WEIGHTS

    if (output / WEIGHTS).exists() and not (output / CHECKPOINT).exists():
        raise BadInput(f"{output} already holds a finished model. Choose another --output.")
    settings = Settings()
    recipe = Recipe(
        english=tuple(english),
        treebanks=tuple(treebank),
        french=tuple(french or ()),
        parallel=tuple(parallel or ()),
        start_from=start_from,
        epochs=epochs,
        seed=seed,
    )
    if settings.encoder:
        recipe = recipe.model_copy(update={"encoder": settings.encoder, "revision": None})
    console = Console(stderr=True)
    with Progress(*Progress.get_default_columns(), MofNCompleteColumn(), console=console) as progress:
        task = progress.add_task("Reading the data", total=None)
        corpora = read_corpora(recipe)

        def show(done: int, total: int, losses: dict[str, float]) -> None:
            progress.update(
                task, description=f"Training, loss {sum(losses.values()):5.2f}", completed=done, total=total
            )

        fit(recipe, corpora, output, show, checkpoint_seconds)
    console.print(f"Done. Use it with ROLECAST_MODEL_DIR={output}", markup=False, highlight=False)
