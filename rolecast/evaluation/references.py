"""Reads what French frames are scored against: frames by character offsets, or a projected corpus."""

import json
import logging
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from rolecast.corpora.labelled_texts import Split, read_offset_documents
from rolecast.evaluation.roles import verbs_and_others
from rolecast_core.document import Sentence
from rolecast_core.errors import BadInput
from rolecast_core.offsets import OffsetDocument
from rolecast_formats.bilingual import SentencePair, read_bilingual
from rolecast_formats.source import utf8_lines

logger = logging.getLogger(__name__)


def is_bilingual(path: Path) -> bool:
    if not path.is_file():
        return False  # Looking into a pipe would use it up.
    first = next((line.text for line in utf8_lines(path) if line.text.strip()), "")
    try:
        fields = json.loads(first)
    except (ValueError, RecursionError):
        return False
    return isinstance(fields, dict) and "frames" not in fields and bool({"links", "error"} & fields.keys())


def read_reference(path: Path, split: Split = "all", texts: Path | None = None) -> list[OffsetDocument]:
    if not is_bilingual(path):
        return read_offset_documents(path, split, texts)
    if split != "all":
        raise BadInput(
            f"{path} is a projected corpus. Give the dev.jsonl of `rolecast corpus split`, not --split."
        )
    return [_as_reference(pair) for pair in projected_pairs(path)]


def projected_pairs(path: Path) -> Iterator[SentencePair]:
    """The French sentences that have their English side. The rest say nothing of what is right."""
    lines: Counter[bool] = Counter()
    for pair in read_bilingual(path, on_failure=lambda failure: lines.update([False])):
        lines[is_projected := bool(pair.french and pair.english)] += 1
        if is_projected:
            yield pair
    if not lines[True]:
        raise BadInput(f"{path} has no French sentence with its English. Make it by projection or fcfa.")
    if left_out := lines[False]:
        logger.warning(
            "%s: left out %d of %d lines, which were not projected.", path, left_out, lines.total()
        )


def _as_reference(pair: SentencePair) -> OffsetDocument:
    french, english = pair.french, pair.english
    assert french is not None and english is not None
    sentence = Sentence(start=0, end=len(french.text), words=french.words, frames=french.frames)
    verbs, nouns = map(tuple, verbs_and_others([sentence]))
    return OffsetDocument(
        id=pair.id, text=french.text, english=english.text, frames=verbs, other_frames=nouns
    )
