"""What every part shares: distinct texts of one mix of lengths, and the rows of the table."""

import json
import random
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from rig import ROOT

from rolecast_formats.reading import read_records

WARM_UP = 32
"""One batch."""
_SOURCES = {"tweets": ("raw/candidates-2022.csv*", "tweets/[!.]*"), "news": ("parallel/news-test.tsv",)}
_NOISE = re.compile(r"^RT\b|\bhttp\S*|@\w+:?|[\u2600-\u27bf\ufe0f\U0001f000-\U0001faff]")


class Row(NamedTuple):
    what: str
    measured: str
    target: str = ""
    reached: bool | None = None

    def __str__(self) -> str:
        verdict = {None: "", True: "yes", False: "**no**"}[self.reached]
        return f"| {self.what} | {self.measured} | {self.target} | {verdict} |"


def ratio(what: str, ours: float, theirs: float, least: float) -> Row:
    measured = f"{ours / theirs:.2f}× ({ours:.1f} against {theirs:.1f} a second)"
    return Row(what, measured, f"{least:g}×", ours >= least * theirs)


class Skipped(Exception):
    """A part lacks something that it needs."""


@dataclass
class Data:
    folder: Path | None
    scratch: Path
    scale: float = 1
    invented: list[str] = field(default_factory=list)
    _pools: dict[str, list[str]] = field(default_factory=dict)

    def file(self, name: str) -> Path:
        if self.folder is None or not (self.folder / name).is_file():
            raise Skipped(f"it needs {name} in the DATA folder")
        return self.folder / name

    def texts(self, genre: str, count: int) -> list[str]:
        """The warm-up's, then as many others as there are, up to the count."""
        if genre not in self._pools:
            found = (sorted(self.folder.glob(each)) for each in _SOURCES[genre] if self.folder)
            if not (files := next(filter(None, found), None)):
                self.invented.append(genre)
                files = [Path(__file__).with_name("invented") / f"{genre}.txt"]
            self._pools[genre] = distinct(record.text for file in files for record in read_records(file))
            random.Random(0).shuffle(self._pools[genre])
        pool = self._pools[genre]
        if len(pool) <= WARM_UP:
            raise Skipped(f"it needs more than {WARM_UP} distinct {genre}")
        return pool[:WARM_UP] + same_length_mix(pool[WARM_UP:], max(round(count * self.scale), 1))

    def written(self, texts: Iterable[str], name: str = "corpus") -> Path:
        path = self.scratch / f"{name}.jsonl"
        path.write_text("".join(json.dumps({"text": text}) + "\n" for text in texts))
        return path


def spacy_model() -> str:
    for config in (ROOT / ".tools/spacy").glob("**/fr_core_news_md-*/config.cfg"):
        return str(config.parent)
    raise Skipped("it needs spaCy's model: run scripts/install-tools.sh fr_core_news_md")


def distinct(texts: Iterable[str]) -> list[str]:
    """Retweets, and texts that differ only in their links, would be answered from memory."""
    by_letters = {"".join(filter(str.isalpha, _NOISE.sub(" ", text).casefold())): text for text in texts}
    return [text for letters, text in by_letters.items() if letters]


def same_length_mix(texts: Sequence[str], count: int) -> list[str]:
    """The middle text of each of `count` equal bands of length, in their first order and never sorted."""
    count = min(count, len(texts))
    by_length = sorted(range(len(texts)), key=lambda at: len(texts[at]))
    chosen = (by_length[(2 * band + 1) * len(texts) // (2 * count)] for band in range(count))
    return [texts[at] for at in sorted(chosen)]
