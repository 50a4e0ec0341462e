"""Keeps what is slow to convert. The cache only ever saves time: any entry can be made again."""

import atexit
import hashlib
import logging
import os
import shutil
import sys
import tempfile
import time
import zlib
from collections.abc import Callable
from contextlib import suppress
from functools import partial, reduce
from pathlib import Path

from filelock import FileLock

if sys.platform != "win32":
    import fcntl

logger = logging.getLogger(__name__)

_SEAL = "checksums"
_KEPT = 4
_UNUSED_SECONDS = 90 * 24 * 3600


def stamp(path: Path) -> tuple[str, int, int]:
    """Tells apart the versions of a file that is too large to hash at every start."""
    status = path.stat()
    return path.resolve().name, status.st_size, status.st_mtime_ns


def cached_folder(home: Path, name: str, key: object, fill: Callable[[Path], object]) -> Path:
    """A folder that `fill` has written. `key`, by its repr, must change whenever that would."""
    folder = home / "converted" / f"{name}-{hashlib.sha256(repr(key).encode()).hexdigest()[:16]}"
    if not _is_whole(folder):
        try:
            folder.parent.mkdir(parents=True, exist_ok=True)
            with FileLock(folder.parent / f"{name}.lock"):
                if not _is_whole(folder):
                    _prune(folder.parent, name)
                    shutil.rmtree(folder, ignore_errors=True)
                    folder.mkdir()
                    fill(folder)
                    (folder / _SEAL).write_text(_checksums(folder))
        except OSError as error:
            logger.warning("Cannot keep %s (%s), so every start converts it again.", folder, error.strerror)
            shutil.rmtree(folder, ignore_errors=True)
            folder = Path(tempfile.mkdtemp(prefix="rolecast-"))
            atexit.register(shutil.rmtree, folder, ignore_errors=True)
            fill(folder)
    with suppress(OSError):
        os.utime(folder)
    return folder


def hold(folder: Path) -> Path:
    """No process prunes it while this one lives, which may open its files at any time."""
    if sys.platform != "win32":
        with suppress(OSError):
            fcntl.flock(os.open(folder, os.O_RDONLY), fcntl.LOCK_SH)
    return folder


def _is_held(entry: Path) -> bool:
    if sys.platform != "win32":
        descriptor = os.open(entry, os.O_RDONLY)
        try:
            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except OSError as error:
            return isinstance(error, BlockingIOError)
        finally:
            os.close(descriptor)
    return False


def _is_whole(folder: Path) -> bool:
    with suppress(OSError, ValueError):
        return (folder / _SEAL).read_text() == _checksums(folder)
    return False


def _checksums(folder: Path) -> str:
    sums = {}
    for path in sorted(set(folder.iterdir()) - {folder / _SEAL}):
        with path.open("rb") as file:
            blocks = iter(partial(file.read, 1 << 20), b"")
            sums[path.name] = reduce(lambda total, block: zlib.crc32(block, total), blocks, 0)
    return repr(sums)


def _prune(converted: Path, name: str) -> None:
    """Makes room for one more of a kind, and drops whatever has long gone unused, unless it is held."""
    entries = sorted(converted.glob("*-*"), key=lambda entry: -entry.stat().st_mtime)
    surplus = [entry for entry in entries if entry.name.startswith(f"{name}-")][_KEPT - 1 :]
    for entry in entries:
        is_stale = entry in surplus or time.time() - entry.stat().st_mtime > _UNUSED_SECONDS
        if is_stale and not _is_held(entry):
            shutil.rmtree(entry) if entry.is_dir() else entry.unlink()
