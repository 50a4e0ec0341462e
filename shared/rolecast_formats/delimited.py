"""CSV and TSV, with any usual separator. A quote that never closes fails its own line and no other."""

import csv
import re
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from rolecast_formats.columns import names_text
from rolecast_formats.errors import UnreadableFile
from rolecast_formats.header import Cells, find_header, headerless, table_under, width_fault
from rolecast_formats.read_options import ReadOptions
from rolecast_formats.rows import Table
from rolecast_formats.source import LONGEST_ROW, ROW_TOO_LONG, Line, first_pieces, look_ahead

_NO_SEPARATOR = "\x1f"
"""For a file of one column, whose commas nobody quoted."""


class Dialect(NamedTuple):
    separator: str
    padded: bool = False
    """A space follows each separator."""


_DIALECTS = (
    *(Dialect(separator) for separator in (",", ";", "\t", "|", _NO_SEPARATOR)),
    *(Dialect(separator, padded=True) for separator in ",;"),
)


class Layout(NamedTuple):
    dialect: Dialect
    position: int
    """Of the header, among the rows that are not empty."""
    header: Cells
    names_text: bool
    regularity: float
    """The share of the first rows that are as wide as the header. 0 if there are none."""


def delimited_table(head: Sequence[Line], lines: Iterable[Line], options: ReadOptions) -> Table | None:
    if not (layout := find_layout(head, options)):
        return None
    first, rows = look_ahead(split_rows(lines, layout.dialect, layout.header), lambda row: "")
    return table_under(min(layout.position, len(first) - 1), first, rows, options)


def find_layout(head: Sequence[Line], options: ReadOptions) -> Layout | None:
    """The dialect under which the first lines make the best table. None if they are all empty."""
    layouts = []
    for dialect in _DIALECTS:
        if rows := list(split_rows(head, dialect)):
            position = find_header(rows, options)
            header, below = rows[position], rows[position + 1 :]
            regular = sum(not row.fault and len(row.values) == len(header.values) for row in below)
            named = names_text(header.values, options)
            layouts.append(Layout(dialect, position, header, named, regular / max(len(below), 1)))

    def merit(layout: Layout) -> tuple[bool, bool, int, int, float]:
        values = layout.header.values
        padding = sum(value.startswith(" ") for value in values)
        is_table = layout.regularity > 0.5 and len(values) > 1
        return layout.names_text, is_table, len(values), -padding, layout.regularity

    best = max(layouts, key=merit, default=None)
    if best and not best.names_text and (best.dialect.padded or best.regularity <= 0.5):
        # The commas of bare sentences part no columns.
        rows = list(split_rows(head, one_column := Dialect(_NO_SEPARATOR)))
        if not re.search(r"[,;|](?! )|\t|^\d+,", rows[0].raw) and headerless(rows, options):
            return Layout(one_column, 0, rows[0], False, 1)
    return best


def split_rows(lines: Iterable[Line], dialect: Dialect, header: Cells | None = None) -> Iterator[Cells]:
    """With the header, a row of several lines must be as wide as it, or its quote was left open."""
    csv.field_size_limit(max(csv.field_size_limit(), LONGEST_ROW))
    feed = _Feed(lines)
    reader = csv.reader(feed, delimiter=dialect.separator, skipinitialspace=dialect.padded, strict=True)
    while True:
        try:
            values = next(reader)
        except StopIteration:
            return
        except csv.Error:
            values = None
        first = feed.taken[0]
        width = header.values if header and first.number > header.line else None
        if values is None or first.too_long or (width and _swallows_rows(values, feed.taken, width, dialect)):
            feed.give_back_all_but_first()
            row = _single_line(first, dialect)
        else:
            row = Cells(first.number, values, "".join([line.text for line in feed.taken]))
        feed.end_row()
        if row.fault or any(map(str.strip, row.values)):
            yield row


def _swallows_rows(values: list[str], lines: list[Line], header: list[str], dialect: Dialect) -> bool:
    if len(lines) == 1:
        return False
    are_rows = all(line.text.count("\t") == len(header) - 1 > 0 for line in lines)
    return (are_rows and dialect.separator == "\t") or width_fault(values, header) is not None


def _single_line(line: Line, dialect: Dialect) -> Cells:
    text = line.text.rstrip("\n")
    if line.too_long:
        return Cells(line.number, text[:1000].split(dialect.separator)[:-1], text, ROW_TOO_LONG)
    if dialect.separator in ("\t", _NO_SEPARATOR):
        # Many programs write TSV with no quoting at all: a quote is then a character like any other.
        return Cells(line.number, text.split(dialect.separator), text)
    [values] = csv.reader([text], delimiter=dialect.separator, skipinitialspace=dialect.padded)
    return Cells(line.number, values[:-1], text, "a quote is left open, or one inside a cell is not doubled")


class _Feed(Iterator[str]):
    """Lines for the csv module, which can be given back to be read again."""

    def __init__(self, lines: Iterable[Line]) -> None:
        self.taken: list[Line] = []
        self._lines = first_pieces(lines)
        self._returned: deque[Line] = deque()
        self._row_size = 0
        # Reading again is paid for by reading on, which keeps the whole in linear time.
        self._allowance = 2 * LONGEST_ROW

    def __next__(self) -> str:
        if self._row_size >= LONGEST_ROW:
            raise csv.Error
        line = self._returned.popleft() if self._returned else next(self._lines)
        self.taken.append(line)
        self._row_size += len(line.text)
        return line.text

    def give_back_all_but_first(self) -> None:
        first, *others = self.taken
        self._returned.extendleft(reversed(others))
        self._allowance -= self._row_size - len(first.text)
        self._row_size = len(first.text)
        if self._allowance < 0:
            raise UnreadableFile(
                f"Too many quotes are left open, up to line {first.number}, to tell the rows apart."
            )

    def end_row(self) -> None:
        self._allowance += 2 * self._row_size
        self.taken, self._row_size = [], 0
