"""Documents, and pairs of sentences, as JSON."""

import json
from typing import Any

from rolecast_core.document import Document, EnglishSide, Sentence

_LINE_BREAKS = {code: f"\\u{code:04x}" for code in (0x85, 0x2028, 0x2029)}
"""JSON allows these in a string, but many programs would end the line there."""


def public_document(document: Document) -> dict[str, Any]:
    hidden: dict[str, Any] = {"conllu": True, "sentences": {"__all__": {"english_side"}}}
    return document.model_dump(mode="json", exclude=hidden if document.error else hidden | {"error": True})


def json_line(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False).translate(_LINE_BREAKS) + "\n"


def bilingual_lines(document: Document) -> str:
    """A line for each sentence and its translation, or one for a document that failed."""
    shared = document.model_dump(mode="json", include={"id", "method", "models", "meta", "flags"})
    if document.error:
        return json_line(shared | {"text": document.text, "error": document.error.model_dump()})
    lines = []
    for index, sentence in enumerate(document.sentences):
        own = _side(sentence, document.text[sentence.start : sentence.end], sentence.start)
        side = sentence.english_side
        english = _side(side, sentence.english or "", 0) if side else None
        pair = (
            {"french": own, "english": english} if document.lang == "fr" else {"french": None, "english": own}
        )
        links = [link.model_dump(exclude={"runner_up"}) for link in (side.links if side else ())]
        place = {"sentence_index": index, "start": sentence.start, "end": sentence.end}
        lines.append(json_line(shared | place | pair | {"links": links}))
    return "".join(lines)


def _side(side: Sentence | EnglishSide, text: str, start: int) -> dict[str, Any]:
    return {"text": text, **_shifted(side.model_dump(mode="json", include={"words", "frames"}), start)}


def _shifted(value: Any, start: int) -> Any:
    """Each side's offsets count in its own text, so that a line can be used alone."""
    if isinstance(value, list):
        return [_shifted(each, start) for each in value]
    if isinstance(value, dict):
        return {
            key: each - start if key in ("start", "end") else _shifted(each, start)
            for key, each in value.items()
        }
    return value
