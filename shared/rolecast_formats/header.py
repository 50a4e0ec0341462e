"""Finds a table's header below whatever title stands above it, and names the cells of the other rows."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice, zip_longest
from statistics import median_high
from typing import NamedTuple

from rolecast_formats.columns import distinct_names, names_id, names_text, shape_of
from rolecast_formats.dates import iso_date
from rolecast_formats.platforms import Shape
from rolecast_formats.read_options import ReadOptions
from rolecast_formats.rows import Row, Table

_LOWEST_HEADER = 30
_WIDEST_GUESS = 200
_FIGURE = re.compile(r"\d[\d\s:./+TZ-]*")
"""A number or a date."""


class Cells(NamedTuple):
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
    first_wide = next(at for at, row in enumerate(head) if 2 * row.filled > usual_width or row is head[-1])
    widest_above = line_above = 0
    for position, row in enumerate(head[:_LOWEST_HEADER]):
        if names_text(row.values, options) and not any(value.isdigit() for value in row.values):
            stands_apart = position > 0 and row.line > line_above + 1 and row.filled >= usual_width
            stands_out = _width(row) > max(widest_above, 1) or names_id(row.values, options)
            if stands_out or stands_apart or row.filled == usual_width == 1:
                return position
        widest_above = max(widest_above, _width(row))
        line_above = row.line + row.raw.rstrip("\n").count("\n")
    return first_wide


def _width(row: Cells) -> int:
    """A comma with a space after it is a title's punctuation, and starts no column."""
    return sum(bool(value[:1].strip()) for value in row.values)


def table_under(
    header: int, head: Sequence[Cells], rows: Iterable[Cells], options: ReadOptions, sheet: str | None = None
) -> Table:
    """A sheet's rows may be of any width, while those of a delimited file must match their header."""
    if shape := headerless(head[header:], options):
        names = tuple(f"column {at + 1}" for at in range(len(head[header].values)))
    else:
        names, header = distinct_names(head[header].values), header + 1
    text = shape_of(names, options, shape).text
    text_at = min((at for at, name in enumerate(names) if name in text), default=0)
    named = _named(names, islice(rows, header, None), text_at, sheet)
    return Table(tuple(filter(None, names)), named, shape)


def _named(names: tuple[str, ...], rows: Iterable[Cells], text_at: int, sheet: str | None) -> Iterator[Row]:
    of_sheet, are_all_named = f" of sheet {sheet!r}" if sheet else "", all(names)
    for line, values, raw, fault in rows:
        if len(values) > 1 and values[0].strip() == names[0] and tuple(map(str.strip, values)) == names:
            continue  # Exports that were joined end to end repeat their header.
        if are_all_named and len(values) == len(names) and not fault:
            fields = dict(zip(names, values, strict=True))
        else:
            fault = fault or (None if sheet else width_fault(values, names))
            # A stray separator or quote is most often in the text, and it shifts every cell after it.
            trusted = min(text_at, len(values)) if fault else None
            cells = enumerate(islice(zip_longest(names, values, fillvalue=""), trusted), start=1)
            fields = {name or f"column {at}": value for at, (name, value) in cells if name or value.strip()}
        yield Row(f"Line {line}{of_sheet}", fields, raw, fault)


def headerless(rows: Sequence[Cells], options: ReadOptions) -> Shape | None:
    """Where the first row is plainly like the others: a sentence among sentences, a number among numbers."""
    columns = _columns(rows)
    prose = prose_columns(rows)
    figures = [name for name, cells in columns.items() if all(map(_is_figure, cells[1:] or cells[:1]))]
    alike = [name for name in figures if _is_figure(columns[name][0])]
    # Figures under a word have a header, but one odd cell among several such columns proves nothing.
    if not prose or len(alike) * 2 < len(figures):
        return None
    figures = alike
    first = columns[prose[0]][0].strip()
    # A survey's questions are its header.
    is_sentence = first.endswith((".", "!", "…")) or (len(first.split()) > 6 and "?" not in first)
    is_named = names_text(rows[0].values, options)
    # Years may head columns.
    is_data = any(not re.fullmatch(r"(?:19|20)\d\d", columns[name][0].strip()) for name in figures)
    if not ((is_data and (" " in first or not is_named)) or (is_sentence and not is_named)):
        return None
    if is_named and any(names_text([columns[name][0]], ReadOptions()) for name in prose):
        return None
    ids = [name for name in figures[:1] if name == "column 1" and columns[name][0].isdigit()]
    dates = [name for name in figures if not columns[name][0].isdigit() and iso_date(columns[name][0])]
    text = tuple(prose) if len(prose) == 1 else ()
    return Shape("a table with no header", text=text, id=tuple(ids), date=tuple(dates[:1]))


def prose_columns(rows: Sequence[Cells]) -> list[str]:
    """Those that hold sentences, the wordiest first."""
    words = {
        name: median_high(0 if _is_figure(cell) else len(cell.split()) for cell in cells)
        for name, cells in _columns(rows).items()
    }
    least = max(3, max(words.values(), default=0) / 2)
    return sorted((name for name in words if words[name] >= least), key=lambda name: -words[name])


def _columns(rows: Sequence[Cells]) -> dict[str, list[str]]:
    """Each has its first cell, and then those that are filled."""
    below = [row.values for row in rows[1:] if not row.fault]
    return {
        f"column {at + 1}": [first, *(row[at] for row in below if at < len(row) and row[at].strip())]
        for at, first in enumerate(rows[0].values[:_WIDEST_GUESS])
    }


def _is_figure(cell: str) -> bool:
    return bool(
        _FIGURE.fullmatch(cell.strip()) or (len(cell) < 32 and cell[-1:].isdigit() and iso_date(cell))
    )


def width_fault(values: Sequence[str], header: Sequence[str]) -> str | None:
    """Empty cells at the end of the row or of the header are only trailing separators."""
    if any(map(str.strip, (*values[len(header) :], *header[len(values) :]))):
        return f"the header has {len(header)} cells and the row has {len(values)}; check the quotes"
    return None
