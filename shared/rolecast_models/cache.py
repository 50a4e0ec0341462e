"""Keeps what is slow to convert. The cache only ever saves time: any entry can be made again."""

import atexit
import hashlib
import logging
import os
import shutil
import tempfile
import time
import zlib
from collections.abc import Callable
from contextlib import ExitStack, suppress
from functools import partial, reduce
from pathlib import Path

from filelock import FileLock

logger = logging.getLogger(__name__)

_CHECKSUM_BYTES = 4
_SEAL = "checksums"
_KEPT = 4
_UNUSED_SECONDS = 90 * 24 * 3600


def cached(home: Path, name: str, key: object, make: Callable[[], bytes]) -> bytes:
    """What `make` gives. `key`, by its repr, must change whenever that would."""
    path = home / "converted" / f"{name}-{hashlib.sha256(repr(key).encode()).hexdigest()[:16]}"
    if (content := _read(path)) is not None:
        return content
    with ExitStack() as stack:
        with suppress(OSError):  # A cache that cannot be written is reported below.
            path.parent.mkdir(parents=True, exist_ok=True)
            stack.enter_context(FileLock(path.with_suffix(".lock")))
        if (content := _read(path)) is None:
            content = make()
            _write(path, content)
        return content


def stamp(path: Path) -> tuple[str, int, int]:
    """Tells apart the versions of a file that is too large to hash at every start."""
    status = path.stat()
    return path.resolve().name, status.st_size, status.st_mtime_ns


def _read(path: Path) -> bytes | None:
    try:
        with path.open("rb", buffering=0) as file:
            checksum, content = file.read(_CHECKSUM_BYTES), file.readall()
    except OSError:
        return None
    return content if checksum == _checksum(content) else None


def _write(path: Path, content: bytes) -> None:
    draft = path.with_suffix(".draft")
    try:
        with draft.open("wb") as file:
            file.writelines([_checksum(content), content])
        draft.replace(path)
    except OSError as error:
        logger.warning("Cannot keep %s (%s), so every start converts it again.", path, error.strerror)
        with suppress(OSError):
            draft.unlink()


def _checksum(content: bytes) -> bytes:
    return zlib.crc32(content).to_bytes(_CHECKSUM_BYTES)


def cached_folder(home: Path, name: str, key: object, fill: Callable[[Path], None]) -> Path:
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
    """Makes room for one more of a kind, and drops whatever has long gone unused."""
    entries = sorted(converted.glob("*-*"), key=lambda entry: -entry.stat().st_mtime)
    surplus = [entry for entry in entries if entry.name.startswith(f"{name}-")][_KEPT - 1 :]
    for entry in entries:
        if entry in surplus or time.time() - entry.stat().st_mtime > _UNUSED_SECONDS:
            shutil.rmtree(entry) if entry.is_dir() else entry.unlink()
