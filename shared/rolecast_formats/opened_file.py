"""One file, opened as what it is, and the reader that its format calls for."""

import io
import re
import zipfile
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, field
from itertools import dropwhile
from typing import IO

from rolecast_core.document import Record
from rolecast_formats import prose, source
from rolecast_formats.conllu_blocks import read_blocks
from rolecast_formats.conllu_reader import block_records
from rolecast_formats.delimited import delimited_table
from rolecast_formats.detection import container_of, format_of, package_of
from rolecast_formats.errors import AmbiguousLines, CutShort, UnreadableFile
from rolecast_formats.header import Cells
from rolecast_formats.json_rows import json_rows, json_values
from rolecast_formats.markup import parse_html
from rolecast_formats.parallel import parallel_records
from rolecast_formats.press import page_text, press_table
from rolecast_formats.read_options import ReadOptions
from rolecast_formats.rows import Table, broken_record, table_of, table_records
from rolecast_formats.source import Allowance, Item, Line, Source
from rolecast_formats.summary import Summary

TABLES = ("csv", "tsv", "xlsx", "parquet", "json", "jsonl", "iramuteq")
_DESCRIPTIONS = {
    "text": "text, a document on each line",
    "paragraphs": "text, a document in each paragraph",
    "whole": "text, a document in each file (for one on each line, pass --input-format text)",
}
_LONGEST_TEXT = 100_000
"""The default limit on a document. A longer file is cut into parts."""
_CHARSET = re.compile(rb"(?is)\s*<.{0,1000}?<meta[^>]*charset=[\"']?(iso-8859-15?|windows-1252)\b")


@dataclass
class OpenedFile:
    name: str
    options: ReadOptions
    allowance: Allowance
    format: str = ""
    file: IO[bytes] = field(default_factory=io.BytesIO)
    head: list[Line] = field(default_factory=list)
    lines: Iterable[Line] = ()
    sheets: dict[str, Iterator[Cells]] = field(default_factory=dict)
    hidden_sheets: list[str] = field(default_factory=list)

    def tables(self, summary: Summary, only_head: bool = False) -> list[Table]:
        """openpyxl and pyarrow are slow to import, so they wait for a file that needs them."""
        table: Table | None
        match self.format:
            case "xlsx":
                from rolecast_formats.workbook import sheet_tables

                return sheet_tables(self.sheets, self.hidden_sheets, self.options, summary)
            case "parquet":
                from rolecast_formats.parquet import parquet_rows

                table = table_of(parquet_rows(self.file, self.allowance), lambda row: row.raw)
            case "iramuteq":
                table = prose.iramuteq_table(self.lines)
            case "json" | "jsonl":
                values = json_values(self.head, self.lines)
                values = _until_cut(values) if only_head else values
                rows = (row for value in values for row in json_rows(value, self.options))
                table = table_of(rows, lambda row: row.raw)
            case _:
                table = delimited_table(self.head, self.lines, self.options)
        return [table] if table and table.names else []

    def records(self, summary: Summary, in_folder: bool, among_several: bool) -> Iterator[Record]:
        """A file that is one text gives it an empty id."""
        if self.format in TABLES:
            yield from table_records(self.tables(summary), self.format, self.options, summary)
            return
        page = parse_html("".join(prose.bounded(self.lines)) or " ") if self.format == "html" else None
        if page is not None and (table := press_table(page)):
            yield from table_records([table], self.format, self.options, summary)
            return
        if not among_several and (self.options.text_field is not None or self.options.id_field is not None):
            raise UnreadableFile(
                f"The file is read as {self.format}, where --text-field and --id-field name nothing."
            )
        if self.format == "text" and not self.options.input_format:
            has_paragraphs = re.search(r"\n\s*\n\s*\S", "".join(line.text for line in self.head))
            self.format = "whole" if in_folder or (among_several and has_paragraphs) else "text"
            self.check_lines()
        counts = summary.counts[_DESCRIPTIONS.get(self.format, self.format)]
        for record in self._plain_records(summary) if page is None else _parts(page_text(page)):
            counts["records"] += 1
            yield record

    def check_lines(self) -> None:
        if self.format == "text" and prose.is_wrapped([line.text for line in self.head]):
            raise AmbiguousLines(
                "The text is hard-wrapped: its lines stop in mid-sentence, so they are not documents. "
                "Pass --input-format paragraphs, --input-format whole for the file as one document, or "
                "--input-format text for each line (the field `input_format` of an upload)."
            )

    def _plain_records(self, summary: Summary) -> Iterable[Record]:
        match self.format:
            case "conllu":
                return (record for _, record in block_records(read_blocks(self.lines)))
            case "parallel":
                return parallel_records(self.lines)
            case "paragraphs":
                texts = enumerate(prose.paragraphs(self.lines), start=1)
                return (Record(id=str(position), text=text) for position, text in texts)
            case "whole":
                return _parts(prose.whole_text(list(prose.bounded(self.lines))))
            case "subtitles":
                return _parts(prose.subtitle_text(prose.bounded(self.lines)))
            case "docx":
                return _parts(prose.word_text(self.file))
            case "pdf":
                text, blank = prose.pdf_text(self.file)
                if blank:
                    summary.notes.append(f"{self.name or 'The PDF'} has no text on {blank:,} of its pages.")
                return _parts(text)
        return _line_records(self.lines)


