"""Reads a dictionary of verbs: on each line a verb, a bar, then its rolesets with the commonest first."""

import unicodedata
from pathlib import Path

from rolecast_core.errors import BadInput
from rolecast_core.rolesets import rolesets
from rolecast_formats.source import utf8_lines

_NEXT_SENSE = 0.4
"""How common a sense is taken to be, beside the one before it."""


def read_dictionary(path: Path) -> dict[str, dict[str, float]]:
    """Each verb's rolesets, weighted so that the first has 1."""
    entries: dict[str, dict[str, float]] = {}
    for number, line in utf8_lines(path):
        written, _, senses = unicodedata.normalize("NFC", line).lower().replace("’", "'").partition("|")
        verb, names = " ".join(written.split()), senses.replace(",", " ").split()
        if line.strip() and not (verb and names):
            raise BadInput(f"{path}, line {number}: expected a verb, a bar, then its rolesets.")
        for rank, name in enumerate(names):
            if name not in rolesets():
                raise BadInput(f"{path}, line {number}: the frame files have no roleset {name}.")
            entries.setdefault(verb, {}).setdefault(name, _NEXT_SENSE**rank)
    if not entries:
        raise BadInput(f"{path} is empty.")
    return entries
