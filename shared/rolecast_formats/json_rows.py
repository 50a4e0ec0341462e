"""JSON Lines, a JSON array, or indented objects one after another, a value at a time."""

import json
import math
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from typing import Any

from pydantic_core import from_json

from rolecast_formats.errors import CutShort, UnreadableFile
from rolecast_formats.json_pages import WRAPPERS, unwrapped
from rolecast_formats.read_options import ReadOptions
from rolecast_formats.rows import Row, Table, flatten
from rolecast_formats.source import LONGEST_ROW, ROW_TOO_LONG, Line, first_pieces, look_ahead

DEEPEST_NESTING = 64
_TOO_DEEP = f"the JSON is nested deeper than the limit of {DEEPEST_NESTING} levels"
_STRUCTURE = re.compile(r'"(?:[^"\\]|\\.)*+"|["\[\]{},]', re.DOTALL)
_BETWEEN_VALUES = re.compile(r"[\s,]*")
_BEFORE_THE_ARRAY = re.compile(
    r'\s*window\.YTD\.[\w.]+\s*=\s*|\s*(\{.{0,5000}?"orderedItems"\s*:\s*)(?=\[)', re.DOTALL
)
"""In the archives of X and of Mastodon, whose one array is of any size."""
_PIECE = 1 << 16
_DECODER = json.JSONDecoder(strict=False)
_INDENTED_OBJECT = re.compile(rf'\{{(?:\s*"(?:{"|".join(WRAPPERS)})"\s*:\s*\[\s*\{{?)?')
_SURROGATE = re.compile("[\ud800-\udfff]")


def json_values(head: Sequence[Line], lines: Iterable[Line]) -> Iterator[Line]:
    """The text of each value, with the line where it starts."""
    if lead := _BEFORE_THE_ARRAY.match("".join(line.text for line in head)):
        return delimited_values(lines, start=lead.end(), is_inner=bool(lead[1]))
    opening, following, *_ = [*(line.text.strip() for line in head if line.text.strip()), "", ""]
    is_stray_row = opening.endswith("]") and following.startswith("{")
    if (opening.startswith("[") and not is_stray_row) or _INDENTED_OBJECT.fullmatch(opening):
        return delimited_values(lines)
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
    try:
        # This quick parser refuses what is doubtful, which the slow one then names or mends.
        value, unreadable = from_json("" if line.too_long else line.text, allow_inf_nan=False), None
        is_sound = line.text.count("{") + line.text.count("[") <= DEEPEST_NESTING or not _is_deep(value)
    except ValueError:
        (value, unreadable), is_sound = _parse(line), False
    items = None
    # An object that is too deep to measure is refused as a row.
    with suppress(RecursionError):
        items = unwrapped(value, options) if isinstance(value, dict) else None
    if items is None:
        fields, fault = _fields(value, is_sound)
        yield Row(place, fields, line.text, unreadable or fault)
    for number, item in enumerate(items or (), start=1):
        fields, fault = _fields(item, is_sound)
        raw = json.dumps(fields, ensure_ascii=False) if fault else line.text
        yield Row(f"{place}, item {number}", fields, raw, fault)


def _is_deep(value: Any) -> bool:
    level = [value]
    for _ in range(DEEPEST_NESTING):
        inner = (each.values() if type(each) is dict else each for each in level)
        if not (level := [each for values in inner for each in values if type(each) in (dict, list)]):
            return False
    return True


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


def _fields(value: Any, is_sound: bool = False) -> tuple[dict[str, Any], str | None]:
    fields = {"text": value} if isinstance(value, str) else value
    if not isinstance(fields, dict):
        return {}, "the row is neither a JSON object nor a string"
    if not is_sound and (fault := _fault(fields)):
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


def delimited_values(
    lines: Iterable[Line], longest: int | None = None, start: int = 0, is_inner: bool = False
) -> Iterator[Line]:
    """The values of arrays, or values one after another. A fault in one leaves the others whole."""
    rest, text, at, number, last, in_array = iter(lines), "", start, 0, 1, False
    while piece := _next_piece(rest, max(_PIECE, len(text))):
        text += "".join([line.text for line in piece])
        number, counted = number or piece[0].number, 0
        while (at := _BETWEEN_VALUES.match(text, at).end()) < len(text):  # type: ignore[union-attr]
            number, counted = number + text.count("\n", counted, at), at
            if text[at] == ("]" if in_array else "["):
                if in_array and is_inner:
                    return
                in_array, at = not in_array, at + 1
            elif end := _end_of_value(text, at, number):
                yield Line(last := number, text[at:end])
                at = end
            else:
                break
        number, text, at = number + text.count("\n", counted, at), text[at:], 0
        if len(text) >= (longest or LONGEST_ROW):
            raise UnreadableFile(f"Line {number}: {ROW_TOO_LONG}, or a quote or a bracket is left open.")
    if text or in_array:
        number = number if text else last
        raise CutShort(f"The JSON is cut off, or lacks a quote or a bracket, from line {number} on.")


def _next_piece(lines: Iterator[Line], size: int) -> list[Line]:
    piece = []
    for line in lines:
        piece.append(line)
        if (size := size - len(line.text)) <= 0:
            break
    return piece


def _end_of_value(text: str, start: int, number: int) -> int | None:
    """None if it goes on past this text."""
    if text[start] == "{":
        with suppress(ValueError, RecursionError):
            return _DECODER.raw_decode(text, start)[1]
    depth = 0
    for mark in _STRUCTURE.finditer(text, start):
        if mark[0] == '"':
            return None
        if not depth and mark[0] in (",", "]") and mark.start() > start:
            return mark.start()
        depth += (mark[0] in ("[", "{")) - (mark[0] in ("]", "}"))
        if not 0 <= depth <= DEEPEST_NESTING * 10:
            raise UnreadableFile(f"Line {number}: {_TOO_DEEP if depth > 0 else 'a bracket is astray'}.")
        if not depth and mark[0] in ("]", "}"):
            return mark.end()
    return None
