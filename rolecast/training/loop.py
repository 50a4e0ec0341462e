"""The training loop, with checkpoints that it resumes from."""

import random
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from operator import itemgetter
from pathlib import Path
from typing import Any, TypeVar

import torch
from safetensors import safe_open
from safetensors.torch import load_file, save
from torch import Tensor, nn
from torch.utils.data import DataLoader

from rolecast.training.batches import Batch
from rolecast.training.export import write_whole
from rolecast.training.recipe import Recipe
from rolecast_core.errors import BadInput
from rolecast_core.settings import Settings
from rolecast_models.hardware import choose_device, thread_count

CHECKPOINT = "checkpoint.safetensors"
_WARM_UP_STEPS = 100
_BATCHES_A_POOL = 24

Item = TypeVar("Item")
_Timed = tuple[float, tuple[int, int], Item]
"""When in the run it comes, its size, and the item."""
OnStep = Callable[[int, int, dict[str, Tensor]], None]
"""Takes the steps done, the steps in all and each task's loss."""


@dataclass(frozen=True)
class Run:
    recipe: Recipe
    output: Path
    on_step: OnStep = lambda done, total, losses: None
    checkpoint_seconds: float = 180


def begin(recipe: Recipe) -> str:
    """Seeds the new weights, and returns the device to train on."""
    settings = Settings()
    torch.manual_seed(recipe.seed)
    torch.set_num_threads(thread_count(settings))
    device = choose_device(settings)
    torch.set_float32_matmul_precision("high" if device == "cuda" else "highest")
    return device


def schedule(
    corpora: Sequence[tuple[Sequence[Item], float]],
    size: Callable[[Item], tuple[int, int]],
    budget: int,
    seed: int,
) -> list[list[Item]]:
    """Every batch of a run, given each corpus with how many times to read it.

    A corpus is spread evenly over the run. `size` gives an item's longest sentence, by which like ones are
    batched, and what it takes of the budget.
    """
    chance = random.Random(seed)
    timed: list[_Timed[Item]] = []
    for items, times in corpora:
        wanted, sized = round(len(items) * times), [(size(item), item) for item in items]
        drawn = [each for _ in range(int(times) + 1) for each in chance.sample(sized, len(sized))]
        timed += [(at / wanted, *each) for at, each in enumerate(drawn[:wanted])]
    timed.sort(key=itemgetter(0))
    pools = (
        _filled(sorted(pool, key=itemgetter(1)), budget) for pool in _filled(timed, budget * _BATCHES_A_POOL)
    )
    return [[item for _, _, item in batch] for pool in pools for batch in chance.sample(pool, len(pool))]


def _filled(entries: list[_Timed[Item]], room: int) -> list[list[_Timed[Item]]]:
    groups: list[list[_Timed[Item]]] = []
    used = room
    for entry in entries:
        if used >= room:
            groups.append([])
            used = 0
        groups[-1].append(entry)
        used += entry[1][1]
    return groups


@contextmanager
def _without_denormals() -> Iterator[None]:
    """They slow a CPU's steps by half as training goes on."""
    torch.set_flush_denormal(True)
    try:
        yield
    finally:
        torch.set_flush_denormal(False)


@_without_denormals()
def optimise(
    run: Run,
    weights: dict[str, nn.Parameter],
    rate: Callable[[str], float],
    batches: Sequence[list[Item]],
    arrays_of: Callable[[list[Item], random.Random], Batch],
    losses_of: Callable[[dict[str, dict[str, Tensor]]], dict[str, Tensor]],
    export: Callable[[], None],
) -> None:
    """The rate rises, then falls to nothing by the last step or the last of the recipe's minutes."""
    if not batches:
        raise BadInput("There is nothing to train on: the data holds no sentence, or --epochs is too small.")
    recipe, path, device = run.recipe, run.output / CHECKPOINT, next(iter(weights.values())).device
    steps, rates = len(batches), sorted(set(map(rate, weights)))
    groups = [{"params": [weights[name] for name in weights if rate(name) == each]} for each in rates]
    optimiser = torch.optim.AdamW(groups, betas=(0.9, 0.98), fused=True)
    first, spent = _resume(path, recipe, weights, optimiser)
    # Only a GPU outruns the making of batches.
    workers = thread_count(Settings()) - 2 if device.type == "cuda" else 0

    def batch_at(step: int) -> Batch:
        return arrays_of(batches[step], random.Random(f"{recipe.seed} {step}"))

    loader: Any = DataLoader(
        range(first, steps),  # type: ignore[arg-type]
        batch_size=None,
        collate_fn=batch_at,  # type: ignore[arg-type]
        num_workers=max(workers, 0),
        multiprocessing_context="fork" if workers > 0 else None,
    )
    began, saved = time.monotonic() - spent, time.monotonic()
    for step, batch in enumerate(loader, first):
        done = max(step / steps, (time.monotonic() - began) / 60 / recipe.minutes if recipe.minutes else 0)
        if done >= 1:
            break
        # Seeding each step makes a resumed run equal to an unbroken one.
        torch.manual_seed(recipe.seed * 1_000_003 + step)
        for group, peak in zip(optimiser.param_groups, rates, strict=True):
            group["lr"] = peak * min((step + 1) / _WARM_UP_STEPS, 1.0, (1 - done) / 0.8)
        moved = {
            head: {name: torch.from_numpy(each).to(device) for name, each in own.items()}
            for head, own in batch.items()
        }
        losses = losses_of(moved) if batch["encoder"] else {}
        if losses and (loss := torch.stack(list(losses.values())).sum()).requires_grad:
            loss.backward()  # type: ignore[no-untyped-call]
            nn.utils.clip_grad_norm_(weights.values(), 2.0)
            optimiser.step()
            optimiser.zero_grad()
        if time.monotonic() - saved >= run.checkpoint_seconds:
            notes = {"step": str(step + 1), "seconds": str(time.monotonic() - began)}
            write_whole(path, save(_state(weights, optimiser), notes | {"recipe": recipe.model_dump_json()}))
            export()
            saved = time.monotonic()
        run.on_step(step + 1, steps, losses)
    export()
    path.unlink(missing_ok=True)


def _state(weights: dict[str, nn.Parameter], optimiser: torch.optim.Optimizer) -> dict[str, Tensor]:
    tensors = {}
    for name, weight in weights.items():
        tensors[name] = weight.detach().cpu()
        tensors |= {f"{name}/{key}": value.cpu() for key, value in optimiser.state[weight].items()}
    return tensors


def _resume(
    path: Path, recipe: Recipe, weights: dict[str, nn.Parameter], optimiser: torch.optim.Optimizer
) -> tuple[int, float]:
    """The steps done and the seconds spent."""
    if not path.exists():
        return 0, 0.0
    with safe_open(path, "pt") as file:
        notes = file.metadata()
    if "seconds" not in notes or Recipe.model_validate_json(notes["recipe"]) != recipe:
        raise BadInput(
            f"{path} comes from a run with other options or of an older release. Repeat the options, or "
            f"choose another --output, with --start-from {path.parent} to keep what was learnt."
        )
    for key, value in load_file(path).items():
        name, _, moment = key.partition("/")
        if moment:
            optimiser.state[weights[name]][moment] = value.to(weights[name].device)
        else:
            weights[name].data.copy_(value)
    return int(notes["step"]), float(notes["seconds"])
