"""The texts that are timed: distinct, apart from the warm-up's, and of one length mix in every part."""

import random
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from rolecast_core.errors import BadInput
from rolecast_formats.reading import read_records

Genre = Literal["tweets", "news"]
GENRES: tuple[Genre, ...] = ("tweets", "news")

_INVENTED = Path(__file__).with_name("invented")
_WARM_UP = 8
_FEWEST = 20
_SIZES: dict[Genre, tuple[int, ...]] = {"tweets": (64, 768, 256, 20), "news": (32, 288, 96, 12)}
"""How many texts are profiled, and how many time `direct`, `projection` and the baseline."""
_NOISE = re.compile(r"^RT\b|\bhttp\S*|@\w+:?|[\u2600-\u27bf\ufe0f\U0001f000-\U0001faff]")


@dataclass(frozen=True)
class Corpus:
    warm_up: tuple[str, ...]
    profiled: tuple[str, ...]
    large: tuple[str, ...]
    medium: tuple[str, ...]
    small: tuple[str, ...]
    is_invented: bool = False


@dataclass(frozen=True)
class Data:
    folder: Path | None
    corpora: dict[Genre, Corpus]
    revision: str
    """The commit whose start-up the present one is compared with."""

    def file(self, name: str) -> Path:
        if self.folder is None or not (self.folder / name).is_file():
            raise Skipped(f"it needs {name} in the DATA folder")
        return self.folder / name


class Skipped(Exception):
    """A part lacks something that it needs."""


def read_corpora(folder: Path | None, scale: float) -> dict[Genre, Corpus]:
    """A genre that the folder lacks is replaced by invented texts."""
    files: dict[Genre, list[Path]] = {
        "tweets": sorted(folder.glob("tweets/[!.]*")) if folder else [],
        "news": list(folder.glob("parallel/news-test.tsv")) if folder else [],
    }
    return {
        genre: corpus_of(
            (record.text for file in found or [_INVENTED / f"{genre}.txt"] for record in read_records(file)),
            [max(1, round(size * scale)) for size in _SIZES[genre]],
            is_invented=not found,
        )
        for genre, found in files.items()
    }


def corpus_of(texts: Iterable[str], sizes: Sequence[int], is_invented: bool = False) -> Corpus:
    pool = distinct(texts)
    if len(pool) < _FEWEST:
        raise BadInput(f"The benchmark needs at least {_FEWEST} distinct texts of each genre.")
    random.Random(0).shuffle(pool)
    warm_up, rest = tuple(pool[:_WARM_UP]), pool[_WARM_UP:]
    profiled = same_length_mix(rest, min(sizes[0], len(rest) // 3))
    timed = [text for text in rest if text not in profiled]
    large, medium, small = (same_length_mix(timed, size) for size in sizes[1:])
    return Corpus(warm_up, profiled, large, medium, small, is_invented)


def without_noise(text: str) -> str:
    return " ".join(_NOISE.sub(" ", text).split())


def distinct(texts: Iterable[str]) -> list[str]:
    """Retweets, and texts that differ only in their links, would be answered from memory."""
    by_letters = {"".join(filter(str.isalpha, without_noise(text).casefold())): text for text in texts}
    return [text for letters, text in by_letters.items() if letters]


def same_length_mix(texts: Sequence[str], count: int) -> tuple[str, ...]:
    """The middle text of each of `count` equal bands of length, in their first order and never sorted."""
    count = min(count, len(texts))
    by_length = sorted(range(len(texts)), key=lambda at: len(without_noise(texts[at])))
    chosen = (by_length[(2 * band + 1) * len(texts) // (2 * count)] for band in range(count))
    return tuple(texts[at] for at in sorted(chosen))
