"""Tells what a file is from its first bytes, its name and its first lines."""

import re
from collections.abc import Sequence

from rolecast_formats.delimited import find_layout
from rolecast_formats.errors import NoText, WrongEncoding
from rolecast_formats.parallel import is_parallel
from rolecast_formats.prose import CUE_TIMES, STARRED_LINE
from rolecast_formats.read_options import InputFormat, ReadOptions
from rolecast_formats.source import Line, suffix_of

_SUFFIXES: dict[InputFormat, tuple[str, ...]] = {
    "csv": (".csv",),
    "tsv": (".tsv", ".tab"),
    "xlsx": (".xlsx",),
    "parquet": (".parquet",),
    "jsonl": (".jsonl", ".ndjson"),
    "json": (".json",),
    "conllu": (".conllu", ".conllup", ".conll"),
    "subtitles": (".srt", ".vtt"),
    "html": (".html", ".htm"),
    "docx": (".docx",),
    "pdf": (".pdf",),
}
_CONTAINERS = {
    "zip": rb"PK(?:\x03\x04|\x05\x06)",
    "parquet": rb"PAR1\x15",
    "pdf": rb"\s*%PDF-",
    "tar": rb".{257}ustar",
}
_UNREAD = {
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|II\*\0|MM\0\*|RIFF....WEBP": "an image. Run it through OCR first",
    rb"ID3[\2-\4]|OggS\0|fLaC\0|RIFF....(?:WAVE|AVI)|\0...ftyp|\x1aE\xdf\xa3": "sound or video",
    rb"\xd0\xcf\x11\xe0": "an old or a locked Word or Excel file. Save it as docx or xlsx, with no password",
    rb"\{\\rtf": "RTF. Save it as docx",
    rb"7z\xbc\xaf|Rar!\x1a": "a 7z or RAR archive. Unpack it, and give the folder",
    rb"SQLite format 3\0|ARROW1\0|RD[XA]\d\n|X\n\0\0\0|\$FL[23]@|<stata_dta>|\x80[\2-\5]": (
        "a database, or the data of R, Python, SPSS or Stata. Export it as CSV or Parquet"
    ),
    rb"(?:\xef\xbb\xbf)?\s*<(?:\?xml|TEI|rss|svg)(?!.{0,500}<html)": "XML. Export its texts as CSV",
}
_PACKAGES = {
    "ppt/presentation.xml": "a PowerPoint file. Save it as PDF",
    "META-INF/container.xml": "an EPUB book. Convert it to docx",
    "META-INF/manifest.xml": "an OpenDocument file. Save it as docx or xlsx",
}
_HTML = re.compile(r"(?i)\s*(?:<\?xml[^>]*>\s*|<!--[^>]*>\s*)*<(?:!doctype html|html|head|body|article)\b")
_JSON = re.compile(r'\s*(?:(window\.YTD\.|\[\s*(?:\{\s*"|"[^"\n]*"\s*[,\]]|\]\s*$))|\{\s*"[^"\n]*"\s*:)')
_BARE_STARS = re.compile(r"\*{4} *\n.+\n(?s:.*)\n\*{4} *\n")
_CONLLU = re.compile(r"# *global\.columns *=|1(?:-\d+)?(?:\t[^\t]+){5}\t(?:\d+|_)(?:\t[^\t]+){3}")


def _format_of_name(name: str) -> InputFormat | None:
    suffix = suffix_of(name)
    return next((each for each in _SUFFIXES if suffix in _SUFFIXES[each]), None)


def container_of(start: bytes, name: str, options: ReadOptions) -> str | None:
    """None for text. Refuses, by what it is, a file that we cannot read."""
    for container, signature in _CONTAINERS.items():
        if re.match(signature, start, re.DOTALL):
            return container
    for signature, kind in _UNREAD.items():
        if not options.input_format and re.match(signature, start, re.DOTALL):
            raise NoText(f"The file is {kind}.")
    if not options.encoding and start[:1000].count(0) > 3:
        if b"\0\0\0" in start[:1000] and not start.startswith(b"\xff\xfe"):
            raise NoText("The file is binary data, and not text.")
        raise WrongEncoding("The file is not UTF-8 text. If it is UTF-16, pass --encoding utf-16.")
    stated = options.input_format or _format_of_name(name)
    return stated if start and stated in ("xlsx", "docx", "parquet", "pdf") else None


def package_of(names: Sequence[str]) -> InputFormat | None:
    """What a zip file is, by the names in it. None for a plain archive."""
    if kind := next((kind for name, kind in _PACKAGES.items() if name in names), None):
        raise NoText(f"The file is {kind}.")
    if "[Content_Types].xml" not in names:
        return None
    return "docx" if any(name.startswith("word/") for name in names) else "xlsx"


def format_of(head: Sequence[Line], options: ReadOptions, name: str) -> InputFormat:
    if options.input_format:
        return options.input_format
    found = _format_of_name(name) or _format_of_content(head, options, name)
    may_be_pairs = found in ("text", "tsv", "csv") and options.text_field is None and options.id_field is None
    if may_be_pairs and any("\t" in line.text for line in head):
        layout = find_layout(head, options)
        if not (layout and layout.names_text and layout.position == 0) and is_parallel(head):
            return "parallel"
    return found


def _format_of_content(head: Sequence[Line], options: ReadOptions, name: str) -> InputFormat:
    """Plain text, unless the lines plainly are something else. Excel calls its TSV ".txt"."""
    start = "".join(line.text for line in head)
    if opening := _JSON.match(start):
        return "json" if opening[1] else "jsonl"
    if _HTML.match(start):
        return "html"
    if start.startswith("WEBVTT") or any(CUE_TIMES.match(line.text) for line in head[:2]):
        return "subtitles"
    if _BARE_STARS.match(start) or any(STARRED_LINE.match(line.text) for line in head):
        return "iramuteq"
    if suffix_of(name) in (".js", ".css", ".xml"):
        raise NoText("The file is code or XML. To read it as text, pass --input-format text.")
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
