"""From a file or a stream, gzipped or not, to numbered lines, within the limits on size."""

import gzip
import io
import os
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from itertools import chain
from pathlib import Path
from typing import Any, BinaryIO, NamedTuple, TypeVar

from rolecast_core.errors import TooLarge
from rolecast_formats.errors import CutShort, UnreadableFile, WrongEncoding

Source = Path | BinaryIO
Item = TypeVar("Item")

LONGEST_ROW = 4_000_000
"""Characters in one line, row or JSON value, with all its fields. It is what bounds a reader's memory."""
ROW_TOO_LONG = f"the row is longer than the limit of {LONGEST_ROW:,} characters"

_GZIP = b"\x1f\x8b"
_CHUNK = 1 << 16
_HEAD_ITEMS = 200
HEAD_CHARACTERS = 200_000


class Line(NamedTuple):
    number: int
    text: str
    """With its line break. A line past LONGEST_ROW comes in pieces that share a number."""

    @property
    def too_long(self) -> bool:
        return len(self.text) >= LONGEST_ROW


@contextmanager
def open_bytes(
    source: Source, max_bytes: int | None, measure_first: bool = True
) -> Iterator[io.BufferedReader]:
    """The content, decompressed. A stream that the caller opened stays open."""
    with ExitStack() as stack:
        try:
            stream = stack.enter_context(source.open("rb")) if isinstance(source, Path) else source
        except OSError as error:
            raise UnreadableFile(f"Cannot read {source}: {error.strerror}.") from error
        if measure_first and max_bytes is not None and stream.seekable():
            _refuse_early(stream, max_bytes)
        yield _decompressed(stream, max_bytes)


def check_size(size: int, max_bytes: int | None) -> None:
    if max_bytes is not None and size > max_bytes:
        raise TooLarge(
            f"The file holds more than the limit of {max_bytes:,} bytes, counted after decompression "
            "(ROLECAST_MAX_UPLOAD_BYTES)."
        )


def decode(content: io.BufferedReader, encoding: str | None) -> Iterator[Line]:
    """Every kind of line break becomes "\\n", inside a cell too."""
    try:
        stream = io.TextIOWrapper(content, encoding=encoding or "utf-8")
    except (LookupError, ValueError) as error:
        raise WrongEncoding(f"{encoding!r} is not an encoding. Try --encoding cp1252 or utf-16.") from error
    number = 1
    try:
        while text := stream.readline(LONGEST_ROW):
            yield Line(number, text.removeprefix("\ufeff") if number == 1 else text)
            number += text.endswith("\n")
    except UnicodeError as error:
        if isinstance(error, UnicodeDecodeError):
            if error.reason == "unexpected end of data":
                raise CutShort("The file is cut inside a character, or needs another --encoding.") from error
            number += error.object.count(b"\n", 0, error.start)
        raise WrongEncoding(
            f"Line {number} is not {encoding or 'UTF-8'} text. Name the file's encoding with --encoding "
            "(the field `encoding` of an upload), such as cp1252 for a CSV from Excel, or utf-16."
        ) from error


def utf8_lines(source: Source) -> Iterator[Line]:
    """For the commands that have no --encoding."""
    try:
        with open_bytes(source, None) as content:
            yield from decode(content, None)
    except WrongEncoding as error:
        raise WrongEncoding(f"{name_of(source)} is not UTF-8 text. Save it as UTF-8.") from error


def name_of(source: Source) -> str:
    return source.name if isinstance(source, Path) else "The input"


def first_pieces(lines: Iterable[Line]) -> Iterator[Line]:
    """One piece for each line: the rest of a line that is too long is passed over."""
    number = 0
    for line in lines:
        if line.number != number:
            number = line.number
            yield line


def look_ahead(items: Iterable[Item], size: Callable[[Item], int]) -> tuple[list[Item], Iterator[Item]]:
    """The first items, and then all of them again."""
    rest, head, characters = iter(items), [], 0
    for item in rest:
        head.append(item)
        characters += size(item)
        if len(head) >= _HEAD_ITEMS or characters >= HEAD_CHARACTERS:
            break
    return head, chain(head, rest)


def _refuse_early(stream: BinaryIO, max_bytes: int) -> None:
    """Measuring a file is far quicker than parsing it up to the limit."""
    start = stream.tell()
    is_gzipped = stream.read(len(_GZIP)) == _GZIP
    check_size(stream.seek(0, os.SEEK_END) - start, max_bytes)
    stream.seek(start)
    if is_gzipped:
        content = _decompressed(stream, max_bytes)
        while content.read(_CHUNK):
            pass
        stream.seek(start)


def _decompressed(stream: BinaryIO, max_bytes: int | None) -> io.BufferedReader:
    content: io.BufferedReader = io.BufferedReader(_Metered(stream, max_bytes), _CHUNK)
    if content.peek().startswith(_GZIP):
        return io.BufferedReader(_Metered(gzip.GzipFile(fileobj=content), max_bytes), _CHUNK)
    return content


class _Metered(io.RawIOBase):
    def __init__(self, stream: BinaryIO | gzip.GzipFile, max_bytes: int | None) -> None:
        # read1 gives what a pipe has so far, where read would wait for a full buffer.
        self._read: Callable[[int], bytes] = getattr(stream, "read1", stream.read)
        self._max_bytes = max_bytes
        self._size = 0

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        try:
            chunk = self._read(len(buffer))
        except EOFError as error:
            raise CutShort("The gzip file ends too early: it was not copied whole.") from error
        except (gzip.BadGzipFile, zlib.error) as error:
            raise UnreadableFile(f"The gzip file is damaged: {error}.") from error
        self._size += len(chunk)
        check_size(self._size, self._max_bytes)
        buffer[: len(chunk)] = chunk
        return len(chunk)
