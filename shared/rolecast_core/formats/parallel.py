"""Parallel text: a sentence, a tab and its translation on each line. Quotes are plain text."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain

from rolecast_core.document import Record
from rolecast_core.errors import EmptyText
from rolecast_core.formats.rows import broken_record
from rolecast_core.formats.source import ROW_TOO_LONG, Line, first_pieces

_FRENCH_NAMES = {"fr", "fra", "fre", "french", "français", "francais"}
_ENGLISH_NAMES = {"en", "eng", "english", "anglais"}
_NEUTRAL_NAMES = {"source", "src", "target", "tgt", "trg", "original", "translation", "traduction", "text"}
_SHARE_OF_PAIRS = 0.8
_ESCAPED = re.compile(r'"((?:[^"]*+"")+[^"]*+)"')
"""A cell as a spreadsheet saves one that has quotes. No one types them doubled."""


def is_parallel(head: Sequence[Line]) -> bool:
    """Only where it is plain: two columns of about one length, one in French and one in English."""
    rows = [_cells(line) for line in head if line.text.strip()]
    pairs = [row for row in rows if len(row) == 2]
    if not pairs or len(pairs) < _SHARE_OF_PAIRS * len(rows):
        return False
    if _is_header(rows[0]):
        names = {cell.casefold() for cell in rows[0]}
        if names & _FRENCH_NAMES and names & _ENGLISH_NAMES:
            return True
        pairs = pairs[1:]
    elif all(cell.replace("_", "").isalnum() for cell in rows[0]):
        return False  # The header of some other table.
    return sorted(_languages(pairs)) == ["en", "fr"]


def parallel_records(head: Sequence[Line], lines: Iterable[Line]) -> Iterator[Record]:
    """The French comes first, unless the first lines plainly have it second."""
    filled = (line for line in first_pieces(lines) if line.text.strip())
    if (first := next(filled, None)) is None:
        return
    names = _cells(first) if _is_header(_cells(first)) else []
    if names and names[0].casefold() in _FRENCH_NAMES | _ENGLISH_NAMES:
        english_first = names[0].casefold() in _ENGLISH_NAMES
    else:
        english_first = _languages([row for row in map(_cells, head) if len(row) == 2]) == ["en", "fr"]
    for position, line in enumerate(filled if names else chain([first], filled), start=1):
        yield _record(str(position), line, english_first)


def _record(id_: str, line: Line, english_first: bool) -> Record:
    cells, place = _cells(line), f"Line {line.number}"
    if line.too_long:
        return broken_record(id_, place, ROW_TOO_LONG, line.text)
    if len(cells) != 2:
        fault = f"a pair has one tab between its French and its English, and this has {len(cells) - 1}"
        return broken_record(id_, place, fault, line.text)
    french, english = reversed(cells) if english_first else cells
    error = None if french else EmptyText(f"{place}: the French is empty.").failure
    return Record(id=id_, text=french, english=english or None, error=error)


def _cells(line: Line) -> list[str]:
    """Without the empty columns that a spreadsheet adds."""
    cells = [_unescaped(cell.strip()) for cell in line.text.split("\t")]
    while len(cells) > 2 and not cells[-1]:
        cells.pop()
    return cells


def _unescaped(cell: str) -> str:
    escaped = _ESCAPED.fullmatch(cell)
    return escaped[1].replace('""', '"') if escaped else cell


def _is_header(cells: Sequence[str]) -> bool:
    known = _FRENCH_NAMES | _ENGLISH_NAMES | _NEUTRAL_NAMES
    return len(cells) == 2 and all(cell.casefold() in known for cell in cells)


def _languages(pairs: Sequence[Sequence[str]]) -> list[str]:
    """Of each column. Empty where their lengths show that one cannot translate the other."""
    columns = [" ".join(column) for column in zip(*pairs, strict=True)]
    if not columns or max(map(len, columns)) > 2 * min(map(len, columns)):
        return []
    import py3langid  # Its model takes a moment to load, and other files need none.

    return [py3langid.classify(column)[0] for column in columns]
