"""Reads texts whose frames, claims and entities are labelled by character offsets."""

import json
import zlib
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Literal

from pydantic import ValidationError

from rolecast.corpora.gold import GoldSentence, GoldWord, Passage, covered, headless_frame, plain_sentences
from rolecast.corpora.text_ids import text_by_id
from rolecast.corpora.typed_frames import parse_typed_line
from rolecast_core.document import DEFAULT_LANG, Lang
from rolecast_core.errors import BadInput, first_fault
from rolecast_core.offsets import OffsetDocument, OffsetFrame
from rolecast_core.rolesets import LIGHT_VERB
from rolecast_core.spans import SpanFrame
from rolecast_formats.source import suffix_of, utf8_lines

Split = Literal["train", "dev", "all"]


def read_offset_documents(
    path: Path, split: Split = "all", texts: Path | None = None, with_partial: bool = False
) -> list[OffsetDocument]:
    """`texts` is the folder in which a line with no text finds it, by its id."""
    is_typed, documents = suffix_of(path.name) == ".txt", []
    for number, line in utf8_lines(path):
        try:
            if line.strip():
                documents += [parse_typed_line(line, str(number)) if is_typed else _parse_json(line, texts)]
        except ValueError as error:
            raise BadInput(f"{path}, line {number}: {error}") from error
    # Any plain text is valid as typed frames, and would teach that French has no predicates.
    if is_typed and documents and not any(document.frames for document in documents):
        raise BadInput(f"{path} has no frames. Each follows its sentence, after a bar.")
    teaching = (each.model_copy(update={"partial": False}) if with_partial else each for each in documents)
    documents = [each for each, seen in zip(documents, teaching, strict=True) if seen.teaches_french]
    return [each for each in documents if split == "all" or is_dev(each) == (split == "dev")]


def is_dev(document: OffsetDocument) -> bool:
    """A tenth of the texts, chosen by their hash, make up the dev split."""
    return zlib.crc32(document.text.encode()) % 10 == 0


def _parse_json(line: str, texts: Path | None) -> OffsetDocument:
    if texts and '"text"' not in line:
        fields = json.loads(line)
        line = json.dumps(fields | {"text": text_by_id(texts, str(fields.get("id")))})
    try:
        document = OffsetDocument.model_validate_json(line)
    except ValidationError as error:
        fault = error.errors()[0]
        if fault["type"] == "json_invalid":
            raise ValueError("it is not JSON. A file of typed frames must be named .txt.") from error
        if isinstance(fault["input"], dict) and "links" in fault["input"]:
            raise ValueError("it is in the bilingual format, which goes with --projected.") from error
        if (fault["type"], fault["loc"]) == ("missing", ("text",)):
            raise ValueError("it has no `text`. To find it by its id, give --texts FOLDER.") from error
        raise ValueError(first_fault(error)) from error
    for frame in (*document.frames, *(document.other_frames or ())):
        parts = (offsets for each in frame.arguments for offsets in (each.span, each.head))
        for start, end in (frame.predicate, frame.light_verb or frame.predicate, *parts):
            if not 0 <= start < end <= len(document.text):
                raise ValueError(
                    f"[{start}, {end}] is not a span of its text, which has {len(document.text)} characters. "
                    "Offsets count code points, from 0."
                )
    return document


def passage_of(document: OffsetDocument, lang: Lang = DEFAULT_LANG) -> Passage:
    """Of a `partial` one, only the labels that it has are known."""
    sentences = tuple(with_frames(each, document) for each in plain_sentences(document.text, lang))
    if document.partial:
        sentences = tuple(each.only_as_labelled() for each in sentences if each.frames)
    has_entities = document.entities is not None
    claims = tuple(frame for frame in document.frames if frame.claim)
    return Passage(sentences, document.entities or (), claims, has_entities, has_entities)


def with_frames(sentence: GoldSentence, document: OffsetDocument) -> GoldSentence:
    """Those of the document's that are on its words."""
    verbs, others = (
        tuple(_over_words(each or (), sentence.words)) for each in (document.frames, document.other_frames)
    )
    nouns = None if document.other_frames is None else frozenset(each.evoker.predicate for each in others)
    return replace(sentence, frames=verbs + others, nouns=nouns)


def _over_words(frames: Sequence[OffsetFrame], words: Sequence[GoldWord]) -> Iterator[SpanFrame]:
    for frame in frames:
        is_inside = words[0].start < frame.predicate[1] and frame.predicate[0] < words[-1].end
        if is_inside and (predicate := covered(words, frame.predicate)):
            spans = [(argument.role, covered(words, argument.span)) for argument in frame.arguments]
            spans += [(LIGHT_VERB, covered(words, frame.light_verb))] if frame.light_verb else []
            arguments = ((role, at[0], at[-1] + 1) for role, at in spans if at)
            yield headless_frame(predicate[-1], frame.roleset or "", arguments)
