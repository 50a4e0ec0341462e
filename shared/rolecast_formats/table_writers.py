"""A table as CSV, xlsx or Parquet, in bounded memory."""

import csv
import io
import re
import tempfile
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain, islice
from typing import Any

Rows = Iterable[Sequence[Any]]

# A formula; digits that would be rounded or lose a zero; and the guard itself, so that it can be undone.
_ALTERED_BY_SPREADSHEETS = re.compile(r"\s*[=+\-@＝＋－＠]|['\t\r]|(?:\d{12,}|0\d+|\d+[eE]\d+)\Z")
_ESCAPED_IN_XLSX = re.compile(r"[\x00-\x08\x0b-\x1f\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4}_)")
_LONGEST_CELL = 32_767
_ROW_GROUP = 5000


def csv_pieces(columns: Mapping[str, type], rows: Rows) -> Iterator[bytes]:
    writer = csv.writer(text := io.StringIO())
    text.write("\ufeff")  # Excel reads a CSV file as UTF-8 only after the byte-order mark.
    for row in chain([list(columns)], rows):
        writer.writerow([_guarded(cell) if cell else "false" if cell is False else cell for cell in row])
        yield text.getvalue().encode()
        text.truncate(text.seek(0))


def xlsx_pieces(columns: Mapping[str, type], rows: Rows) -> Iterator[bytes]:
    """Past Excel's last row, it goes on in another sheet."""
    from openpyxl import Workbook
    from openpyxl.cell import WriteOnlyCell

    from rolecast_formats import workbook

    book = Workbook(write_only=True)

    def cell(value: Any) -> Any:
        if not isinstance(value, str):
            return value
        text = _ESCAPED_IN_XLSX.sub(lambda found: f"_x{ord(found[0]):04X}_", value)
        typed = WriteOnlyCell(sheet, text if len(text) <= _LONGEST_CELL else text[: _LONGEST_CELL - 1] + "…")
        typed.data_type = "s"  # Never a formula.
        return typed

    rest = iter(rows)
    while (first := list(islice(rest, 1))) or not book.worksheets:
        sheet = book.create_sheet(f"Rolecast {len(book.worksheets) + 1}")
        sheet.freeze_panes = "A2"
        for row in chain([list(columns)], first, islice(rest, workbook.MOST_ROWS - 2)):
            sheet.append([cell(value) for value in row])
    with tempfile.TemporaryFile() as file:
        book.save(file)
        file.seek(0)
        yield from iter(lambda: file.read(1 << 20), b"")


def parquet_pieces(columns: Mapping[str, type], rows: Rows) -> Iterator[bytes]:
    import pyarrow as pa
    from pyarrow.parquet import ParquetWriter

    types = {bool: pa.bool_(), int: pa.int64(), float: pa.float64(), str: pa.string()}
    schema, rest = pa.schema({name: types[kind] for name, kind in columns.items()}), iter(rows)
    with ParquetWriter(written := io.BytesIO(), schema) as writer:
        while group := list(islice(rest, _ROW_GROUP)):
            writer.write_table(pa.table(list(zip(*group, strict=True)), schema=schema))
            yield written.getvalue()
            written.truncate(written.seek(0))
    yield written.getvalue()


def _guarded(value: object) -> object:
    if value is True:
        return "true"
    return f"'{value}" if isinstance(value, str) and _ALTERED_BY_SPREADSHEETS.match(value) else value
