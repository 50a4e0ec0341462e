"""A look at the start of a file, before it is read."""

from contextlib import suppress
from itertools import islice

from rolecast_core.document import Frozen
from rolecast_formats.columns import shape_of
from rolecast_formats.errors import CutShort, UnreadableFile
from rolecast_formats.opened_file import TABLES, open_file
from rolecast_formats.read_options import ReadOptions
from rolecast_formats.rows import Row, flatten
from rolecast_formats.source import HEAD_CHARACTERS, Allowance, Source
from rolecast_formats.summary import Summary

_SHOWN_ROWS = 5
_SHOWN_CHARACTERS = 300


class Columns(Frozen):
    input_format: str
    shape: str | None = None
    """The platform or the tool that made the file, if it is one that we know."""
    names: tuple[str, ...] = ()
    """Nested fields have dotted names. Only a table has columns."""
    text_field: str | None = None
    """None where the user has to choose."""
    id_field: str | None = None
    author_field: str | None = None
    date_field: str | None = None
    rows: tuple[dict[str, str], ...] = ()
    """The first few, with long cells shortened."""


def list_columns(
    source: Source, options: ReadOptions | None = None, *, name: str = "", max_bytes: int | None = None
) -> Columns:
    """The start of a file is enough, except for a zip, a workbook or Parquet."""
    options, tables = options or ReadOptions(), []
    with open_file(source, name, options, Allowance(max_bytes), only_head=True) as opened:
        if not options.input_format:
            opened.check_lines()
        # The start of an API's long answer, or of Parquet, shows no column yet.
        is_long = any(len(line.text) > HEAD_CHARACTERS for line in opened.head[:1])
        with suppress(UnreadableFile if is_long or opened.format == "parquet" else CutShort):
            tables = opened.tables(Summary(), only_head=True) if opened.format in TABLES else []
        if not tables:
            return Columns(input_format=opened.format)
        table = tables[0]
        rows = tuple(map(_shown, islice((row for row in table.rows if not row.fault), _SHOWN_ROWS)))
    shape = shape_of(table.names, options, table.shape)
    chosen = {f"{part}_field": name for part, name in table.chosen(shape).items()}
    known = shape.name or None
    return Columns(input_format=opened.format, shape=known, names=table.names, rows=rows, **chosen)


def _shown(row: Row) -> dict[str, str]:
    fields = flatten(row.fields).items()
    return {name: str(value)[:_SHOWN_CHARACTERS] for name, value in fields if value is not None}
