"""Finds a table's header below whatever title stands above it, and names the cells of the other rows."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from statistics import median_high

from rolecast_formats.columns import distinct_names, names_id, names_text
from rolecast_formats.read_options import ReadOptions
from rolecast_formats.rows import Row, Table

_LOWEST_HEADER = 30


@dataclass(frozen=True)
class Cells:
    """A row that is not empty, before its columns have names."""

    line: int
    values: list[str]
    raw: str
    fault: str | None = None

    @property
    def filled(self) -> int:
        return sum(bool(value.strip()) for value in self.values)


def find_header(head: Sequence[Cells], options: ReadOptions) -> int:
    """The header's position among the first rows.

    A title is narrower than the table, and so is never the header, even if it says "Tweet". A row of data
    is no wider than the header above it, and so is never the header either, even if one cell says "tweet".
    """
    usual_width = median_high(row.filled for row in head)
    widest_above = line_above = 0
    for position, row in enumerate(head[:_LOWEST_HEADER]):
        if names_text(row.values, options) and not any(value.isdigit() for value in row.values):
            stands_apart = position > 0 and row.line > line_above + 1 and row.filled >= usual_width
            stands_out = _width(row) > max(widest_above, 1) or names_id(row.values, options)
            if stands_out or stands_apart or row.filled == usual_width == 1:
                return position
        widest_above = max(widest_above, _width(row))
        line_above = row.line + row.raw.rstrip("\n").count("\n")
    return next(
        position for position, row in enumerate(head) if 2 * row.filled > usual_width or row is head[-1]
    )


def _width(row: Cells) -> int:
    """A comma with a space after it is a title's punctuation, and starts no column."""
    return sum(bool(value[:1].strip()) for value in row.values)


def table_under(header: int, rows: Iterable[Cells], options: ReadOptions, sheet: str | None = None) -> Table:
    """A sheet's rows may be of any width, while those of a delimited file must match their header."""
    rest = islice(rows, header, None)
    names = distinct_names(next(rest).values)
    return Table(tuple(filter(None, names)), _named(names, rest, options, sheet))


def width_fault(values: Sequence[str], header: Sequence[str]) -> str | None:
    """Empty cells at the end of the row or of the header are only trailing separators."""
    if any(value.strip() for value in values[len(header) :]) or any(
        name.strip() for name in header[len(values) :]
    ):
        return f"the header has {len(header)} cells and the row has {len(values)}; check the quotes"
    return None


def _named(
    names: tuple[str, ...], rows: Iterable[Cells], options: ReadOptions, sheet: str | None
) -> Iterator[Row]:
    text_column = next((at for at, name in enumerate(names) if names_text([name], options)), 0)
    for row in rows:
        if tuple(map(str.strip, row.values)) == names and len(names) > 1:
            continue  # Exports that were joined end to end repeat their header.
        fault = row.fault or (None if sheet else width_fault(row.values, names))
        # A stray separator or quote is most often in the text, and it shifts every cell after it.
        values = row.values[:text_column] if fault else row.values + [""] * (len(names) - len(row.values))
        fields = {}
        for at, value in enumerate(values):
            name = names[at] if at < len(names) else ""
            if name or value.strip():
                fields[name or f"column {at + 1}"] = value
        yield Row(f"Line {row.line}" + (f" of sheet {sheet!r}" if sheet else ""), fields, row.raw, fault)
