"""Reads Pal and Sharma's tweets and the code-mixed UD treebank, and joins them by tweet id."""

import re
import zlib
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Self

from pydantic import TypeAdapter, ValidationError, model_validator

from rolecast.hindi_english.text_files import numbered_lines, read_text
from rolecast_core.document import Frozen
from rolecast_core.errors import BadInput

FOLDS = 5
ROLES = (
    *("ARGA", "ARG0", "ARG1", "ARG2", "ARG3"),
    *(f"ARG2-{kind}" for kind in ("ATTR", "LOC", "GOL", "SOU")),
    *(f"ARGM-{kind}" for kind in ("DIR", "LOC", "MNR", "EXT", "TMP", "REC", "PRP", "CAU", "DIS", "ADV")),
    *("ARGM-NEG", "ARGM-PRX"),
)
_TWEET_ID = re.compile(r"(?i)tweet\sid:\s*(\d*)")


class UdTweet(Frozen):
    """One column a field. Most tweets show only the first letter of each word."""

    tweet: tuple[str, ...]
    norm: tuple[str, ...]
    lid: tuple[str, ...]
    pos: tuple[str, ...]
    parent: tuple[int, ...]
    drel: tuple[str, ...]
    chunk: tuple[str, ...]
    deleted: bool = False
    """A tweet that is no longer online is given unmasked."""

    @model_validator(mode="after")
    def _has_whole_columns(self) -> Self:
        columns = (self.tweet, self.norm, self.lid, self.pos, self.parent, self.drel, self.chunk)
        if len(set(map(len, columns))) > 1:
            raise ValueError("its columns differ in length")
        return self

    @property
    def is_tree(self) -> bool:
        """A few tweets have a cycle."""
        reached = [0]
        for head in reached:
            reached += [id_ for id_, parent in enumerate(self.parent, 1) if parent == head]
        return len(reached) > len(self.parent)

    def word(self, at: int) -> str:
        return self.tweet[at] if self.norm[at] == "_" else self.norm[at]


@dataclass(frozen=True)
class Node:
    """A word of a Paninian tree, or an empty node for a dropped one."""

    tag: str
    parent: int | None
    relation: str
    lang: str
    role: str | None
    is_empty: bool
    ud: int | None = None
    """Its position in the UD tweet, where the two files join."""


@dataclass(frozen=True)
class Tweet:
    id: str
    nodes: tuple[Node, ...]
    ud: UdTweet | None = None

    def children(self, parent: int) -> list[int]:
        return [at for at, node in enumerate(self.nodes) if node.parent == parent]


def fold_of(tweet_id: str) -> int:
    """Fold 0 is the test fifth, in every file and for every model."""
    return zlib.crc32(tweet_id.encode()) % FOLDS


def read_ud_tweets(paths: Sequence[Path]) -> dict[str, UdTweet]:
    tweets: dict[str, UdTweet] = {}
    for path in paths:
        try:
            tweets |= TypeAdapter(dict[str, UdTweet]).validate_json(read_text(path))
        except ValidationError as error:
            fault = error.errors()[0]
            cause = ": ".join(map(str, (*fault["loc"], fault["msg"])))
            raise BadInput(f"{path} is not a JSON file of the code-mixed UD treebank: {cause}") from error
    return tweets


def read_tweets(path: Path, ud_tweets: Mapping[str, UdTweet]) -> list[Tweet]:
    try:
        tweets = [_joined(id_, tuple(map(_node, rows)), ud_tweets.get(id_)) for id_, rows in _blocks(path)]
    except ValueError as error:
        raise BadInput(f"{path} is not in the form of dataset.conll: {error}") from error
    if len({fold_of(tweet.id) for tweet in tweets}) < FOLDS:
        raise BadInput(f"{path} has {len(tweets)} tweets, which is too few to fill {FOLDS} folds.")
    return tweets


def _blocks(path: Path) -> list[tuple[str, list[list[str]]]]:
    """A tree with no heading of its own goes under the id before it."""
    blocks: list[tuple[str, list[list[str]]]] = []
    tweet_id = ""
    for number, line in numbered_lines(path):
        # A spreadsheet may quote the cells, and pads the rows with empty ones.
        row = [cell.strip().strip('"') for cell in line.split("\t")]
        row = row if any(row[10:]) else row[:10]
        if heading := _TWEET_ID.match(row[0]):
            tweet_id = heading[1]
        elif row[0][:1].isdigit():
            if len(row) != 10:
                raise ValueError(f"line {number} has {len(row)} tab-separated columns, not 10.")
            if row[0] == "1" or not blocks:
                blocks.append((tweet_id, []))
            if row[0] != str(len(blocks[-1][1]) + 1):
                raise ValueError(f"line {number} has the id {row[0]}, so a word is missing or out of order.")
            row[6] = row[6].removesuffix(".0")
            if row[6] not in ("", "_") and not row[6].isdecimal():
                raise ValueError(f"line {number} has the head “{row[6]}”, which is not a word's id.")
            blocks[-1][1].append(row)
    for _, rows in blocks:
        for row in rows:
            row[6] = row[6] if row[6].isdigit() and int(row[6]) <= len(rows) else "0"
    return blocks


def _node(row: list[str]) -> Node:
    _, token, _, _, tag, _, head, relation, lang, role = row
    parent = int(head) - 1 if int(head) else None
    return Node(tag.removeprefix("V_"), parent, relation, lang, _role(role), token == "NULL")


def _role(typed: str) -> str | None:
    """A mistyped label is the longest one that it starts with, or the only one that starts with it."""
    name = typed.upper().replace("_", "-")
    longer = [role for role in ROLES if role.startswith(name)]
    shorter = (role for role in ROLES if name.startswith(role))
    return longer[0] if len(longer) == 1 else max(shorter, key=len, default=None)


def _joined(tweet_id: str, nodes: tuple[Node, ...], ud: UdTweet | None) -> Tweet:
    """The UD tweet has the same words, without the empty nodes."""
    if ud is None or sum(not node.is_empty for node in nodes) != len(ud.tweet):
        return Tweet(tweet_id, nodes)
    positions: Iterator[int] = iter(range(len(ud.tweet)))
    placed = tuple(node if node.is_empty else replace(node, ud=next(positions)) for node in nodes)
    return Tweet(tweet_id, placed, ud)
