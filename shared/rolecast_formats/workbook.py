"""Excel workbooks. Cells become the text that a CSV of the same sheet would hold."""

import datetime
import sqlite3
import warnings
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager
from dataclasses import replace
from typing import IO, Any

from openpyxl.cell.text import Text
from openpyxl.reader.excel import ExcelReader
from openpyxl.utils.escape import unescape
from openpyxl.xml.constants import SHARED_STRINGS, SHEET_MAIN_NS
from openpyxl.xml.functions import iterparse

from rolecast_formats.columns import names_text
from rolecast_formats.errors import AmbiguousColumns, UnreadableFile
from rolecast_formats.header import Cells, find_header, prose_columns, table_under
from rolecast_formats.platforms import Shape
from rolecast_formats.read_options import ReadOptions
from rolecast_formats.rows import Table
from rolecast_formats.source import look_ahead, unless_damaged
from rolecast_formats.summary import Summary

_KIND = "an xlsx workbook"
MOST_ROWS = 1_048_576
"""Excel's own limit."""
_LONGEST_NOTE = 20
"""Rows."""


@contextmanager
def open_sheets(file: IO[bytes]) -> Iterator[tuple[dict[str, Iterator[Cells]], list[str]]]:
    """The rows of each sheet by its name, and the names of the hidden ones."""
    with closing(sqlite3.connect("", check_same_thread=False)) as strings:
        with unless_damaged(_KIND), warnings.catch_warnings(action="ignore", category=UserWarning):
            reader = _Reader(file, strings)
            reader.read()
        with closing(reader.wb) as book:
            hidden = [sheet.title for sheet in book.worksheets if sheet.sheet_state != "visible"]
            yield {each.title: _rows(each) for each in book.worksheets}, hidden


def sheet_tables(
    sheets: Mapping[str, Iterator[Cells]], hidden: list[str], options: ReadOptions, summary: Summary
) -> list[Table]:
    """Every sheet that has a text column. If none has, the widest, whose columns the user chooses from."""
    tables, heads = {}, {}
    for title, sheet in sheets.items():
        head, rows = look_ahead(sheet, lambda row: row.raw)
        if head:
            header = find_header(head, options)
            tables[title], heads[title] = table_under(header, head, rows, options, title), head[header:]
    read = [title for title in tables if title not in hidden and names_text(tables[title].names, options)]
    read = read or sorted(tables, key=lambda title: (-len(tables[title].names), -len(heads[title])))[:1]
    widths = {len(tables[title].names) for title in read}
    for title, table in list(tables.items()):
        if title in read:
            continue
        # A short sheet is a note or a draft, but a long one that holds sentences is never left out.
        prose = [] if options.text_field else prose_columns(heads[title])
        is_long = len(heads[title]) > _LONGEST_NOTE
        is_alike = len(prose) == 1 and len(table.names) in widths
        if (is_long and names_text(table.names, options)) or (is_alike and table.shape and 1 not in widths):
            read.append(title)
        elif is_long and is_alike:
            column = prose[0] if table.shape else heads[title][0].values[int(prose[0].split()[1]) - 1].strip()
            tables[title] = replace(table, shape=table.shape or Shape(f"sheet {title!r}", text=(column,)))
            read.append(title)
        elif is_long and prose and len(heads[title]) > max(len(heads[each]) for each in read):
            raise AmbiguousColumns(
                f"Sheet {title!r} has the most rows, but no column with a usual name for the text. Name its "
                "column `text`, or choose the sheets to read by naming their column with --text-field.",
                table.names,
            )
        else:
            why = "is hidden" if title in hidden else "has no text column"
            summary.notes.append(f"Sheet {title!r} {why}, and was not read.")
    return [table for title, table in tables.items() if title in read]


def _rows(sheet: Any) -> Iterator[Cells]:
    # Some programs state a size that is too small, and openpyxl would stop there.
    sheet.reset_dimensions()
    with unless_damaged(_KIND):
        for number, cells in enumerate(sheet.iter_rows(), start=1):
            if number > MOST_ROWS:
                raise UnreadableFile(f"Sheet {sheet.title!r} has more than Excel's {MOST_ROWS:,} rows.")
            values = [_shown(cell) for cell in cells]
            if any(value.strip() for value in values):
                yield Cells(number, values, "\t".join(values))


def _shown(cell: Any) -> str:
    match value := cell.value:
        case None:
            return ""
        case bool():
            return str(value).upper()
        case int() | float() if abs(value) < 1e15 and value == int(value):
            # A format of zeros, 00000, is how a spreadsheet keeps an id's leading zeros.
            digits = cell.number_format
            return str(int(value)).zfill(0 if digits.strip("0") else len(digits))
        case datetime.datetime() if value.time() == datetime.time():
            return value.date().isoformat()
        case datetime.date() | datetime.time():
            return value.isoformat()
        case _:
            text: str = unescape(str(value)).encode("utf-16", "surrogatepass").decode("utf-16", "replace")
            return text.replace("\r\n", "\n").replace("\r", "\n")


class _Reader(ExcelReader):
    """openpyxl streams the rows, but would hold every text of the workbook in memory."""

    def __init__(self, file: IO[bytes], strings: sqlite3.Connection) -> None:
        super().__init__(file, read_only=True, data_only=True, keep_links=False)
        self.shared_strings = _StringsOnDisk(strings)  # type: ignore[assignment]

    def read_strings(self) -> None:
        if part := self.package.find(SHARED_STRINGS):  # type: ignore[no-untyped-call]
            with self.archive.open(part.PartName[1:]) as xml:
                self.shared_strings.extend(_shared_strings(xml))


def _shared_strings(xml: IO[bytes]) -> Iterator[str]:
    events = iterparse(xml, events=("start", "end"))
    _, root = next(events)
    for event, node in events:
        if event == "end" and node.tag == f"{{{SHEET_MAIN_NS}}}si":
            yield text.content if (text := Text.from_tree(node)) else ""
            root.clear()


class _StringsOnDisk:
    def __init__(self, database: sqlite3.Connection) -> None:
        self._database = database
        database.execute("CREATE TABLE strings (position INTEGER PRIMARY KEY, text TEXT)")

    def extend(self, texts: Iterator[str]) -> None:
        self._database.executemany("INSERT INTO strings VALUES (?, ?)", enumerate(texts))

    def __getitem__(self, position: int) -> str:
        [(text,)] = self._database.execute("SELECT text FROM strings WHERE position = ?", (position,))
        return str(text)
