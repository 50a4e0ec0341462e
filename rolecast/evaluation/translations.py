"""Measures the check of translations, on human ones as they are and made false."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise
from pathlib import Path
from random import Random

from rolecast.evaluation.counts import percent
from rolecast_core.document import DEFAULT_LANG
from rolecast_formats.parallel import parallel_records
from rolecast_formats.source import utf8_lines
from rolecast_pipeline.faithfulness import find_doubt

_CLAUSE_START = re.compile(r"[,;:] | (?=(?:and|but|because|which|who|while|when|if|after) )")
_AUXILIARY = r"\b(?:is|are|was|were|has|have|had|will|would|should|must|could)"
_NAME = re.compile(r"(?<=[a-z,] )[A-Z][a-z]{2,}(?: [A-Z][a-z]{2,})*")
_NUMERALS = ("two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")


def falsified(source: str, english: str, names: Sequence[str], dice: Random) -> Iterator[tuple[str, str]]:
    """Each kind of fault that the sentence lends itself to, with the English that has it."""

    def replaced(match: re.Match[str], text: str) -> str:
        return english[: match.start()] + text + english[match.end() :]

    cuts = [0, *(match.start() for match in _CLAUSE_START.finditer(english)), len(english) - 1]
    clauses = [(start, end) for start, end in pairwise(cuts) if len(english[start:end].split()) > 4]
    if clauses and len(cuts) > 2:
        start, end = dice.choice(clauses)
        yield "clause dropped", (english[:start] + english[end:]).lstrip(",;: ")
    if negation := re.search(r" not\b| never\b|(?<!ca)(?<!wo)n't\b", english):
        yield "negation dropped", replaced(negation, "")
    elif auxiliary := re.search(_AUXILIARY + " ", english):
        yield "negation added", replaced(auxiliary, auxiliary[0] + "not ")
    if number := re.search(r"\d+", english):
        yield "number changed", replaced(number, str(int(number[0]) + dice.randint(1, 9)))
    elif number := re.search(rf"\b(?:{'|'.join(_NUMERALS)})\b", english):
        others = [each for each in _NUMERALS if each != number[0]]
        yield "number changed", replaced(number, dice.choice(others))
    if shared := [match for match in _NAME.finditer(english) if match[0] in source]:
        yield "name changed", replaced(dice.choice(shared), dice.choice(names))


def flagged_shares(parallel: Path) -> dict[str, float]:
    records = parallel_records(utf8_lines(parallel))
    pairs = [(record.text, record.english) for record in records if record.english]
    names = sorted({name for source, english in pairs for name in _NAME.findall(english) if name in source})
    dice, flagged = Random(0), defaultdict(list)
    for source, english in pairs:
        for kind, text in (("human", english), *falsified(source, english, names, dice)):
            flagged[kind].append(find_doubt(source, text, DEFAULT_LANG) is not None)
    flagged["all made false"] = [each for kind, found in flagged.items() if kind != "human" for each in found]
    return {f"Flagged, {kind}": percent(sum(found), len(found)) for kind, found in flagged.items()}
