"""What the settings mean on this machine."""

import gc
import logging
import math
import os
import shutil
import warnings
from contextlib import suppress
from functools import cache
from importlib.metadata import distributions
from pathlib import Path

from rolecast_core.errors import ModelError
from rolecast_core.settings import Settings

logger = logging.getLogger(__name__)

_CONTAINER_QUOTA = Path("/sys/fs/cgroup/cpu.max")


def choose_device(settings: Settings) -> str:
    """ "cuda" or "cpu". Importing torch takes seconds, so it is asked only where there is a driver."""
    has_cuda_build = any("+cpu" not in each.version for each in distributions(name="torch"))
    if settings.device == "cpu" or (settings.device == "auto" and not has_cuda_build):
        return "cpu"
    if (fault := _gpu_fault()) and settings.device == "cuda":
        raise ModelError(f"ROLECAST_DEVICE is cuda, but {fault}.")
    return "cpu" if fault else "cuda"


@cache
def _gpu_fault() -> str | None:
    if not (shutil.which("nvidia-smi") or Path("/dev/nvidiactl").exists()):
        logger.info("Running on the CPU: there is no NVIDIA driver.")
        return "there is no NVIDIA driver"
    import torch

    try:
        # `is_available` is also true of a card that this build has no kernels for, and torch warns at length.
        with warnings.catch_warnings(action="ignore"):
            torch.ones(1, device="cuda").add(1).item()
    except (RuntimeError, AssertionError) as error:
        fault = f"torch cannot use a GPU ({str(error).splitlines()[0]})"
        logger.warning("Running on the CPU: %s.", fault)
        return fault
    return None


def thread_count(settings: Settings) -> int:
    """By default, as many as this process may use: threads beyond that only wait for one another."""
    if settings.threads:
        return settings.threads
    count = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    with suppress(OSError, ValueError):
        quota, period = map(int, _CONTAINER_QUOTA.read_text().split())
        return min(count, math.ceil(quota / period))
    return count


def lane_count(settings: Settings) -> int:
    """How many batches run side by side. Two cores do a third more on a batch each than on one together."""
    return min(thread_count(settings), 2)


def model_threads(settings: Settings) -> int:
    """For one int8 model. Each lane's own thread works too, and the lanes share the others."""
    return thread_count(settings) - lane_count(settings) + 1


def collect_garbage_rarely() -> None:
    """Libraries and word lists are a million lasting objects, which the usual threshold keeps scanning."""
    gc.set_threshold(100_000)
