"""Scores links by Och and Ney's alignment error rate."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from rolecast.evaluation.counts import percent
from rolecast_core.document import GivenWord, Lang, Link
from rolecast_core.errors import BadInput
from rolecast_core.stages import ParseRequest
from rolecast_formats.source import utf8_lines


@dataclass(frozen=True)
class AlignedPair:
    english: ParseRequest
    french: ParseRequest
    sure: frozenset[tuple[int, int]]
    possible: frozenset[tuple[int, int]]
    """Includes the sure links."""


def read_aligned_pairs(sentences: Path, links: Path) -> list[AlignedPair]:
    """Lines of `English ||| French`, and lines of links from 1: `1-1` is sure and `1p2` is possible."""
    texts, golds = (
        "".join(line.text for line in utf8_lines(path)).strip().splitlines() for path in (sentences, links)
    )
    if len(texts) != len(golds):
        raise BadInput(f"{sentences} has {len(texts)} lines and {links} has {len(golds)}.")
    pairs = []
    for number, (text, gold) in enumerate(zip(texts, golds, strict=True), 1):
        english, _, french = text.partition("|||")
        if not (english.strip() and french.strip()):
            raise BadInput(f"{sentences}, line {number}: expected `English ||| French`.")
        found = [((int(a) - 1, int(b) - 1), kind) for a, kind, b in re.findall(r"(\d+)([-p])(\d+)", gold)]
        sure = frozenset(link for link, kind in found if kind == "-")
        possible = frozenset(link for link, _ in found)
        pairs.append(AlignedPair(_split(english, "en"), _split(french, "fr"), sure, possible))
    return pairs


def _split(text: str, lang: Lang) -> ParseRequest:
    words = (GivenWord(form=at[0], start=at.start(), end=at.end()) for at in re.finditer(r"\S+", text))
    return ParseRequest(text=text, lang=lang, words=tuple(words))


def alignment_scores(pairs: Sequence[AlignedPair], alignments: Sequence[Sequence[Link]]) -> dict[str, float]:
    made = sure = in_sure = in_possible = 0
    for pair, alignment in zip(pairs, alignments, strict=True):
        links = {(link.english, link.french) for link in alignment}
        made, sure = made + len(links), sure + len(pair.sure)
        in_sure, in_possible = in_sure + len(links & pair.sure), in_possible + len(links & pair.possible)
    return {
        "Precision": percent(in_possible, made),
        "Recall": percent(in_sure, sure),
        "Alignment error rate": 100 - percent(in_sure + in_possible, made + sure),
    }
