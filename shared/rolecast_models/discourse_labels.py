"""What the discourse heads read and answer."""

from collections.abc import Iterator, Sequence

from rolecast_core.document import EntityType, Status, Tense
from rolecast_core.wording import Readable

NAME_TYPES: tuple[EntityType, ...] = ("PER", "ORG", "LOC")
NAME_TAGS = ("O", *(f"{edge}-{kind}" for kind in NAME_TYPES for edge in "BI"))
STANDINGS: tuple[tuple[Status | None, Tense | None], ...] = (
    (None, None),
    ("asserted", "past"),
    ("asserted", "present"),
    ("asserted", "future"),
    ("wanted", None),
    ("possible", None),
    ("asked", None),
)
AUTHOR, NOBODY, FIRST_WORD = range(3)
"""A pointer's answers. For a holder, `NOBODY` is someone whom no word names."""
MARKS = 6
PASSAGE_WORDS = 400


def marks_of(sentences: Sequence[Sequence[Readable]], text: str) -> Iterator[int]:
    """For each visible word: whether it opens a sentence or a line, and whether a quotation is open."""
    end, is_quoted = 0, False
    for words in sentences:
        opening = 1
        for word in words:
            if word.norm:
                if "\n" in text[end : word.start]:
                    opening, is_quoted = 2, is_quoted and "\n\n" not in text[end : word.start]
                if word.norm in ('"', "«", "»"):
                    mark, before = text[word.start], text[word.start - 1 : word.start]
                    is_loose = not before.strip() and not text[word.start + 1 : word.start + 2].strip()
                    opens = not is_quoted if is_loose else before in "(:'’" or before.isspace()
                    is_quoted = mark in "«“" or (mark not in "»”" and opens)
                yield 2 * opening + is_quoted
                opening, end = 0, word.start
