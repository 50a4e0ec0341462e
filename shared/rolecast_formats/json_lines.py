"""Documents as JSON."""

import json
from typing import Any

from rolecast_core.document import Document

_LINE_BREAKS = {code: f"\\u{code:04x}" for code in (0x85, 0x2028, 0x2029)}
"""JSON allows these in a string, but many programs would end the line there."""


def public_document(document: Document) -> dict[str, Any]:
    hidden: dict[str, Any] = {"conllu": True, "sentences": {"__all__": {"english_side"}}}
    return document.model_dump(mode="json", exclude=hidden if document.error else hidden | {"error": True})


def json_line(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False).translate(_LINE_BREAKS) + "\n"
