"""From the rows of a table or of a JSON file to records."""

import json
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain
from typing import Any, NamedTuple

from rolecast_core.document import Record
from rolecast_core.errors import EmptyText
from rolecast_formats.columns import check_columns, shape_of
from rolecast_formats.dates import iso_date, possible_orders
from rolecast_formats.errors import AmbiguousDates, BrokenRow, UnreadableFile
from rolecast_formats.markup import unescaped
from rolecast_formats.platforms import Paths, Shape
from rolecast_formats.read_options import DateOrder, ReadOptions
from rolecast_formats.source import LONGEST_ROW, look_ahead
from rolecast_formats.summary import Summary

_LONGEST_PATH = 200
_LONGEST_QUOTE = 10_000
_MOST_LAYOUTS = 256
_ROUNDED_NUMBER = re.compile(r"\d(?:[.,]\d+)?[eE]\+\d\d")
_RETWEET = re.compile(r"RT @(\w+)")
_YES_OR_NO = re.compile(
    r"(?i)\W*(?:true|false|vrai|faux|yes|no|oui|non|[tfyn]|en|fr|nan|n/a|null|[\d.,]+)\W*"
)
_MISSING = ("", "NA")
"""R writes NA for an empty cell."""


class Row(NamedTuple):
    place: str
    """Where to find it: "Line 12"."""
    fields: dict[str, Any]
    """Of a broken row, only those that can still be trusted."""
    raw: str = ""
    fault: str | None = None


@dataclass(frozen=True)
class Table:
    names: tuple[str, ...]
    rows: Iterator[Row]
    shape: Shape | None = None
    """Where the reader knows better than the names."""

    def chosen(self, shape: Shape) -> dict[str, str | None]:
        """The field that most rows use for each part."""
        # A text's other fields are fuller versions, which only some rows have.
        parts = {"text": shape.text[::-1], "id": shape.id, "author": shape.author, "date": shape.date}
        return {part: next((at for at in paths if at in self.names), None) for part, paths in parts.items()}


def table_of(rows: Iterable[Row], text: Callable[[Row], str], shape: Shape | None = None) -> Table:
    """With no header, the names are those that the first rows have."""
    head, rows = look_ahead(rows, text)
    names = tuple({name: None for row in head for name in flatten(row.fields)})
    if head and not names:
        raise UnreadableFile(f"{head[0].place}: {head[0].fault or 'the object has no fields'}.")
    return Table(names, rows, shape)


def table_records(
    tables: Iterable[Table], kind: str, options: ReadOptions, summary: Summary
) -> Iterator[Record]:
    position = 0
    for table in tables:
        usual = shape_of(table.names, options, table.shape)
        check_columns(table.names, usual, options)
        fields = table.chosen(usual)
        chosen = (f"{part} from {name}" if name else f"no {part}" for part, name in fields.items())
        counts = summary.counts[f"{usual.name or kind}, with {', '.join(chosen)}"]
        order, rows = _date_order(table.rows, usual.date, options, summary)
        shapes: dict[tuple[str, ...], Shape] = {}
        for row in rows:
            position += 1
            # JSON rows need not all have the same fields.
            if not (shape := shapes.get(keys := tuple(row.fields))):
                names = tuple(name for name in table.names if name.partition(".")[0] in row.fields)
                shape = shape_of(tuple(dict.fromkeys((*flatten(row.fields), *names))), options, table.shape)
                shape = shape if shape.text or not usual.name else usual
                if len(shapes) < _MOST_LAYOUTS:
                    shapes[keys] = shape
            # Among real ids, a bare number could pass for one of them.
            record = _record(row, f"row-{position}" if usual.id else str(position), shape, order)
            counts["records"] += 1
            if record.error:
                counts["had no text" if record.error.code == EmptyText.code else "could not be read"] += 1
            elif not record.date and _first(row.fields, shape.date)[1] is not None:
                counts["had a date that could not be read"] += 1
            yield record


def mapping_record(fields: dict[str, Any], position: int, options: ReadOptions) -> Record:
    """A row that comes from a program and not from a file."""
    shape = _cached_shape(tuple(flatten(fields)), options)
    return _record(Row(f"Item {position}", fields), str(position), shape, options.date_order or "day-first")


_cached_shape = lru_cache(maxsize=64)(shape_of)


def broken_record(id_: str, place: str, fault: str, raw: str) -> Record:
    """Its text is the row as it stood, to help find it."""
    error = BrokenRow(f"{place}: {fault}.").failure
    return Record(id=id_, text=raw[:_LONGEST_QUOTE].rstrip("\n"), error=error)


def flatten(fields: Mapping[str, Any], prefix: str = "") -> dict[str, Any]:
    """Nested fields get dotted names, such as `user.screen_name`."""
    flat: dict[str, Any] = {}
    for name, value in fields.items():
        if isinstance(value, dict) and len(f"{prefix}{name}") < _LONGEST_PATH:
            flat |= flatten(value, f"{prefix}{name}.")
        else:
            flat[f"{prefix}{name}"] = value
    return flat


