"""`rolecast train --lang hi-en`: trains a Hindi-English model folder."""

from collections.abc import Sequence
from pathlib import Path

from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress

from rolecast_core.errors import BadInput
from rolecast_core.settings import Settings

_EPOCHS = 9.0


def train_hindi_english(output: Path, data: Sequence[Path], epochs: float | None, seed: int) -> None:
    if not data:
        raise BadInput(
            "--lang hi-en needs --data, with a folder that holds dataset.conll and train-annot.json."
        )
    import torch

    from rolecast.hindi_english.data_files import DataFiles
    from rolecast.hindi_english.recipe import STEPS_PER_EPOCH, train_folder
    from rolecast_hindi.folder import MANIFEST

    if (output / MANIFEST).exists():
        raise BadInput(f"{output} already holds a finished model. Choose another --output.")
    if threads := Settings().threads:
        torch.set_num_threads(threads)
    steps = max(1, round((epochs or _EPOCHS) * STEPS_PER_EPOCH))
    console = Console(stderr=True, markup=False, highlight=False, soft_wrap=True)
    with Progress(*Progress.get_default_columns(), MofNCompleteColumn(), console=console) as progress:
        task = progress.add_task("Training", total=steps, visible=False)

        def show(done: int, loss: float) -> None:
            progress.update(task, description=f"Training, loss {loss:5.2f}", completed=done, visible=True)

        train_folder(DataFiles.among(data), output, steps, seed, console.print, show)
    console.print(f"Done. Use it with ROLECAST_HINDI_MODEL_DIR={output}")
