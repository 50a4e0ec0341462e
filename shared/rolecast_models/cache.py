"""Keeps what is slow to convert. The cache only ever saves time: any entry can be made again."""

import hashlib
import logging
import zlib
from collections.abc import Callable
from contextlib import ExitStack, suppress
from pathlib import Path

from filelock import FileLock

logger = logging.getLogger(__name__)

_CHECKSUM_BYTES = 4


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
