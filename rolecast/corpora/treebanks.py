"""Reads treebanks, with their PropBank columns where they have them."""

from io import StringIO
from pathlib import Path
from typing import Any

import conllu

from rolecast.corpora.gold import GoldFrame, GoldSentence, GoldWord
from rolecast_core.document import Lang
from rolecast_core.errors import BadInput
from rolecast_core.tokens import Token, whole_token
from rolecast_formats.conllu_blocks import propbank_role
from rolecast_formats.source import utf8_lines
from rolecast_parser.cleaning import clean


def read_treebank(path: Path, lang: Lang) -> list[GoldSentence]:
    """CoNLL-U, with roles where it has the columns of Universal Propositions."""
    raw = {"feats": lambda line, at: line[at]}
    file = StringIO("".join(line.text for line in utf8_lines(path)))
    try:
        return [treebank_sentence(rows, lang) for rows in conllu.parse_incr(file, field_parsers=raw) if rows]
    except (conllu.exceptions.ParseException, KeyError, ValueError) as error:
        raise BadInput(f"{path} is not a CoNLL-U treebank: {error!r}") from error


def treebank_sentence(rows: conllu.TokenList, lang: Lang) -> GoldSentence:
    tokens: list[Token] = []
    owned: list[tuple[dict[str, Any], int]] = []
    text, covered = "", 0
    for row in rows:
        is_word = isinstance(row["id"], int)
        if (is_word and row["id"] > covered) or (not is_word and row["id"][1] == "-"):
            tokens.append(whole_token(row["form"], len(text)))
            text += row["form"] + ("" if (row["misc"] or {}).get("SpaceAfter") == "No" else " ")
            covered = row["id"] if is_word else row["id"][2]
        if is_word:
            owned.append((row, len(tokens) - 1))
    norms = clean(tokens, lang)
    words = tuple(
        GoldWord(
            row["form"], norms[at], tokens[at].start, tokens[at].end,
            row["lemma"], row["upos"], row["feats"], row["head"], row["deprel"],
        )
        for row, at in owned
    )  # fmt: skip
    frames = None
    if "up:pred" in owned[0][0]:
        frames = tuple(_frame(at, row) for at, (row, _) in enumerate(owned) if row["up:pred"] != "_")
    return GoldSentence(lang, text.rstrip(), words, frames)


def _frame(position: int, row: dict[str, Any]) -> GoldFrame:
    def entries(column: str) -> list[list[str]]:
        return [entry.rsplit(":", 1) for entry in row[column].split("|") if entry != "_"]

    spans = [(propbank_role(role), span.split("-")) for role, span in entries("up:argspans")]
    arguments = tuple((role, int(first) - 1, int(last)) for role, (first, last) in spans)
    return GoldFrame(
        position, row["up:pred"], arguments, tuple(int(at) - 1 for _, at in entries("up:argheads"))
    )
