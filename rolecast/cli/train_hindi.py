"""`rolecast train --lang hi-en`: trains a Hindi-English model folder."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

import typer

from rolecast.cli.train_progress import shown_steps
from rolecast.training.recipe import Recipe
from rolecast_core.errors import BadInput
from rolecast_core.settings import Settings


def train_hindi_english(output: Path, data: Sequence[Path], recipe: Recipe) -> None:
    if not data:
        raise BadInput(
            "--lang hi-en needs --data, with a folder that holds dataset.conll and train-annot.json."
        )
    from rolecast.corpora.hindi_english.data_files import DataFiles
    from rolecast.training.hindi_english.recipe import train_folder
    from rolecast.training.loop import Run
    from rolecast_hindi.folder import MANIFEST

    if (output / MANIFEST).exists():
        raise BadInput(f"{output} already holds a finished model. Choose another --output.")
    if encoder := Settings().encoder:
        recipe = recipe.model_copy(update={"encoder": encoder, "revision": None})
    say = partial(typer.echo, err=True)
    with shown_steps() as on_step:
        train_folder(DataFiles(data), Run(recipe, output, on_step), say)
    say(f"Done. Use it with ROLECAST_HINDI_MODEL_DIR={output}")
