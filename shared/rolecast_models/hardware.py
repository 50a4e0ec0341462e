"""What the settings mean on this machine."""

import gc
import math
import os
from contextlib import suppress
from pathlib import Path

from rolecast_core.settings import Settings

_CONTAINER_QUOTA = Path("/sys/fs/cgroup/cpu.max")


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
