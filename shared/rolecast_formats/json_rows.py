"""JSON Lines, a JSON array, or indented objects one after another, a value at a time."""

import json
import math
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from typing import Any

from pydantic_core import from_json

from rolecast_formats.columns import names_text
from rolecast_formats.errors import CutShort, UnreadableFile
from rolecast_formats.read_options import ReadOptions
from rolecast_formats.rows import Row
from rolecast_formats.source import LONGEST_ROW, ROW_TOO_LONG, Line, first_pieces

_WRAPPERS = ("data", "statuses", "tweets", "results", "records", "items", "documents", "feed", "posts")
"""Where an API's page holds its documents."""
_ABOUT_THE_PAGE = {"includes", "meta", "search_metadata", "errors", "links", "schema", "__twarc"}
_MOST_SHARED_CHARACTERS = 1000
"""The wrapper's other fields are copied to every document, so they must be short."""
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
_INDENTED_OBJECT = re.compile(rf'\{{(?:\s*"(?:{"|".join(_WRAPPERS)})"\s*:\s*\[\s*\{{?)?')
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


def parse_object(text: str) -> dict[str, Any]:
    """The sound fields of one value. A string comes as `{"text": ...}`."""
    return _fields(_parse(Line(0, text))[0])[0]


def json_rows(line: Line, options: ReadOptions) -> Iterator[Row]:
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
        items = _unwrapped(value, options) if isinstance(value, dict) else None
    if items is None:
        fields, fault = _fields(value, is_sound)
        yield Row(place, fields, line.text, unreadable or fault)
    for number, item in enumerate(items or (), start=1):
        fields, fault = _fields(item, is_sound)
        raw = json.dumps(fields, ensure_ascii=False) if fault else line.text
        yield Row(f"{place}, item {number}", fields, raw, fault)


def _unwrapped(page: dict[str, Any], options: ReadOptions) -> list[Any] | None:
    """The documents in an API's page. None if the object is itself a document."""
    names = [name for name in _WRAPPERS if isinstance(page.get(name), list | dict)]
    if not names:
        return [] if page.keys() <= _ABOUT_THE_PAGE and isinstance(page.get("meta"), dict) else None
    name = names[0]
    is_zeeschuimer = page.get("source_platform") in ("twitter.com", "x.com") and not options.text_field
    if len(names) > 1 or is_zeeschuimer or names_text(page, options):
        return None
    if any((field or "").startswith(f"{name}.") for field in (options.text_field, options.id_field)):
        return None
    shared = {key: value for key, value in page.items() if key != name and key not in _ABOUT_THE_PAGE}
    if len(json.dumps(shared)) > _MOST_SHARED_CHARACTERS:
        return None
    users, tweets = _included(page, "users"), _included(page, "tweets")

    def joined(item: dict[str, Any]) -> dict[str, Any]:
        name = users.get(str(item.get("author_id")), {}).get("username")
        is_sound = isinstance(name, str) and len(name) <= _MOST_SHARED_CHARACTERS
        item = shared | ({"author": {"username": name}} if is_sound else {}) | item
        match item.get("referenced_tweets"):
            case [{"type": "retweeted", "id": str(id_)} as retweeted, *others] if id_ in tweets:
                item["referenced_tweets"] = [retweeted | tweets[id_], *others]
        return item

    items = page[name] if isinstance(page[name], list) else [page[name]]
    return [joined(item) if isinstance(item, dict) else item for item in items]


def _included(page: dict[str, Any], kind: str) -> dict[str, dict[str, Any]]:
    """Version 2 of Twitter's API lists the accounts and the retweeted tweets apart, by id."""
    includes = page.get("includes")
    if not (isinstance(includes, dict) and isinstance(includes.get(kind), list)):
        return {}
    return {str(each.get("id")): each for each in includes[kind] if isinstance(each, dict)}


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
    except json.JSONDecodeError as error:
        return {}, f"the row is not valid JSON ({error.msg.removesuffix(' at')})"
    except ValueError:
        return {}, "the row is not valid JSON (a number is too long)"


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
    if _is_deep(fields):
        return _TOO_DEEP
    is_broken = _SURROGATE.search(json.dumps(fields, ensure_ascii=False))
    return "the row holds half of a surrogate pair, which is not Unicode text" if is_broken else None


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
