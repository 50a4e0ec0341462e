"""Writes a file so that it is either whole or absent."""

import gzip
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import BinaryIO

from rolecast_core.errors import BadInput


def beside(path: Path, suffix: str) -> Path:
    """A working file for this output, next to the file that a link points to."""
    target = path.resolve()
    return target.with_name(target.name + suffix)


def is_device(path: Path) -> bool:
    """Such as /dev/null or a pipe, which is written to and never replaced."""
    return path.exists() and not path.is_file() and not path.is_dir()


def check_writable(path: Path) -> None:
    if path.is_dir():
        raise BadInput(f"Cannot write {path}: it is a folder.")
    if not path.resolve().parent.is_dir():
        raise BadInput(f"Cannot write {path}: its folder does not exist.")


@contextmanager
def finished_file(path: Path) -> Iterator[BinaryIO | gzip.GzipFile]:
    """It grows as NAME.partial, and takes its name when the block ends well. NAME.gz is compressed."""
    if is_device(path):
        with path.open("wb") as device:
            yield device
        return
    check_writable(path)
    partial = beside(path, ".partial")
    try:
        with partial.open("wb") as file:
            if path.exists():
                shutil.copymode(path, partial)
            is_gzipped = path.suffix.lower() == ".gz"
            with gzip.GzipFile(path.name, "wb", 6, file) if is_gzipped else nullcontext(file) as content:
                yield content
            file.flush()
            os.fsync(file.fileno())
        partial.replace(path.resolve())
    finally:
        partial.unlink(missing_ok=True)
