"""The `propositions` and `csv` formats, a document at a time."""

import csv
import io
import re
from collections.abc import Iterable

from rolecast_claims.attribution import Attribution
from rolecast_claims.propositions import propositions
from rolecast_core.document import Document
from rolecast_formats.json_lines import json_line
from rolecast_formats.proposition_table import COLUMNS, as_json, rows

# A formula; digits that would be rounded or lose a zero; and the guard itself, so that it can be undone.
_ALTERED_BY_SPREADSHEETS = re.compile(r"\s*[=+\-@＝＋－＠]|['\t\r]|(?:\d{12,}|0\d+|\d+[eE]\d+)\Z")


def proposition_lines(document: Document, attribution: Attribution) -> str:
    if document.error:
        return json_line(document.model_dump(mode="json", include={"id", "meta", "error"}))
    return "".join(json_line(each.model_dump(mode="json")) for each in propositions(document, attribution))


def csv_rows(document: Document, attribution: Attribution) -> str:
    return _csv([_cell(row[column]) for column in COLUMNS] for row in rows(document, attribution))


def _cell(value: object) -> object:
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, dict):
        return as_json(value)
    return f"'{value}" if isinstance(value, str) and _ALTERED_BY_SPREADSHEETS.match(value) else value


def _csv(lines: Iterable[Iterable[object]]) -> str:
    text = io.StringIO()
    csv.writer(text).writerows(lines)
    return text.getvalue()


# Excel reads a CSV file as UTF-8 only when it starts with the byte-order mark.
CSV_HEADER = "\ufeff" + _csv([COLUMNS])
