"""Reads Pal and Sharma's tweets and the code-mixed UD treebank, and joins them by tweet id."""

import re
import zlib
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple, Self

from pydantic import TypeAdapter, ValidationError, model_validator

from rolecast.corpora.hindi_english.data_files import DataFiles, numbered_lines, read_text
from rolecast_core.document import Frozen
from rolecast_core.errors import BadInput, first_fault

FOLDS = 5
ROLES = (
    *("ARGA", "ARG0", "ARG1", "ARG2", "ARG3"),
    *(f"ARG2-{kind}" for kind in ("ATTR", "LOC", "GOL", "SOU")),
    *(f"ARGM-{kind}" for kind in ("DIR", "LOC", "MNR", "EXT", "TMP", "REC", "PRP", "CAU", "DIS", "ADV")),
    *("ARGM-NEG", "ARGM-PRX"),
)
_TWEET_ID = re.compile(r"(?i)tweet\sid:\s*(\d*)")


class UdWord(NamedTuple):
    position: int
    typed: str
    norm: str
    """In Devanagari if it is Hindi."""
    lang: str
    upos: str
    head: int
    deprel: str
    chunk: str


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
        if len({len(column) for name, column in self if name != "deleted"}) > 1:
            raise ValueError("its columns differ in length")
        return self

    @property
    def words(self) -> list[UdWord]:
        norms = [typed if norm == "_" else norm for typed, norm in zip(self.tweet, self.norm, strict=True)]
        rows = zip(self.tweet, norms, self.lid, self.pos, self.parent, self.drel, self.chunk, strict=True)
        return [UdWord(position, *row) for position, row in enumerate(rows)]

    @property
    def is_tree(self) -> bool:
        """A few tweets have a cycle."""
        reached = [0]
        for head in reached:
            reached += [id_ for id_, parent in enumerate(self.parent, 1) if parent == head]
        return len(reached) > len(self.parent)


@dataclass(eq=False)
class Node:
    """A word of a Paninian tree, or an empty node for a dropped one."""

    position: int
    tag: str
    relation: str
    lang: str
    role: str | None
    is_empty: bool
    ud: UdWord | None = None
    """Where the two files join."""
    parent: "Node | None" = field(default=None, repr=False)
    children: list["Node"] = field(default_factory=list, repr=False)


class Tweet(NamedTuple):
    id: str
    nodes: list[Node]
    ud: UdTweet | None

    @property
    def verbs(self) -> list[tuple[Node, UdWord]]:
        """The main verbs that have a word."""
        return [(node, node.ud) for node in self.nodes if node.tag == "VM" and node.ud]


def fold_of(tweet_id: str) -> int:
    """Fold 0 is the test fifth, in every file and for every model."""
    return zlib.crc32(tweet_id.encode()) % FOLDS


def read_tweets(files: DataFiles) -> tuple[list[Tweet], dict[str, UdTweet]]:
    """Pal and Sharma's, and by id all those of the treebank."""
    path = files.one("*.conll", "Pal and Sharma's tweets")
    files.one("train-annot.json", "the same tweets' words and UD trees")
    ud_tweets = {id_: ud for each in files.named("*-annot.json") for id_, ud in _ud_tweets(each).items()}
    try:
        tweets = [_joined(id_, _tree(rows), ud_tweets.get(id_)) for id_, rows in _blocks(path)]
    except ValueError as error:
        raise BadInput(f"{path} is not in the form of dataset.conll: {error}") from error
    if len({fold_of(tweet.id) for tweet in tweets}) < FOLDS:
        raise BadInput(f"{path} has {len(tweets)} tweets, which is too few to fill {FOLDS} folds.")
    return tweets, ud_tweets


def _ud_tweets(path: Path) -> dict[str, UdTweet]:
    try:
        return TypeAdapter(dict[str, UdTweet]).validate_json(read_text(path))
    except ValidationError as error:
        cause = first_fault(error)
        raise BadInput(f"{path} is not a JSON file of the code-mixed UD treebank: {cause}") from error


def _blocks(path: Path) -> list[tuple[str, list[list[str]]]]:
    """A tree with no heading of its own goes under the id before it."""
    blocks: list[tuple[str, list[list[str]]]] = []
    tweet_id = ""
    for number, line in numbered_lines(path).items():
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
    return blocks


def _tree(rows: list[list[str]]) -> list[Node]:
    nodes = [
        Node(position, tag.removeprefix("V_"), relation, lang, _role(role), token == "NULL")
        for position, (_, token, _, _, tag, _, _, relation, lang, role) in enumerate(rows)
    ]
    for node, head in zip(nodes, (row[6] for row in rows), strict=True):
        if head.isdecimal() and 0 < int(head) <= len(nodes):
            node.parent = nodes[int(head) - 1]
            node.parent.children.append(node)
    return nodes


def _role(typed: str) -> str | None:
    """A mistyped label is the longest one that it starts with, or the only one that starts with it."""
    name = typed.upper().replace("_", "-")
    longer = [role for role in ROLES if role.startswith(name)]
    shorter = (role for role in ROLES if name.startswith(role))
    return longer[0] if len(longer) == 1 else max(shorter, key=len, default=None)


def _joined(tweet_id: str, nodes: list[Node], ud: UdTweet | None) -> Tweet:
    """The UD tweet has the same words, without the empty nodes."""
    written = [node for node in nodes if not node.is_empty]
    if ud is None or len(written) != len(ud.tweet):
        return Tweet(tweet_id, nodes, None)
    for node, word in zip(written, ud.words, strict=True):
        node.ud = word
    return Tweet(tweet_id, nodes, ud)
