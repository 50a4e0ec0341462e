"""Where a command's results go: standard output, or a file that is never one of its inputs."""

import os
import sys
from collections.abc import Iterable
from contextlib import nullcontext, suppress
from pathlib import Path
from stat import S_ISREG

from rolecast.files import beside, check_writable, finished_file, is_device
from rolecast_core.errors import BadInput

STANDARD_STREAM = Path("-")


def output_path(output: Path | None, *inputs: Path | None) -> Path | None:
    """None stands for standard output. Refuses to write over an input, under any of its names."""
    path = None if output == STANDARD_STREAM else output
    read = [each for each in inputs if each]
    if path:
        check_writable(path)
        if any(each.is_dir() and path.resolve().is_relative_to(each.resolve()) for each in read):
            raise BadInput(
                f"{path} is inside the folder that is read, so it would be read too. Choose another place."
            )
    written = [path, beside(path, ".partial"), beside(path, ".progress")] if path else [1]
    if _identities(written) & _identities([0, *read]):
        raise BadInput(
            f"Writing to {path or 'standard output'} would overwrite the input. Choose another file."
        )
    return path


def progress_file(output: Path | None) -> Path | None:
    """Where a run keeps its labels, to go on from if it is stopped."""
    return beside(output, ".progress") if output and not is_device(output) else None


def write_pieces(pieces: Iterable[str | bytes], path: Path | None) -> None:
    with finished_file(path) if path else nullcontext(sys.stdout.buffer) as file:
        for piece in pieces:
            file.write(piece.encode() if isinstance(piece, str) else piece)
            if not path:
                file.flush()


def _identities(files: Iterable[Path | int]) -> set[tuple[int, int]]:
    """Of those paths and descriptors that are ordinary files."""
    found = set()
    for file in files:
        with suppress(OSError):
            status = os.stat(file)  # noqa: PTH116 (it may be a descriptor)
            if S_ISREG(status.st_mode):
                found.add((status.st_dev, status.st_ino))
    return found
