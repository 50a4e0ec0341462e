"""Reads coreference chains from CoNLL-U with a last column in the manner of CoNLL-2012, as Democrat has."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

from rolecast.corpora.gold import Passage, plain_sentences
from rolecast_core.errors import BadInput
from rolecast_core.offsets import OffsetEntity, Offsets
from rolecast_formats.source import utf8_lines

_PASSAGE_WORDS = 220
_BRACKET = re.compile(r"(\(?)(\d+)(\)?)")
_THIRD_PERSON = re.compile(r"-?(t-)?(ils?|elles?|lui|eux|leur|le|la|l'|les|cel(ui|le)-ci)", re.IGNORECASE)

Row = list[str]


def coreference_passages(path: Path) -> list[Passage]:
    passages = []
    for document in "".join(line.text for line in utf8_lines(path)).split("#begin document"):
        gathered: list[list[Row]] = []
        for block in document.split("\n\n"):
            if rows := [line.split("\t") for line in block.splitlines() if line[:1].isdigit()]:
                if min(map(len, rows)) < 11:
                    raise BadInput(f"{path} has a row with no column of chains after the ten of CoNLL-U.")
                gathered.append(rows)
            if sum(map(len, gathered)) > _PASSAGE_WORDS:
                passages.append(_passage(gathered))
                gathered = []
        if gathered:
            passages.append(_passage(gathered))
    return passages


def _passage(sentences: Sequence[list[Row]]) -> Passage:
    """Only the chains are by people: the tags that tell a name from a pronoun are a parser's."""
    text = ""
    chains: dict[str, dict[str, list[Offsets]]] = defaultdict(lambda: defaultdict(list))
    for rows in sentences:
        words, offsets, last = [], [], 0
        for row in rows:
            if "-" in row[0] or int(row[0]) > last:
                is_joined = not text or text[-1] in "'’(" or row[1] in ".,)" or re.match(r"-\w", row[1])
                text += ("" if is_joined else " ") + row[1]
                written, last = (len(text) - len(row[1]), len(text)), int(row[0].rpartition("-")[2])
            if "-" not in row[0]:
                words.append(row)
                offsets.append(written)
        for chain, head, end in _mentions(words):
            _, form, _, upos, *_ = words[head]
            if upos == "PROPN":
                after = next((at for at in range(head, end) if words[at][3] != "PROPN"), end)
                chains[chain]["names"].append((offsets[head][0], offsets[after - 1][1]))
            elif upos == "NOUN" or (upos == "PRON" and _THIRD_PERSON.fullmatch(form)):
                chains[chain]["descriptions" if upos == "NOUN" else "pronouns"].append(offsets[head])
    # A chain of pronouns alone may be named before the passage.
    known = (each for each in chains.values() if "names" in each or "descriptions" in each)
    return Passage(tuple(plain_sentences(text, "fr")), tuple(map(OffsetEntity.model_validate, known)))


def _mentions(words: Sequence[Row]) -> Iterator[tuple[str, int, int]]:
    """Each one's chain, head and end. A coordination is no one's name."""
    opened = defaultdict(list)
    for at, word in enumerate(words):
        for opens, chain, closes in _BRACKET.findall(word[-1]):
            if opens:
                opened[chain].append(at)
            if closes and opened[chain]:
                span = range(opened[chain].pop(), at + 1)
                heads = (each for each in span if int(words[each][6]) - 1 not in span)
                head = next((each for each in heads if words[each][3] in ("PROPN", "NOUN", "PRON")), None)
                if head is not None and all(words[each][3] != "CCONJ" for each in span):
                    yield chain, head, span.stop
