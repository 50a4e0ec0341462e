"""Documents as JSON."""

import json
from typing import Any

from rolecast_core.document import Document

_LINE_BREAKS = "\x85\u2028\u2029"
"""JSON allows these in a string, but many programs would end the line there."""


def public_document(document: Document) -> dict[str, Any]:
    hidden: dict[str, Any] = {"conllu": True, "sentences": {"__all__": {"english_side"}}}
    return document.model_dump(mode="json", exclude=hidden if document.error else hidden | {"error": True})


def json_line(value: Any) -> str:
    line = json.dumps(value, ensure_ascii=False)
    for each in _LINE_BREAKS:
        line = line.replace(each, f"\\u{ord(each):04x}")
    return line + "\n"
