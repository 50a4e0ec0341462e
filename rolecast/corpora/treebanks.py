"""Reads treebanks, with their PropBank columns where they have them."""

from io import StringIO
from pathlib import Path
from typing import Any

import conllu

from rolecast.corpora.gold import GoldSentence, GoldWord
from rolecast_core.document import Lang
from rolecast_core.errors import BadInput
from rolecast_core.spans import Evoker, RoleSpan, SpanFrame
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
        frames = tuple(_frame(at, row, words) for at, (row, _) in enumerate(owned) if row["up:pred"] != "_")
    return GoldSentence(lang, text.rstrip(), words, frames)


def _frame(position: int, row: dict[str, Any], words: tuple[GoldWord, ...]) -> SpanFrame:
    spans, heads = (
        [entry.rpartition(":") for entry in row[column].split("|") if entry != "_"]
        for column in ("up:argspans", "up:argheads")
    )
    arguments = []
    for at, (role, _, span) in enumerate(spans):
        first, last = map(int, span.split("-"))
        ids = range(first, last + 1)
        tops = (id_ for id_, word in enumerate(words, 1) if id_ in ids and word.head not in ids)
        head = int(heads[at][2]) if len(heads) == len(spans) else next(tops, first)
        arguments.append(RoleSpan(role=propbank_role(role), start=first - 1, end=last, head=head - 1))
    return SpanFrame(evoker=Evoker(predicate=position, roleset=row["up:pred"]), arguments=tuple(arguments))
