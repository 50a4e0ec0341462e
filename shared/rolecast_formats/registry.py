"""Every output format, for the command line, the gateway and job results alike."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import starmap
from pathlib import PurePath
from typing import Any, Literal

from rolecast_claims.attribution import Attribution
from rolecast_claims.propositions import propositions
from rolecast_core.document import Document, Frame
from rolecast_formats.allennlp import allennlp_lines
from rolecast_formats.bilingual import bilingual_lines
from rolecast_formats.conllu_blocks import Block
from rolecast_formats.conllu_sentences import sentence_blocks
from rolecast_formats.conllu_writers import CONLLUP_HEADER, conllu, conllu11, conllup
from rolecast_formats.errors import UnknownFormat
from rolecast_formats.json_lines import json_line
from rolecast_formats.proposition_table import table
from rolecast_formats.source import suffix_of
from rolecast_formats.table_writers import Rows, csv_pieces, parquet_pieces, xlsx_pieces

FormatName = Literal[
    "conllu", "conllu11", "conllup", "json", "jsonl", "bilingual", "allennlp", "propositions", "csv", "xlsx",
    "parquet", "full",
]  # fmt: skip

_MEDIA_TYPES = {
    ".json": "application/json",
    ".jsonl": "application/x-ndjson",
    ".csv": "text/csv; charset=utf-8",
    ".xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    ".parquet": "application/vnd.apache.parquet",
}
_UNATTRIBUTED = Attribution()

Entry = Callable[[Document, int, Attribution], str]
"""One document, given its position in the file from 1."""


def _public_line(document: Document, *_: object) -> str:
    hidden: dict[str, Any] = {"conllu": True, "sentences": {"__all__": {"english_side"}}}
    hidden |= {} if document.error else {"error": True}
    return json_line(document.model_dump(mode="json", exclude=hidden))


@dataclass(frozen=True)
class OutputFormat:
    name: FormatName
    suffix: str
    description: str
    entry: Entry = _public_line
    header: str = ""
    tabulate: Callable[[Mapping[str, type], Rows], Iterator[bytes]] | None = None
    """For a table of propositions, in place of `entry`."""

    @property
    def media_type(self) -> str:
        return _MEDIA_TYPES.get(self.suffix, "text/plain; charset=utf-8")

    def write(
        self,
        documents: Iterable[Document],
        attribution: Attribution = _UNATTRIBUTED,
        fields: Iterable[str] | None = None,
    ) -> Iterator[bytes]:
        """Piece by piece. `fields` are the user's columns, where they are known beforehand."""
        if self.tabulate:
            yield from self.tabulate(*table(documents, attribution, fields))
            return
        position, is_array = 0, self.name == "json"
        for position, document in enumerate(documents, start=1):
            lead = ("[" if position == 1 else ",") if is_array else self.header * (position == 1)
            yield (lead + self.entry(document, position, attribution)).encode()
        if is_array:
            yield b"]\n" if position else b"[]\n"
        elif not position:
            yield self.header.encode()

    def write_one(self, document: Document, attribution: Attribution = _UNATTRIBUTED) -> bytes:
        """The answer about a single text, where `json` is an object and not an array."""
        return b"".join(FORMATS["jsonl" if self.name == "json" else self.name].write([document], attribution))


def _by_sentence(write: Callable[[Block, tuple[Frame, ...]], str]) -> Entry:
    return lambda document, position, _: "".join(starmap(write, sentence_blocks(document, position)))


def _proposition_lines(document: Document, _: int, attribution: Attribution) -> str:
    if document.error:
        return json_line(document.model_dump(mode="json", include={"id", "meta", "error"}))
    return "".join(json_line(each.model_dump(mode="json")) for each in propositions(document, attribution))


_FORMATS = (
    OutputFormat("conllu", ".conllu", "CoNLL-U, with the roles in MISC", _by_sentence(conllu)),
    OutputFormat(
        "conllu11",
        ".conllu",
        "CoNLL-U with BIO labels in an eleventh column, a block for each predicate",
        _by_sentence(conllu11),
    ),
    OutputFormat(
        "conllup",
        ".conllup",
        "CoNLL-U Plus with the columns of Universal Propositions 2.0",
        _by_sentence(conllup),
        header=CONLLUP_HEADER,
    ),
    OutputFormat("json", ".json", "JSON documents"),
    OutputFormat("jsonl", ".jsonl", "A JSON document on each line"),
    OutputFormat(
        "bilingual",
        ".jsonl",
        "A sentence, its translation, the frames of both and their links on each line",
        lambda document, *_: bilingual_lines(document),
    ),
    OutputFormat(
        "allennlp",
        ".jsonl",
        "The answer of AllenNLP's role labeller, a sentence on each line",
        lambda document, *_: allennlp_lines(document),
    ),
    OutputFormat(
        "propositions", ".jsonl", "A flat record for each frame, for stance detection", _proposition_lines
    ),
    OutputFormat("csv", ".csv", "The propositions as a table for a spreadsheet", tabulate=csv_pieces),
    OutputFormat("xlsx", ".xlsx", "The same table as an Excel workbook", tabulate=xlsx_pieces),
    OutputFormat("parquet", ".parquet", "The same table for R and pandas", tabulate=parquet_pieces),
    OutputFormat(
        "full",
        ".jsonl",
        "A JSON document on each line, with its labelled translation and all that other formats need",
        lambda document, *_: json_line(document.model_dump(mode="json")),
    ),
)
FORMATS: dict[FormatName, OutputFormat] = {each.name: each for each in _FORMATS}


def format_for(name: str | None, path: PurePath | None = None) -> OutputFormat:
    """The format that was asked for, or else the one that the file's suffix names, or else CoNLL-U."""
    if name is None:
        suffix = suffix_of(path.name) if path else ""
        return next((each for each in _FORMATS if each.suffix == suffix), FORMATS["conllu"])
    if found := next((each for each in _FORMATS if each.name == name), None):
        return found
    raise UnknownFormat(f"There is no format named {name!r}. The formats are: {', '.join(FORMATS)}.")
