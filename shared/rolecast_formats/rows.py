"""From the rows of a table or of a JSON file to records."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from rolecast_core.document import Record
from rolecast_core.errors import EmptyText
from rolecast_formats.columns import english_columns, id_columns, text_columns
from rolecast_formats.errors import AmbiguousColumns, BrokenRow
from rolecast_formats.read_options import ReadOptions

_LONGEST_PATH = 200
_LONGEST_QUOTE = 10_000
_ROUNDED_NUMBER = re.compile(r"\d(?:[.,]\d+)?[eE]\+\d\d")


@dataclass(frozen=True)
class Row:
    place: str
    """Where to find it: "Line 12"."""
    fields: dict[str, Any]
    """Of a broken row, only those that can still be trusted."""
    raw: str
    fault: str | None = None


@dataclass(frozen=True)
class Table:
    names: tuple[str, ...]
    rows: Iterator[Row]


def table_records(tables: Iterable[Table], options: ReadOptions) -> Iterator[Record]:
    position = 0
    for table in tables:
        text_columns(table.names, options)
        has_ids = bool(id_columns(table.names, options))
        for row in table.rows:
            position += 1
            # Among real ids, a bare number could pass for one of them.
            yield row_record(row, f"row-{position}" if has_ids else str(position), options)


def broken_record(id_: str, place: str, fault: str, raw: str) -> Record:
    """Its text is the row as it stood, to help find it."""
    return Record(
        id=id_, text=raw[:_LONGEST_QUOTE].rstrip("\n"), error=BrokenRow(f"{place}: {fault}.").failure
    )


def flatten(fields: Mapping[str, Any], prefix: str = "") -> dict[str, Any]:
    """Nested fields get dotted names, such as `user.screen_name`."""
    flat: dict[str, Any] = {}
    for name, value in fields.items():
        if isinstance(value, dict) and len(f"{prefix}{name}") < _LONGEST_PATH:
            flat |= flatten(value, f"{prefix}{name}.")
        else:
            flat[f"{prefix}{name}"] = value
    return flat


def row_record(row: Row, fallback_id: str, options: ReadOptions) -> Record:
    flat = flatten(row.fields)
    text_field, id_field, english_field = (
        _first_filled(flat, each) for each in _layout(tuple(flat), options)
    )
    id_ = flat[id_field] if id_field is not None else None
    if isinstance(id_, float) and id_.is_integer() and abs(id_) < 2**53:
        id_ = int(id_)
    id_ = fallback_id if _is_missing(id_) else str(id_)
    if row.fault:
        return broken_record(id_, row.place, row.fault, row.raw)
    text = flat[text_field] if text_field is not None else None
    if text_field is None or not isinstance(text, str | None):
        fault = "no one field holds the text" if text_field is None else f"{text_field!r} is not a string"
        return broken_record(id_, row.place, fault, row.raw)

    english = flat[english_field] if english_field is not None and english_field != text_field else None
    used = (text_field, id_field, english_field if isinstance(english, str) else None)
    error = None
    if _ROUNDED_NUMBER.fullmatch(id_):
        error = BrokenRow(
            f"{row.place}: the id {id_} lost its last digits when it was saved as a number. Export the file "
            f"again with {id_field!r} as text, or rename that column to have the rows numbered instead."
        ).failure
    elif not (text or "").strip():
        error = EmptyText(f"{row.place}: the text is empty.").failure
    return Record(
        id=id_,
        text=text or "",
        english=english if isinstance(english, str) and not _is_missing(english) else None,
        author=str(flat.get("author") or "").lstrip("@") or None,
        date=str(flat.get("date") or "") or None,
        meta={name: value for name, value in row.fields.items() if name not in used},
        error=error,
    )


@lru_cache(maxsize=8)
def _layout(names: tuple[str, ...], options: ReadOptions) -> tuple[tuple[str, ...], ...]:
    """JSON rows need not all have the same fields, so each row is asked for its own."""
    layout = []
    for find in (text_columns, id_columns):
        try:
            layout.append(find(names, options))
        except AmbiguousColumns:
            layout.append(())
    return (*layout, english_columns(names))


def _first_filled(flat: Mapping[str, Any], names: tuple[str, ...]) -> str | None:
    return next((name for name in names if not _is_missing(flat[name])), names[-1] if names else None)


def _is_missing(value: Any) -> bool:
    """R writes NA for an empty cell."""
    return value is None or (isinstance(value, str) and value.strip() in ("", "NA"))