def author_name(value: object) -> str | None:
    """Without its @, and of an account's address only the end."""
    if isinstance(value, list):
        value = ", ".join(each for each in value if isinstance(each, str))
    name = str(value).strip() if type(value) in (str, int) else ""
    name = name.rstrip("/").rpartition("/")[2] if name.startswith(("https://", "http://")) else name
    return None if name in ("NA", "[deleted]") else name.lstrip("@") or None


def _record(row: Row, fallback_id: str, shape: Shape, order: DateOrder) -> Record:
    fields = row.fields
    id_field, id_ = _first(fields, shape.id)
    if isinstance(id_, float) and id_.is_integer() and abs(id_) < 2**53:
        id_ = int(id_)
    id_ = fallback_id if id_ is None else str(id_)
    if row.fault:
        return broken_record(id_, row.place, row.fault, row.raw)
    text_field, raw = _first(fields, shape.text)
    if not shape.text or not isinstance(raw, str | None):
        fault = f"{text_field!r} is not a string" if shape.text else "no one field holds the text"
        return broken_record(id_, row.place, fault, json.dumps(fields, ensure_ascii=False, default=str))

    raw = raw or fields.get(text_field) or ""
    author, text = _attributed(fields, raw, shape)
    english_field, english = _first(fields, shape.english)
    is_flag = isinstance(english, str) and _YES_OR_NO.fullmatch(english) and not _YES_OR_NO.fullmatch(text)
    is_translation = isinstance(english, str | None) and english_field != text_field and not is_flag
    meta = fields.copy()
    for used in (text_field if text == raw else "", id_field, english_field if is_translation else ""):
        if used:
            meta.pop(used, None)
    error = None
    if _ROUNDED_NUMBER.fullmatch(id_):
        error = BrokenRow(
            f"{row.place}: the id {id_} lost its last digits when it was saved as a number. Export the file "
            f"again with {id_field!r} as text, or rename that column to have the rows numbered instead."
        ).failure
    elif not text.strip():
        error = EmptyText(f"{row.place}: the text is empty.").failure
    written = _first(fields, shape.date)[1]
    date = None if written is None else iso_date(written, order)
    english = english if is_translation else None
    return Record(id=id_, text=text, english=english, author=author, date=date, meta=meta, error=error)


def _attributed(fields: dict[str, Any], raw: str, shape: Shape) -> tuple[str | None, str]:
    """The author and the text. A repost opens with "RT @x:", which gives its words to their first author."""
    author, text = author_name(_first(fields, shape.author)[1]), shape.seen(raw)
    if not shape.name:
        return author, text
    if title := _first(fields, shape.title)[1]:
        text = f"{unescaped(str(title))}\n\n{text}".strip()
    header, source = _RETWEET.match(text), None
    original = _first(fields, shape.original)[1]
    if isinstance(original, dict) and isinstance(whole := _first(original, shape.text)[1], str):
        source = header[1] if header else author_name(_first(original, shape.author)[1])
        text = shape.seen(whole) if source else text
    elif reposter := author_name(_first(fields, shape.reposter)[1]):
        author, source = reposter, author
    elif not header:
        source = author_name(_first(fields, shape.first_author)[1])
    return author, f"RT @{source}: {text}" if source and text.strip() else text


def _first(fields: Mapping[str, Any], paths: Paths) -> tuple[str, Any]:
    """The first path that is filled, and its value. Failing that, the last path and None."""
    path = ""
    for path in paths:
        value = fields.get(path)
        if value is None and "." in path:
            value = _nested(fields, path)
        if value is not None and not (isinstance(value, str) and value.strip() in _MISSING):
            return path, value
    return path, None


def _nested(value: Any, path: str) -> Any:
    while path and value is not None:
        if isinstance(value, dict) and path in value:
            return value[path]
        name, _, path = path.partition(".")
        if isinstance(value, list):
            typed = (each for each in value if isinstance(each, dict) and each.get("type") == name)
            value = next(typed, None)
        else:
            value = value.get(name) if isinstance(value, dict) else None
    return value


def _date_order(
    rows: Iterator[Row], paths: Paths, options: ReadOptions, summary: Summary
) -> tuple[DateOrder, Iterator[Row]]:
    """One order for the whole column, from the first date that can be read in only one way."""
    if options.date_order or not paths:
        return options.date_order or "day-first", rows
    held, size, is_open = [], 0, False
    for row in rows:
        held.append(row)
        size += len(row.raw) + 100
        orders = possible_orders(date := _first(row.fields, paths)[1])
        if len(orders) == 1:
            return orders[0], chain(held, rows)
        is_open = is_open or bool(orders)
        if size > LONGEST_ROW or (date is not None and not is_open and iso_date(date)):
            break

    def watched() -> Iterator[Row]:
        doubtful, is_settled = None, False
        for row in chain(held, rows):
            orders = () if is_settled else possible_orders(date := _first(row.fields, paths)[1])
            if orders == ("month-first",) and doubtful:
                raise AmbiguousDates(
                    f"{row.place} has the date {date!r}, but {doubtful!r} above it was read day first. "
                    "Choose with --date-order month-first or day-first."
                )
            doubtful = date if len(orders) == 2 else doubtful
            is_settled = is_settled or orders == ("day-first",)
            yield row
        if doubtful and not is_settled:
            summary.notes.append(f"{doubtful!r} was read day first. If not, pass --date-order month-first.")

    return "day-first", watched()
