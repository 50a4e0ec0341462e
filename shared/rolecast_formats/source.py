"""From a file or a stream, compressed or not, to numbered lines, within the limits on size."""

import io
import os
import re
import shutil
import sys
import tempfile
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, replace
from importlib import import_module
from itertools import chain
from pathlib import Path
from typing import IO, Any, NamedTuple, TypeVar

from rolecast_core.errors import RolecastError, TooLarge
from rolecast_formats.errors import CutShort, UnreadableFile, WrongEncoding

Source = Path | IO[bytes]
Item = TypeVar("Item")

LONGEST_ROW = 4_000_000
"""Characters in one line, row or JSON value, with all its fields. It is what bounds a reader's memory."""
ROW_TOO_LONG = f"the row is longer than the limit of {LONGEST_ROW:,} characters"

LARGEST_WHOLE_FILE = 200_000_000
"""Bytes, unpacked, of a file that has to be held in memory."""

_COMPRESSED = re.compile(
    rb"(?P<gzip>\x1f\x8b)|(?P<zstd>\x28\xb5\x2f\xfd|[\x50-\x5f]\x2a\x4d\x18)|(?P<bz2>BZh\d1AY)|(?P<lzma>\xfd7zXZ)"
)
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


@dataclass
class Allowance:
    """The bytes that a corpus may unpack to, over all its files."""

    limit: int | None = None
    spent: int = 0

    def check(self, size: int) -> None:
        if self.limit is not None and self.spent + size > self.limit:
            raise TooLarge(
                f"The file holds more than the limit of {self.limit:,} bytes, counted after decompression "
                "(ROLECAST_MAX_UPLOAD_BYTES)."
            )

    def spend(self, size: int) -> None:
        self.check(size)
        self.spent += size


@contextmanager
def open_bytes(
    source: Source, allowance: Allowance | None = None, measure_first: bool = True
) -> Iterator[io.BufferedReader]:
    """The content, decompressed. A stream that the caller opened stays open."""
    allowance = allowance or Allowance()
    with ExitStack() as stack:
        try:
            stream = stack.enter_context(source.open("rb")) if isinstance(source, Path) else source
        except OSError as error:
            raise UnreadableFile(f"Cannot read {source}: {error.strerror}.") from error
        if measure_first and allowance.limit is not None and stream.seekable():
            _refuse_early(stream, replace(allowance))
        yield _decompressed(stream, allowance)


@contextmanager
def seekable(source: Source, content: io.BufferedReader, allowance: Allowance) -> Iterator[IO[bytes]]:
    """For the formats that are read from their end, which a pipe or a compressed file does not allow."""
    is_plain = isinstance(source, Path) and source.is_file() and getattr(content.raw, "codec", "") is None
    with source.open("rb") if isinstance(source, Path) and is_plain else tempfile.TemporaryFile() as file:
        if not is_plain:
            shutil.copyfileobj(content, file)
            file.seek(0)
        # What counts is what it unpacks to.
        allowance.spent -= getattr(content.raw, "size", 0)
        yield file


def check_whole(size: int) -> None:
    if size > LARGEST_WHOLE_FILE:
        raise TooLarge(f"A file of this kind may hold at most {LARGEST_WHOLE_FILE:,} bytes. Split it.")


@contextmanager
def unless_damaged(kind: str) -> Iterator[None]:
    """A library raises whatever a damaged part happens to cause."""
    try:
        yield
    except (RolecastError, ImportError, MemoryError):
        raise
    except Exception as error:
        raise UnreadableFile(
            f"The file is not {kind}, or it is damaged or locked by a password ({type(error).__name__})."
        ) from error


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
        with open_bytes(source) as content:
            yield from decode(content, None)
    except WrongEncoding as error:
        raise WrongEncoding(f"{name_of(source)} is not UTF-8 text. Save it as UTF-8.") from error


def suffix_of(name: str) -> str:
    return Path(re.sub(r"\.(?:gz|zst|bz2|xz)$", "", name.lower())).suffix


def name_of(source: Source, default: str = "The input") -> str:
    return source.name if isinstance(source, Path) else default


def first_pieces(lines: Iterable[Line]) -> Iterator[Line]:
    """One piece for each line: the rest of a line that is too long is passed over."""
    number = 0
    for line in lines:
        if line.number != number:
            number = line.number
            yield line


def look_ahead(items: Iterable[Item], text: Callable[[Item], str]) -> tuple[list[Item], Iterator[Item]]:
    """The first items, fewer if their texts are long, and then all of them again."""
    rest, head, characters = iter(items), [], 0
    for item in rest:
        head.append(item)
        characters += len(text(item))
        if len(head) >= _HEAD_ITEMS or characters >= HEAD_CHARACTERS:
            break
    return head, chain(head, rest)


def _refuse_early(stream: IO[bytes], allowance: Allowance) -> None:
    """Measuring a file is far quicker than parsing it up to the limit."""
    start = stream.tell()
    is_compressed = _COMPRESSED.match(stream.read(8))
    allowance.check(stream.seek(0, os.SEEK_END) - start)
    stream.seek(start)
    if is_compressed:
        content = _decompressed(stream, allowance)
        while content.read(_CHUNK):
            pass
        stream.seek(start)


def _decompressed(stream: IO[bytes], allowance: Allowance) -> io.BufferedReader:
    content: io.BufferedReader = io.BufferedReader(plain := _Metered(stream, allowance), _CHUNK)
    found = _COMPRESSED.match(content.peek())
    if not (codec := found and found.lastgroup):
        return content
    allowance.spent -= plain.size
    plain.allowance = Allowance(allowance.limit)
    if codec == "zstd":
        zstd = import_module("compression.zstd" if sys.version_info >= (3, 14) else "backports.zstd")
        # Reddit's dumps need a window of 2 GB.
        unpacked = zstd.open(content, options={zstd.DecompressionParameter.window_log_max: 31})
    else:
        unpacked = import_module(codec).open(content)
    return io.BufferedReader(_Metered(unpacked, allowance, codec), _CHUNK)


class _Metered(io.RawIOBase):
    def __init__(self, stream: IO[bytes], allowance: Allowance, codec: str | None = None) -> None:
        # read1 gives what a pipe has so far, where read would wait for a full buffer.
        self._read: Callable[[int], bytes] = getattr(stream, "read1", stream.read)
        self.allowance, self.codec, self.size = allowance, codec, 0

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        with unless_damaged(f"a sound {self.codec or 'readable'} file"):
            try:
                chunk = self._read(len(buffer))
            except EOFError as error:
                raise CutShort("The compressed file ends too early: it was not copied whole.") from error
        self.size += len(chunk)
        self.allowance.spend(len(chunk))
        buffer[: len(chunk)] = chunk
        return len(chunk)
