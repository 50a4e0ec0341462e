"""A CoNLL-U sentence as comments and ten columns, and the reading of a file into such blocks.

The `conllu` library is not used here: it rewrites what it parses, and an input has to come back as it was.
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from operator import attrgetter

from rolecast_formats.source import LONGEST_ROW, ROW_TOO_LONG, Line, first_pieces

COLUMNS = ("ID", "FORM", "LEMMA", "UPOS", "XPOS", "FEATS", "HEAD", "DEPREL", "DEPS", "MISC")
UP_COLUMNS = ("UP:PRED", "UP:ARGHEADS", "UP:ARGSPANS")
COLUMNS_COMMENT = "global.columns"
EMPTY = "_"
NO_SPACE = "SpaceAfter=No"
NO_WORDS = "Empty=Yes"
"""Udapi's mark for the one stand-in word of a sentence that has none."""
NO_SENSE = ".XX"
"""After a lemma, PropBank's mark for a predicate that has no roleset."""
RUN_COMMENTS = ("rolecast", "flags", "error", "corrected", "claims")
"""What a run says of its own work, and a later run replaces."""

_CELLS = attrgetter(*map(str.lower, COLUMNS))
_ID = re.compile(r"[0-9]{1,9}(?:[-.][0-9]{1,9})?")
_HEAD = re.compile(r"[0-9]{1,9}|_")


@dataclass(slots=True)
class WordLine:
    """Of a word, a contraction or an empty node."""

    id: str
    form: str = EMPTY
    lemma: str = EMPTY
    upos: str = EMPTY
    xpos: str = EMPTY
    feats: str = EMPTY
    head: str = EMPTY
    deprel: str = EMPTY
    deps: str = EMPTY
    misc: str = EMPTY

    @property
    def attributes(self) -> list[str]:
        return [] if self.misc == EMPTY else self.misc.split("|")

    def add(self, attribute: str) -> None:
        self.misc = "|".join([*self.attributes, attribute])

    def __str__(self) -> str:
        return "\t".join(_CELLS(self))


@dataclass
class Block:
    comments: list[str]
    rows: list[WordLine]
    """In the ten standard columns, whichever the file has."""
    line: int = 0
    """Where it starts in its file, or where its fault is."""
    columns: tuple[str, ...] = COLUMNS
    propositions: dict[str, list[str]] = field(default_factory=dict)
    """The three columns of Universal Propositions, by word id."""
    fault: str | None = None

    @cached_property
    def words(self) -> list[WordLine]:
        """Without the rows of contractions and of empty nodes."""
        return [row for row in self.rows if row.id.isdecimal()]

    @cached_property
    def notes(self) -> dict[str, str]:
        """The comments that have the form `key = value`."""
        return {comment_key(line): line.partition("=")[2].strip() for line in self.comments if "=" in line}

    def __str__(self) -> str:
        return "\n".join([*self.comments, *map(str, self.rows)]) + "\n\n"


def comment_key(line: str) -> str:
    return line[1:].partition("=")[0].strip()


def read_blocks(lines: Iterable[Line]) -> Iterator[Block]:
    columns: tuple[str, ...] = COLUMNS
    pending: list[Line] = []
    size = 0
    for line in first_pieces(lines):
        if lists_columns := line.text.startswith("#") and comment_key(line.text) == COLUMNS_COMMENT:
            columns = tuple(line.text.partition("=")[2].split())
        if line.text.strip():
            # Blocks have the standard columns, so their list stays only if it is still true.
            if size < LONGEST_ROW and (columns == COLUMNS or not lists_columns):
                pending.append(line)
            size += len(line.text)
        # Comments that stand alone, such as a title, go with the sentence after them.
        elif pending and (size >= LONGEST_ROW or not pending[-1].text.startswith("#")):
            yield _block(pending, columns, size)
            pending, size = [], 0
    if any(not line.text.startswith("#") for line in pending):
        yield _block(pending, columns, size)


def _block(lines: list[Line], columns: tuple[str, ...], size: int) -> Block:
    block, words = Block([], [], lines[0].number, columns), 0
    faults = [(block.line, ROW_TOO_LONG)] if size >= LONGEST_ROW else []
    for number, text in lines:
        if text.startswith("#"):
            block.comments.append(text.rstrip())
            continue
        values = [value.strip(" \n") or EMPTY for value in text.rstrip(" \n").split("\t")]
        cells = dict(zip(columns, values, strict=False))
        row = WordLine(*[cells.pop(column, EMPTY) for column in COLUMNS])
        block.propositions[row.id] = [cells.pop(column, EMPTY) for column in UP_COLUMNS]
        for column, value in cells.items():
            if value != EMPTY:
                row.add(f"{column}={value.replace('|', ',')}")
        block.rows.append(row)
        words += row.id.isdecimal()
        if len(values) < len(columns):
            faults.append((number, f"the row has {len(values)} of its {len(columns)} tab-separated columns"))
        elif fault := _row_fault(row, words):
            faults.append((number, fault))
    if not words:
        faults.append((block.line, "the sentence has no words"))
    if faults:
        block.line, block.fault = faults[0]
    return block


def _row_fault(row: WordLine, words: int) -> str | None:
    if not _ID.fullmatch(row.id):
        return "the row does not start with a word id"
    if row.id.isdecimal() and row.id != str(words):
        return f"word {row.id} stands where word {words} should; is an empty line missing?"
    first, _, last = row.id.partition("-")
    if last and not words + 1 == int(first) < int(last):
        return f"the range {row.id} does not stand just before its words"
    return None if _HEAD.fullmatch(row.head) else "HEAD is neither a word id nor _"


def propbank_role(role: str) -> str:
    """Of a role that may be spelt A0, as in Universal Propositions."""
    return re.sub(r"^((?:[RC]-)*)A(?!RG)", r"\1ARG", role)
