"""JSON Lines, a JSON array, or indented objects one after another, a value at a time."""

import json
import math
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from typing import Any

from rolecast_formats.errors import CutShort, UnreadableFile
from rolecast_formats.json_pages import WRAPPERS, unwrapped
from rolecast_formats.read_options import ReadOptions
from rolecast_formats.rows import Row, Table, flatten
from rolecast_formats.source import LONGEST_ROW, ROW_TOO_LONG, Line, first_pieces, look_ahead

DEEPEST_NESTING = 64
_TOO_DEEP = f"the JSON is nested deeper than the limit of {DEEPEST_NESTING} levels"
_STRUCTURE = re.compile(r'["\\\[\]{},]')
_INDENTED_OBJECT = re.compile(rf'\{{(?:\s*"(?:{"|".join(WRAPPERS)})"\s*:\s*\[\s*\{{?)?')
_SURROGATE = re.compile("[\ud800-\udfff]")


def json_values(head: Sequence[Line], lines: Iterable[Line]) -> Iterator[Line]:
    """The text of each value, with the line where it starts."""
    opening, following, *_ = [*(line.text.strip() for line in head if line.text.strip()), "", ""]
    is_stray_row = opening.endswith("]") and following.startswith("{")
    if (opening.startswith("[") and not is_stray_row) or _INDENTED_OBJECT.fullmatch(opening):
        return _delimited_values(lines, in_array=opening.startswith("["))
    return (line for line in first_pieces(lines) if line.text.strip())


def json_table(values: Iterable[Line], options: ReadOptions) -> Table:
    parsed = (row for value in values for row in _rows(value, options))
    head, rows = look_ahead(parsed, lambda row: len(row.raw))
    names = tuple({name: None for row in head for name in flatten(row.fields)})
    if not names and head:
        raise UnreadableFile(f"{head[0].place}: {head[0].fault or 'the object has no fields'}.")
    return Table(names, rows)


def parse_object(text: str) -> dict[str, Any]:
    """The sound fields of one value. A string comes as `{"text": ...}`."""
    return _fields(_parse(Line(0, text))[0])[0]


def _rows(line: Line, options: ReadOptions) -> Iterator[Row]:
    place = f"Line {line.number}"
    value, unreadable = _parse(line)
    items = None
    # An object that is too deep to measure is refused as a row.
    with suppress(RecursionError):
        items = unwrapped(value, options) if isinstance(value, dict) else None
    if items is None:
        fields, fault = _fields(value)
        yield Row(place, fields, line.text, unreadable or fault)
    for number, item in enumerate(items or (), start=1):
        fields, fault = _fields(item)
        yield Row(f"{place}, item {number}", fields, json.dumps(fields, ensure_ascii=False), fault)


def _parse(line: Line) -> tuple[Any, str | None]:
    if line.too_long:
        return {}, ROW_TOO_LONG
    try:
        text = line.text.strip().removesuffix(",")
        return json.loads(text, strict=False, parse_constant=lambda _: None, parse_float=_finite), None
    except RecursionError:
        return {}, _TOO_DEEP
    except ValueError as error:
        cause = (
            error.msg.removesuffix(" at")
            if isinstance(error, json.JSONDecodeError)
            else "a number is too long"
        )
        return {}, f"the row is not valid JSON ({cause})"


def _fields(value: Any) -> tuple[dict[str, Any], str | None]:
    fields = {"text": value} if isinstance(value, str) else value
    if not isinstance(fields, dict):
        return {}, "the row is neither a JSON object nor a string"
    if fault := _fault(fields):
        return {name: each for name, each in fields.items() if not _fault({name: each})}, fault
    return fields, None


def _finite(literal: str) -> float | str:
    return number if math.isfinite(number := float(literal)) else literal


def _fault(fields: dict[str, Any]) -> str | None:
    """What JSON allows, but no result could be written with."""
    level: list[Any] = [fields]
    for _ in range(DEEPEST_NESTING + 1):
        if any(isinstance(value, str) and _SURROGATE.search(value) for value in level):
            return "the row holds half of a surrogate pair, which is not Unicode text"
        containers = [value for value in level if isinstance(value, dict | list)]
        if not containers:
            return None
        level = [
            inner
            for each in containers
            for inner in ((*each, *each.values()) if isinstance(each, dict) else each)
        ]
    return _TOO_DEEP


def _delimited_values(lines: Iterable[Line], in_array: bool) -> Iterator[Line]:
    """Cuts at brackets and commas outside strings, so a fault in one value leaves the others whole."""
    outside = int(in_array)
    depth, in_string, escaped = 0, False, -1
    pieces: list[str] = []
    size, first_line, last_line = 0, None, 1
    for line in lines:
        start = 0
        for mark in _STRUCTURE.finditer(line.text):
            character, at = mark[0], mark.start()
            if at == escaped:
                continue
            if character == '"':
                in_string = not in_string
            elif character == "\\":
                escaped = at + 1
            elif not in_string:
                before = depth
                depth += (character in "[{") - (character in "]}")
                if not 0 <= depth <= DEEPEST_NESTING * 10:
                    raise UnreadableFile(
                        f"Line {line.number}: {_TOO_DEEP if depth > 0 else 'a bracket is astray'}."
                    )
                closes_value = before > depth == outside
                if closes_value or min(before, depth) < outside or (character == "," and depth == outside):
                    text = "".join([*pieces, line.text[start : at + closes_value]])
                    if text.strip():
                        last_line = first_line or line.number
                        yield Line(last_line, text.strip())
                    pieces, size, first_line, start = [], 0, None, at + 1
        escaped = 0 if escaped == len(line.text) else -1
        if first_line or line.text[start:].strip():
            first_line = first_line or line.number
            pieces.append(line.text[start:])
            size += len(pieces[-1])
        if size >= LONGEST_ROW:
            raise UnreadableFile(f"Line {first_line}: {ROW_TOO_LONG}, or a quote or a bracket is left open.")
    if depth or first_line:
        raise CutShort(
            f"The JSON is cut off, or lacks a quote or a bracket, from line {first_line or last_line} on."
        )