@contextmanager
def open_file(
    file: Source, name: str, options: ReadOptions, allowance: Allowance, only_head: bool = False
) -> Iterator[OpenedFile]:
    opened = OpenedFile(name or source.name_of(file, ""), options, allowance)
    # An archive's member cannot be measured without being unpacked.
    measure_first = not (only_head or isinstance(file, zipfile.ZipExtFile))
    with source.open_bytes(file, allowance, measure_first) as content, ExitStack() as stack:
        if container := container_of(start := content.peek(), opened.name, options):
            opened.format = container
            opened.file = stack.enter_context(source.seekable(file, content, allowance))
            if container in ("zip", "xlsx", "docx"):
                _open_package(opened, stack)
        else:
            declared = found[1].decode() if (found := _CHARSET.match(start)) else None
            lines = source.decode(content, options.encoding or declared)
            lines = dropwhile(lambda line: line.text.isspace(), _until_cut(lines) if only_head else lines)
            opened.head, lines = source.look_ahead(lines, lambda line: line.text)
            opened.lines = opened.head if only_head else lines
            opened.format = format_of(opened.head, options, opened.name)
        yield opened


def _until_cut(items: Iterable[Item]) -> Iterator[Item]:
    with suppress(CutShort):
        yield from items


def _open_package(opened: OpenedFile, stack: ExitStack) -> None:
    with source.unless_damaged("a zip archive, an xlsx workbook or a Word document"):
        entries = zipfile.ZipFile(opened.file).infolist()
    opened.format = package_of([entry.filename for entry in entries]) or "zip"
    size = sum(entry.file_size for entry in entries)
    if opened.format != "zip":
        opened.allowance.spend(size)
    if opened.format == "docx":
        source.check_whole(size)
    if opened.format == "xlsx":
        from rolecast_formats.workbook import open_sheets

        opened.sheets, opened.hidden_sheets = stack.enter_context(open_sheets(opened.file))


def _line_records(lines: Iterable[Line]) -> Iterator[Record]:
    filled = (line for line in source.first_pieces(lines) if line.text.strip())
    for position, line in enumerate(filled, start=1):
        if line.too_long:
            yield broken_record(str(position), f"Line {line.number}", source.ROW_TOO_LONG, line.text)
        else:
            yield Record(id=str(position), text=line.text.rstrip())


def _parts(text: str) -> Iterator[Record]:
    """Cut after a paragraph, or failing that a sentence or a word."""
    start, number = 0, int(len(text) > _LONGEST_TEXT)
    while start < len(text):
        end = start + _LONGEST_TEXT
        if end < len(text):
            cuts = (text.rfind(mark, start + _LONGEST_TEXT // 2, end) + 1 for mark in ("\n", ". ", " "))
            end = next(filter(None, cuts), end)
        yield Record(id=f"part-{number}" if number else "", text=text[start:end].strip())
        start, number = end, number + 1
