"""Parallel text: a sentence, a tab and its translation on each line. Quotes are plain text."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from rolecast_core.document import Record
from rolecast_core.errors import EmptyText
from rolecast_core.languages.identifier import likeliest
from rolecast_formats.rows import broken_record
from rolecast_formats.source import ROW_TOO_LONG, Line, first_pieces, look_ahead

_FRENCH_NAMES = {"fr", "fra", "fre", "french", "français", "francais"}
_ENGLISH_NAMES = {"en", "eng", "english", "anglais"}
_NEUTRAL_NAMES = {"source", "src", "target", "tgt", "trg", "original", "translation", "traduction", "text"}
_NAMES = _FRENCH_NAMES | _ENGLISH_NAMES | _NEUTRAL_NAMES
_SHARE_OF_PAIRS = 0.8
_LONGEST_TITLE = 5
"""Lines above a header."""
_ESCAPED = re.compile(r'"((?:[^"]*+"")+[^"]*+)"')
"""A cell as a spreadsheet saves one that has quotes. No one types them doubled."""
_QUOTED = re.compile(r'"((?:[^"]++|"")*+)"')


class _Layout(NamedTuple):
    is_quoted: bool
    """Every cell is wrapped in quotes, as R saves a table."""
    names: list[str]
    """The header, if there is one."""
    header_line: int
    rows: list[list[str]]
    """The first ones under it."""


def _layout(head: Sequence[Line]) -> _Layout:
    filled = [line for line in head if line.text.strip()]
    cells = (cell.strip() for line in filled for cell in line.text.split("\t"))
    is_quoted = len(filled) > 1 and all(_QUOTED.fullmatch(cell) for cell in cells if cell)
    rows = [_cells(line, is_quoted) for line in filled]
    # A title fills one cell.
    at = next((at for at, row in enumerate(rows[: _LONGEST_TITLE + 1]) if sum(map(bool, row)) > 1), None)
    if at is None or len(rows[at]) != 2 or not {cell.casefold() for cell in rows[at]} <= _NAMES:
        return _Layout(is_quoted, [], 0, rows)
    return _Layout(is_quoted, rows[at], filled[at].number, rows[at + 1 :])


def is_parallel(head: Sequence[Line]) -> bool:
    """Only where it is plain: two columns of about one length, one in French and one in English."""
    layout = _layout(head)
    names = {name.casefold() for name in layout.names}
    if names & _FRENCH_NAMES and names & _ENGLISH_NAMES:
        return True
    if not layout.rows or sum(len(row) == 2 for row in layout.rows) < _SHARE_OF_PAIRS * len(layout.rows):
        return False
    if not names and all(cell.replace("_", "").isalnum() for cell in layout.rows[0]):
        return False  # The header of some other table.
    return sorted(_languages(layout.rows)) == ["en", "fr"]


def parallel_records(lines: Iterable[Line]) -> Iterator[Record]:
    """The French comes first, unless the first lines plainly have it second."""
    head, lines = look_ahead(lines, lambda line: line.text)
    layout = _layout(head)
    if layout.names and layout.names[0].casefold() in _FRENCH_NAMES | _ENGLISH_NAMES:
        english_first = layout.names[0].casefold() in _ENGLISH_NAMES
    else:
        english_first = _languages(layout.rows) == ["en", "fr"]
    position = 0
    for line in first_pieces(lines):
        cells = _cells(line, layout.is_quoted)
        if line.number > layout.header_line and any(cells) and cells != layout.names:
            position += 1
            yield _record(str(position), line, cells, english_first)


def _record(id_: str, line: Line, cells: Sequence[str], english_first: bool) -> Record:
    place = f"Line {line.number}"
    if line.too_long:
        return broken_record(id_, place, ROW_TOO_LONG, line.text)
    if len(cells) != 2:
        fault = f"a pair has one tab between its French and its English, and this has {len(cells) - 1}"
        return broken_record(id_, place, fault, line.text)
    french, english = reversed(cells) if english_first else cells
    error = None if french else EmptyText(f"{place}: the French is empty.").failure
    return Record(id=id_, text=french, english=english or None, error=error)


def _cells(line: Line, is_quoted: bool) -> list[str]:
    """Without the empty columns that a spreadsheet adds."""
    cells = [_unescaped(cell.strip(), is_quoted) for cell in line.text.split("\t")]
    while len(cells) > 2 and not cells[-1]:
        cells.pop()
    return cells


def _unescaped(cell: str, is_quoted: bool) -> str:
    escaped = (_QUOTED if is_quoted else _ESCAPED).fullmatch(cell)
    return escaped[1].replace('""', '"') if escaped else cell


def _languages(rows: Sequence[Sequence[str]]) -> list[str]:
    """Of each column. Empty where their lengths show that one cannot translate the other."""
    pairs = (row for row in rows if len(row) == 2)
    columns = [" ".join(column) for column in zip(*pairs, strict=True)]
    if not columns or max(map(len, columns)) > 2 * min(map(len, columns)):
        return []
    return [likeliest(column) for column in columns]
