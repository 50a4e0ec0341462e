"""Reads what French frames are scored against: frames by character offsets, or a projected corpus."""

import json
import logging
from collections.abc import Iterator
from pathlib import Path

from rolecast.corpora.labelled_texts import Split, read_offset_documents
from rolecast.corpora.parallelism.pairs import ProjectedCorpus, ProjectedPair
from rolecast.evaluation.roles import verbs_and_others
from rolecast_core.errors import BadInput
from rolecast_core.offsets import OffsetDocument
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
        advice = "Give the dev.jsonl of `rolecast corpus split`, not --split."
        raise BadInput(f"{path} is a projected corpus. {advice}")
    return [_as_reference(pair) for pair in projected_pairs(path)]


def projected_pairs(path: Path) -> Iterator[ProjectedPair]:
    corpus = ProjectedCorpus(path)
    yield from corpus
    if corpus.left_out:
        lines = corpus.pairs + corpus.left_out
        logger.warning("%s: left out %d of %d lines, which were not projected.", path, corpus.left_out, lines)


def _as_reference(pair: ProjectedPair) -> OffsetDocument:
    text, english = pair.french.text, pair.english.text
    verbs, nouns = map(tuple, verbs_and_others([pair.french]))
    return OffsetDocument(id=pair.id, text=text, english=english, frames=verbs, other_frames=nouns)
