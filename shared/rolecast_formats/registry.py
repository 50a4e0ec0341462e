"""Every output format, for the command line, the gateway and job results alike."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from pathlib import PurePath
from typing import Literal

from rolecast_claims.attribution import Attribution
from rolecast_core.document import Document
from rolecast_formats.allennlp import allennlp_lines
from rolecast_formats.bilingual import bilingual_lines
from rolecast_formats.conllu_writers import CONLLUP_HEADER, conllu, conllu11, conllup
from rolecast_formats.detection import suffix_of
from rolecast_formats.errors import UnknownFormat
from rolecast_formats.json_lines import json_line, public_document
from rolecast_formats.proposition_writers import CSV_HEADER, csv_rows, proposition_lines

FormatName = Literal[
    "conllu", "conllu11", "conllup", "json", "jsonl", "bilingual", "allennlp", "propositions", "csv", "full"
]

_TEXT = "text/plain; charset=utf-8"
_JSON_LINES = "application/x-ndjson"
_UNATTRIBUTED = Attribution()


@dataclass(frozen=True)
class OutputFormat:
    name: FormatName
    media_type: str
    suffix: str
    description: str
    entry: Callable[[Document, int, Attribution], str]
    """One document, given its position in the file from 1."""
    header: str = ""
    is_array: bool = False

    def write(self, documents: Iterable[Document], attribution: Attribution = _UNATTRIBUTED) -> Iterator[str]:
        """A piece for each document, to be encoded as UTF-8 with its line breaks as they are."""
        position = 0
        for position, document in enumerate(documents, start=1):
            lead = ("[" if position == 1 else ",") if self.is_array else self.header * (position == 1)
            yield lead + self.entry(document, position, attribution)
        if self.is_array:
            yield "]\n" if position else "[]\n"
        elif not position:
            yield self.header

    def write_one(self, document: Document, attribution: Attribution = _UNATTRIBUTED) -> str:
        """The answer about a single text, where `json` is an object and not an array."""
        return self.header + self.entry(document, 1, attribution)


FORMATS: dict[FormatName, OutputFormat] = {
    each.name: each
    for each in (
        OutputFormat(
            "conllu",
            _TEXT,
            ".conllu",
            "CoNLL-U, with the roles in MISC",
            lambda document, position, _: conllu(document, position),
        ),
        OutputFormat(
            "conllu11",
            _TEXT,
            ".conllu",
            "CoNLL-U with BIO labels in an eleventh column, a block for each predicate",
            lambda document, position, _: conllu11(document, position),
        ),
        OutputFormat(
            "conllup",
            _TEXT,
            ".conllup",
            "CoNLL-U Plus with the columns of Universal Propositions 2.0",
            lambda document, position, _: conllup(document, position),
            header=CONLLUP_HEADER,
        ),
        OutputFormat(
            "json",
            "application/json",
            ".json",
            "JSON documents",
            lambda document, *_: json_line(public_document(document)),
            is_array=True,
        ),
        OutputFormat(
            "jsonl",
            _JSON_LINES,
            ".jsonl",
            "A JSON document on each line",
            lambda document, *_: json_line(public_document(document)),
        ),
        OutputFormat(
            "bilingual",
            _JSON_LINES,
            ".jsonl",
            "A sentence, its translation, the frames of both and their links on each line",
            lambda document, *_: bilingual_lines(document),
        ),
        OutputFormat(
            "allennlp",
            _JSON_LINES,
            ".jsonl",
            "The answer of AllenNLP's role labeller, a sentence on each line",
            lambda document, *_: allennlp_lines(document),
        ),
        OutputFormat(
            "propositions",
            _JSON_LINES,
            ".jsonl",
            "A flat record for each frame, for stance detection",
            lambda document, _, attribution: proposition_lines(document, attribution),
        ),
        OutputFormat(
            "csv",
            "text/csv; charset=utf-8",
            ".csv",
            "The propositions as a table for a spreadsheet",
            lambda document, _, attribution: csv_rows(document, attribution),
            header=CSV_HEADER,
        ),
        OutputFormat(
            "full",
            _JSON_LINES,
            ".jsonl",
            "A JSON document on each line, with its labelled translation and all that other formats need",
            lambda document, *_: json_line(document.model_dump(mode="json")),
        ),
    )
}


def output_format(name: str) -> OutputFormat:
    for each in FORMATS.values():
        if each.name == name:
            return each
    raise UnknownFormat(f"There is no format named {name!r}. The formats are: {', '.join(FORMATS)}.")


def format_for(name: str | None, path: PurePath | None) -> OutputFormat:
    """The format that was asked for, or else the one that the file's suffix names, or else CoNLL-U."""
    if name is not None:
        return output_format(name)
    suffix = suffix_of(path.name) if path else ""
    return next((each for each in FORMATS.values() if each.suffix == suffix), FORMATS["conllu"])
