"""Which sheets of a workbook hold the corpus."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from rolecast_formats.columns import names_text
from rolecast_formats.errors import AmbiguousColumns
from rolecast_formats.header import Cells, find_header, prose_columns, table_under
from rolecast_formats.platforms import Shape
from rolecast_formats.read_options import ReadOptions
from rolecast_formats.rows import Table
from rolecast_formats.source import look_ahead
from rolecast_formats.summary import Summary

_LONGEST_NOTE = 20
"""Rows."""


def sheet_tables(
    sheets: Mapping[str, Iterator[Cells]], hidden: list[str], options: ReadOptions, summary: Summary
) -> list[Table]:
    """Every sheet that has a text column. If none has, the widest, whose columns the user chooses from."""
    tables, heads = {}, {}
    for title, sheet in sheets.items():
        head, rows = look_ahead(sheet, lambda row: len(row.raw))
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
