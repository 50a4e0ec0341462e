"""A CoNLL-U sentence as comments and ten columns, and the spelling of what goes in them.

The `conllu` library is not used here: it rewrites what it parses, and an input has to come back as it was.
"""

import json
import re
import unicodedata
from dataclasses import dataclass
from typing import Any

COLUMNS = ("ID", "FORM", "LEMMA", "UPOS", "XPOS", "FEATS", "HEAD", "DEPREL", "DEPS", "MISC")
ID, FORM, LEMMA, UPOS, XPOS, FEATS, HEAD, DEPREL, DEPS, MISC = range(len(COLUMNS))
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

_BREAKS = re.compile(r"[\s\x00-\x1f\x7f-\x9f]+")


@dataclass(frozen=True)
class Block:
    comments: list[str]
    rows: list[list[str]]

    @classmethod
    def parse(cls, text: str) -> "Block":
        lines = [line for line in text.split("\n") if line]
        comments = [line for line in lines if line.startswith("#")]
        return cls(comments, [line.split("\t") for line in lines if not line.startswith("#")])

    @property
    def words(self) -> list[list[str]]:
        """Without the rows of contractions and of empty nodes."""
        return [row for row in self.rows if row[ID].isdecimal()]

    @property
    def notes(self) -> dict[str, str]:
        """The comments that have the form `key = value`."""
        return {comment_key(line): line.partition("=")[2].strip() for line in self.comments if "=" in line}

    def __str__(self) -> str:
        return "\n".join([*self.comments, *map("\t".join, self.rows)]) + "\n\n"


def comment_key(line: str) -> str:
    return line[1:].partition("=")[0].strip()


def attributes(row: list[str]) -> list[str]:
    return [] if row[MISC] == EMPTY else row[MISC].split("|")


def add_attribute(row: list[str], attribute: str) -> None:
    row[MISC] = "|".join([*attributes(row), attribute])


def as_cell(text: str) -> str:
    """The validator takes only NFC, single spaces, and no replacement character."""
    if text.isascii() and text.isalnum():
        return text
    return unicodedata.normalize("NFC", _BREAKS.sub(" ", text).strip().replace("\ufffd", "?")) or EMPTY


def as_json(value: Any) -> str:
    """Loses nothing: what a comment cannot hold is escaped."""
    text = json.dumps(value, ensure_ascii=False)
    return text if text.isprintable() and as_cell(text) == text else json.dumps(value)


def as_name(text: str) -> str:
    """An id as it is, or as a JSON string if it has to be."""
    return (
        text if text.isprintable() and as_cell(text) == text and not text.startswith('"') else as_json(text)
    )


def up_role(role: str) -> str:
    """Universal Propositions spells ARG0 as A0, and R-ARGM-TMP as R-AM-TMP."""
    return re.sub(r"^((?:[RC]-)*)ARG", r"\1A", role)


def propbank_role(role: str) -> str:
    return re.sub(r"^((?:[RC]-)*)A(?!RG)", r"\1ARG", role)
