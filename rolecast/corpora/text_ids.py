"""Finds texts that are not ours to publish, by ids such as `tweets/opinions.txt:12`."""

import csv
import lzma
import re
from functools import cache
from pathlib import Path

_ENDS_A_SENTENCE = re.compile(r"[.!?»\"”:]\s*$")


def text_by_id(folder: Path, id_: str) -> str:
    """After the colon comes a row's `id`, the number of a row or a line, or a range of lines."""
    name, _, key = id_.rpartition(":")
    first, _, last = key.partition("-")
    try:
        texts = texts_of(folder / name)
        return as_passage([texts[str(at)] for at in range(int(first), int(last) + 1)]) if last else texts[key]
    except (OSError, KeyError) as error:
        raise ValueError(f"the text {id_} is not in {folder}") from error


def as_passage(sentences: list[str]) -> str:
    """One with no final punctuation is a headline, and ends its line."""
    ended = (each if _ENDS_A_SENTENCE.search(each) else each + "\n" for each in sentences)
    return " ".join(ended).replace("\n ", "\n")


@cache
def texts_of(path: Path) -> dict[str, str]:
    is_table, opened = ".csv" in path.suffixes, lzma.open if path.suffix == ".xz" else open
    with opened(path, "rt", encoding="utf-8", newline="" if is_table else None) as file:
        if is_table:
            rows = enumerate(csv.DictReader(file), 1)
            return {row.get("id", str(at)): row.get("text") or row["tweet"] for at, row in rows}
        lines = (line.partition("\t")[0] if ".tsv" in path.suffixes else line for line in file)
        return {str(at): line.rstrip("\n") for at, line in enumerate(lines, 1)}
