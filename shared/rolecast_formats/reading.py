"""Reads a corpus in any input format, in bounded memory."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from itertools import dropwhile, islice
from pathlib import Path
from typing import TypeVar

from rolecast_core.document import Frozen, Record
from rolecast_formats.columns import id_columns, names_text, text_columns
from rolecast_formats.conllu_reader import conllu_records
from rolecast_formats.delimited import find_layout, split_rows
from rolecast_formats.detection import format_of, named_format
from rolecast_formats.errors import AmbiguousColumns, CutShort, EmptyFile, UnreadableFile
from rolecast_formats.header import Cells, find_header, table_under
from rolecast_formats.json_rows import json_table, json_values
from rolecast_formats.parallel import parallel_records
from rolecast_formats.read_options import InputFormat, ReadOptions
from rolecast_formats.rows import Table, broken_record, flatten, table_records
from rolecast_formats.source import (
    HEAD_CHARACTERS,
    ROW_TOO_LONG,
    Line,
    Source,
    decode,
    first_pieces,
    look_ahead,
    open_bytes,
)

_ZIP = b"PK\x03\x04"
_DEFAULTS = ReadOptions()
_SHOWN_ROWS = 5
_SHOWN_CHARACTERS = 300
Item = TypeVar("Item")


class Columns(Frozen):
    input_format: InputFormat
    names: tuple[str, ...] = ()
    """Nested fields have dotted names. Plain text, parallel text and CoNLL-U have no columns."""
    text_field: str | None = None
    """None where the user has to choose."""
    id_field: str | None = None
    rows: tuple[dict[str, str], ...] = ()
    """The first few, with long cells shortened."""


@dataclass(frozen=True)
class _Opened:
    format: InputFormat
    head: list[Line] = field(default_factory=list)
    lines: Iterable[Line] = ()
    sheets: dict[str, Iterator[Cells]] = field(default_factory=dict)


_WITHOUT_COLUMNS: dict[InputFormat, Callable[[_Opened], Iterator[Record]]] = {
    "text": lambda opened: _text_records(opened.lines),
    "parallel": lambda opened: parallel_records(opened.head, opened.lines),
    "conllu": lambda opened: conllu_records(opened.lines),
}


def read_records(
    source: Source, options: ReadOptions = _DEFAULTS, *, name: str = "", max_bytes: int | None = None
) -> Iterator[Record]:
    """A broken row is a record with an `error`. A fault of the whole file is raised when it is reached."""
    with _open(source, options, name, max_bytes) as opened:
        if opened.format not in _WITHOUT_COLUMNS:
            records = table_records(_tables(opened, options), options)
        elif options.text_field is not None or options.id_field is not None:
            raise UnreadableFile(
                f"The file is read as {opened.format}, where --text-field and --id-field name nothing."
            )
        else:
            records = _WITHOUT_COLUMNS[opened.format](opened)
        if (first := next(records, None)) is None:
            raise EmptyFile("The file has no documents: it is empty, or has only a header.")
        yield first
        yield from records


def list_columns(
    source: Source, options: ReadOptions = _DEFAULTS, *, name: str = "", max_bytes: int | None = None
) -> Columns:
    """The start of a file is enough, except for a workbook."""
    with _open(source, options, name, max_bytes, only_head=True) as opened:
        tables = [] if opened.format in _WITHOUT_COLUMNS else _tables(opened, options, only_head=True)
        if not tables:
            return Columns(input_format=opened.format)
        names, text_field, id_field = tables[0].names, None, None
        with suppress(AmbiguousColumns):
            # The last is the one that every row has, where the others are fuller versions in some rows.
            text_field = text_columns(names, options)[-1]
        with suppress(AmbiguousColumns):
            id_field = next(iter(id_columns(names, options)), None)
        rows = tuple(
            {
                key: str(value)[:_SHOWN_CHARACTERS]
                for key, value in flatten(row.fields).items()
                if value is not None
            }
            for row in islice((row for row in tables[0].rows if not row.fault), _SHOWN_ROWS)
        )
        return Columns(
            input_format=opened.format, names=names, text_field=text_field, id_field=id_field, rows=rows
        )


def read_rows(
    source: Source, options: ReadOptions = _DEFAULTS, *, name: str = "", max_bytes: int | None = None
) -> Iterator[tuple[int, list[str]]]:
    """The line and the cells of each row of a table, or of a workbook's first sheet. It needs no header."""
    with _open(source, options, name, max_bytes) as opened:
        rows: Iterable[Cells] = next(iter(opened.sheets.values()), ())
        if layout := find_layout(opened.head, options):
            rows = split_rows(opened.lines, layout.dialect)
        for row in rows:
            if row.fault:
                raise UnreadableFile(f"Line {row.line}: {row.fault}.")
            yield row.line, row.values


@contextmanager
def _open(
    source: Source, options: ReadOptions, name: str, max_bytes: int | None, only_head: bool = False
) -> Iterator[_Opened]:
    name = name or (source.name if isinstance(source, Path) else "")
    stated = options.input_format or named_format(name)
    with open_bytes(source, max_bytes, measure_first=not only_head) as content:
        if content.peek().startswith(_ZIP) or (stated == "xlsx" and content.peek()):
            from rolecast_formats.workbook import open_sheets  # openpyxl is slow to import.

            with open_sheets(content, max_bytes) as sheets:
                yield _Opened("xlsx", sheets=sheets)
        else:
            lines: Iterator[Line] = dropwhile(
                lambda line: line.text.isspace(), decode(content, options.encoding)
            )
            head, lines = look_ahead(_until_cut(lines) if only_head else lines, lambda line: len(line.text))
            yield _Opened(format_of(head, options, name), head, head if only_head else lines)


def _until_cut(items: Iterable[Item]) -> Iterator[Item]:
    with suppress(CutShort):
        yield from items


def _text_records(lines: Iterable[Line]) -> Iterator[Record]:
    filled = (line for line in first_pieces(lines) if line.text.strip())
    for position, line in enumerate(filled, start=1):
        if line.too_long:
            yield broken_record(str(position), f"Line {line.number}", ROW_TOO_LONG, line.text)
        else:
            yield Record(id=str(position), text=line.text.rstrip())


def _tables(opened: _Opened, options: ReadOptions, only_head: bool = False) -> list[Table]:
    if opened.format == "xlsx":
        return _sheet_tables(opened.sheets, options)
    if opened.format in ("json", "jsonl"):
        values = json_values(opened.head, opened.lines)
        if only_head and _is_inside_one_object(opened.head):
            return []
        table = json_table(_until_cut(values) if only_head else values, options)
        return [table] if table.names else []
    if layout := find_layout(opened.head, options):
        return [
            table_under(layout.position, split_rows(opened.lines, layout.dialect, layout.header), options)
        ]
    return []


def _is_inside_one_object(head: list[Line]) -> bool:
    """As the start of an API's long answer is, which shows no column yet."""
    return len(head) == 1 and head[0].text.startswith("{") and len(head[0].text) > HEAD_CHARACTERS


def _sheet_tables(sheets: dict[str, Iterator[Cells]], options: ReadOptions) -> list[Table]:
    """Every sheet that has a text column. If none has, the widest, whose columns the user chooses from."""
    tables = []
    for title, sheet in sheets.items():
        head, rows = look_ahead(sheet, lambda row: len(row.raw))
        if head:
            tables.append(table_under(find_header(head, options), rows, options, title))
    with_text = [table for table in tables if names_text(table.names, options)]
    return with_text or sorted(tables, key=lambda table: -len(table.names))[:1]
