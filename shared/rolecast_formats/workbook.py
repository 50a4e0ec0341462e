"""Excel workbooks. Cells become the text that a CSV of the same sheet would hold."""

import datetime
import sqlite3
import warnings
from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import IO, Any

from openpyxl.cell.text import Text
from openpyxl.reader.excel import ExcelReader
from openpyxl.utils.escape import unescape
from openpyxl.xml.constants import SHARED_STRINGS, SHEET_MAIN_NS
from openpyxl.xml.functions import iterparse

from rolecast_formats.errors import UnreadableFile
from rolecast_formats.header import Cells
from rolecast_formats.source import unless_damaged

_KIND = "an xlsx workbook"
MOST_ROWS = 1_048_576
"""Excel's own limit."""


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
