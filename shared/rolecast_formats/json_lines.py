"""A value as one line of JSON."""

import json
from typing import Any

_LINE_BREAKS = "\x85\u2028\u2029"
"""JSON allows these in a string, but many programs would end the line there."""


def json_line(value: Any) -> str:
    line = json.dumps(value, ensure_ascii=False)
    for each in _LINE_BREAKS:
        line = line.replace(each, f"\\u{ord(each):04x}")
    return line + "\n"
