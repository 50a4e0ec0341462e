"""Tells a text file's format from its name, or failing that from its first lines."""

import re
from collections.abc import Sequence
from pathlib import PurePath

from rolecast_formats.delimited import find_layout
from rolecast_formats.parallel import is_parallel
from rolecast_formats.read_options import InputFormat, ReadOptions
from rolecast_formats.source import Line

_SUFFIXES: dict[str, InputFormat] = {
    ".csv": "csv",
    ".tsv": "tsv",
    ".tab": "tsv",
    ".xlsx": "xlsx",
    ".jsonl": "jsonl",
    ".ndjson": "jsonl",
    ".json": "json",
    ".conllu": "conllu",
    ".conllup": "conllu",
    ".conll": "conllu",
}
_JSON = re.compile(r'\s*(?:(\[\s*(?:\{\s*"|"[^"\n]*"\s*[,\]]|\]\s*$))|\{\s*"[^"\n]*"\s*:)')
_CONLLU = re.compile(r"# *global\.columns *=|1(?:-\d+)?(?:\t[^\t]+){5}\t(?:\d+|_)(?:\t[^\t]+){3}")


def suffix_of(name: str) -> str:
    return PurePath(name.lower().removesuffix(".gz")).suffix


def named_format(name: str) -> InputFormat | None:
    return _SUFFIXES.get(suffix_of(name))


def format_of(head: Sequence[Line], options: ReadOptions, name: str) -> InputFormat:
    if options.input_format:
        return options.input_format
    found = named_format(name) or _format_of_content(head, options, name)
    may_be_pairs = found in ("text", "tsv", "csv") and options.text_field is None and options.id_field is None
    if may_be_pairs and any("\t" in line.text for line in head):
        layout = find_layout(head, options)
        if not (layout and layout.names_text and layout.position == 0) and is_parallel(head):
            return "parallel"
    return found


def _format_of_content(head: Sequence[Line], options: ReadOptions, name: str) -> InputFormat:
    """Plain text, unless the lines plainly are something else. Excel calls its TSV ".txt"."""
    if opening := _JSON.match("".join(line.text for line in head)):
        return "json" if opening[1] else "jsonl"
    for line in head:
        if _CONLLU.match(line.text):
            return "conllu"
        if line.text.strip() and not line.text.startswith("#"):
            break
    if layout := find_layout(head, options):
        is_wide = layout.header.filled > 1 and layout.regularity > 0.5
        is_one_column = layout.position == 0 and layout.header.filled == 1 and suffix_of(name) != ".txt"
        has_named_fields = options.text_field is not None or options.id_field is not None
        if has_named_fields or (layout.names_text and (is_wide or is_one_column)):
            return "tsv" if layout.dialect.separator == "\t" else "csv"
    return "text"
