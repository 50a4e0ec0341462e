"""Tells the data files apart by their names."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from rolecast.hindi_english.tweets import Tweet, UdTweet, read_tweets, read_ud_tweets
from rolecast_core.errors import BadInput


@dataclass(frozen=True)
class DataFiles:
    paths: tuple[Path, ...]

    @classmethod
    def among(cls, given: Sequence[Path]) -> "DataFiles":
        """A folder stands for the files in it, less the hidden ones that macOS and editors leave."""
        found = (file for path in given for file in (sorted(path.glob("[!.]*")) if path.is_dir() else [path]))
        return cls(tuple(dict.fromkeys(file for file in found if not file.is_dir())))

    def named(self, *patterns: str) -> list[Path]:
        return [path for path in self.paths if any(Path(path.name.lower()).match(each) for each in patterns)]

    def one(self, pattern: str, what: str) -> Path:
        found = self.named(pattern)
        if len(found) != 1:
            raise BadInput(f"The data must hold one file named {pattern}, with {what}. It has {len(found)}.")
        return found[0]

    def tweets(self) -> tuple[list[Tweet], dict[str, UdTweet]]:
        dataset = self.one("*.conll", "Pal and Sharma's tweets")
        self.one("train-annot.json", "the same tweets' words and UD trees")
        ud_tweets = read_ud_tweets(self.named("*-annot.json"))
        return read_tweets(dataset, ud_tweets), ud_tweets
