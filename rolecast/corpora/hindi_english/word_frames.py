"""Reads references that name each predicate and argument by one of its words."""

import unicodedata
from pathlib import Path

from rolecast.corpora.hindi_english.data_files import json_lines
from rolecast.corpora.hindi_english.tweets import ROLES
from rolecast_core.document import Frozen
from rolecast_core.errors import BadInput
from rolecast_hindi.sentences import tokenize

Named = tuple[str, list[tuple[str, str]]]
"""A predicate, and each argument's role and word."""


class _Frame(Frozen):
    predicate: str
    arguments: dict[str, str | tuple[str, ...]]
    """By role, a word inside the argument, or one for each argument with that role."""


class _Line(Frozen):
    text: str
    frames: tuple[_Frame, ...]


def read_word_frames(path: Path) -> list[tuple[str, list[Named]]]:
    """Each text with its frames."""
    lines = json_lines(path, _Line, "sentences")
    return [(line.text, [_checked(each, line.text, place) for each in line.frames]) for place, line in lines]


def _checked(frame: _Frame, text: str, place: str) -> Named:
    """Each fault would otherwise count against the labeller, whatever it answered."""
    arguments = [
        (role.upper().replace("_", "-"), word)  # The paper writes ARGM_PRX for ARGM-PRX.
        for role, words in frame.arguments.items()
        for word in ([words] if isinstance(words, str) else words)
    ]
    if unknown := [role for role, _ in arguments if role not in ROLES]:
        raise BadInput(f"{place}: {unknown[0]} is not a role. The roles are {', '.join(ROLES)}.")
    for word in (frame.predicate, *(word for _, word in arguments)):
        if not holds(text, word):
            raise BadInput(f"{place}: “{word}” is not a word of the text.")
    return frame.predicate, arguments


def holds(text: str, word: str) -> bool:
    """A word that we cut in two, such as "don't", is held where either part is."""
    return not _forms(text).isdisjoint(_forms(word))


def _forms(text: str) -> set[str]:
    return {each.form for each in tokenize(unicodedata.normalize("NFC", text.lower()))}
