"""The `bilingual` format: a sentence, its translation, the frames of both and their links on each line."""

import json
from collections.abc import Callable, Iterator
from typing import Any, Self

from pydantic import Field, ValidationError, model_validator

from rolecast_claims.standalone import WordMention, standalone
from rolecast_core.document import (
    Claim,
    Document,
    EnglishSide,
    Failure,
    Flag,
    Frame,
    Frozen,
    Link,
    Method,
    Probability,
    Sentence,
    TextLang,
    Word,
)
from rolecast_core.errors import first_fault
from rolecast_core.spans import SpanFrame, positioned
from rolecast_formats.errors import EmptyFile, UnreadableFile
from rolecast_formats.json_lines import json_line
from rolecast_formats.source import ROW_TOO_LONG, Line, Source, name_of, utf8_lines

FORMAT_VERSION = 1

_WRITER = "`rolecast label --format bilingual`"
_OWN_SIDE: dict[TextLang, str] = {"fr": "french", "en": "english", "hi-en": "hindi_english"}


class Side(Frozen):
    """Its offsets count in its own text, so that a line can be used alone."""

    text: str
    words: tuple[Word, ...]
    frames: tuple[Frame, ...]

    @property
    def span_frames(self) -> tuple[SpanFrame, ...]:
        return tuple(map(positioned, self.frames))

    @model_validator(mode="after")
    def _names_its_own_words(self) -> Self:
        named = [word.head for word in self.words if word.head]
        for frame in self.frames:
            named += [each.word for each in (frame.predicate, frame.light_verb) if each]
            named += [word for each in frame.arguments for word in (*each.words, each.head.word)]
        if not all(1 <= word <= len(self.words) for word in named):
            raise ValueError("a frame or a head names a word that the sentence does not have")
        return self


class _OfDocument(Frozen):
    version: int = FORMAT_VERSION
    id: str
    lang: TextLang = "fr"
    method: Method
    checked: bool = Field(default_factory=lambda fields: fields.get("method") == "projection")
    """Whether the French labeller checked the projected frames."""
    min_confidence: Probability = 0.0
    models: dict[str, str] = Field(default_factory=dict)
    author: str | None = None
    date: str | None = None
    meta: dict[str, Any] = Field(default_factory=dict)
    flags: tuple[Flag, ...] = ()

    def line(self) -> str:
        return json_line(self.model_dump(mode="json", exclude={"links": {"__all__": {"runner_up"}}}))


class FailedLine(_OfDocument):
    """The one line of a document that could not be labelled."""

    text: str
    error: Failure


def _needed_no_translator(fields: dict[str, Any]) -> bool:
    has_both = bool(fields.get("french") and fields.get("english"))
    return has_both and "translator" not in fields.get("models", ())


class SentencePair(_OfDocument):
    """A side that was not labelled is None."""

    sentence_index: int
    start: int
    end: int
    french: Side | None = None
    english: Side | None = None
    hindi_english: Side | None = Field(default=None, exclude_if=lambda side: side is None)
    english_given: bool = Field(default_factory=_needed_no_translator)
    """Whether the English came with the input, and not from the translator."""
    links: tuple[Link, ...]
    claims: tuple[Claim, ...] = Field(default=(), exclude_if=lambda claims: not claims)
    mentions: tuple[WordMention, ...] = Field(default=(), exclude_if=lambda mentions: not mentions)
    """Both are on the words of the text's own language."""

    @model_validator(mode="after")
    def _links_its_own_words(self) -> Self:
        french, english = (len(side.words) if side else 0 for side in (self.french, self.english))
        if not all(0 <= link.french < french and 0 <= link.english < english for link in self.links):
            raise ValueError("a link names a word that the pair does not have")
        return self


def sentence_pairs(document: Document) -> list[SentencePair]:
    shared, pairs = _shared(document), []
    for index, sentence in enumerate(document.sentences):
        sides = {_OWN_SIDE[document.lang]: _side(sentence, document.text, sentence.start, sentence.end)}
        if english := sentence.english_side:
            sides["english"] = _side(english, sentence.english or "", 0, None)
        place = {"sentence_index": index, "start": sentence.start, "end": sentence.end}
        fields = shared | place | sides | standalone(document, sentence)
        pairs.append(SentencePair.model_validate(fields | {"links": english.links if english else ()}))
    return pairs


def bilingual_lines(document: Document) -> str:
    if document.error:
        return FailedLine(**_shared(document), text=document.text, error=document.error).line()
    return "".join(pair.line() for pair in sentence_pairs(document))


def read_bilingual(
    source: Source, on_failure: Callable[[FailedLine], object] = lambda failed: None
) -> Iterator[SentencePair]:
    """Streams a file, gzipped or not. A document that failed has no pair, and goes to `on_failure`."""
    name, is_empty = name_of(source), True
    for line in utf8_lines(source):
        if not line.text.strip():
            continue
        is_empty = False
        try:
            entry = _entry(line)
        except ValueError as error:
            fault = f"{first_fault(error)}." if isinstance(error, ValidationError) else error
            raise UnreadableFile(f"{name}, line {line.number}: {fault}") from error
        if isinstance(entry, FailedLine):
            on_failure(entry)
        else:
            yield entry
    if is_empty:
        raise EmptyFile(f"{name} is empty.")


def _entry(line: Line) -> SentencePair | FailedLine:
    if line.too_long:
        raise ValueError(f"{ROW_TOO_LONG}.")
    try:
        fields = json.loads(line.text)
    except (json.JSONDecodeError, RecursionError) as error:
        raise ValueError(f"it is cut short, or is not the JSON that {_WRITER} writes.") from error
    if isinstance(fields, dict):
        if isinstance(version := fields.get("version"), int) and version > FORMAT_VERSION:
            raise ValueError("a newer Rolecast wrote it. Upgrade to read it.")
        if "links" in fields:
            return SentencePair.model_validate(fields)
        if "error" in fields and "sentences" not in fields:
            return FailedLine.model_validate(fields)
    raise ValueError(f"it is not in the bilingual format, which {_WRITER} writes.")


def _shared(document: Document) -> dict[str, Any]:
    return document.model_dump(mode="json", include=set(_OfDocument.model_fields))


def _side(side: Sentence | EnglishSide, text: str, start: int, end: int | None) -> dict[str, Any]:
    return {"text": text[start:end], **_shifted(side.model_dump(include={"words", "frames"}), start)}


def _shifted(value: Any, start: int) -> Any:
    if not start:
        return value
    if isinstance(value, tuple):
        return [_shifted(each, start) for each in value]
    if isinstance(value, dict):
        return {
            key: each - start if key in ("start", "end") else _shifted(each, start)
            for key, each in value.items()
        }
    return value
