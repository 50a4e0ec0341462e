"""`nlp.add_pipe("rolecast")`: frames on a spaCy Doc.

Everything is kept in one span group, which DocBin saves by default, and `doc._.frames` is a view of it.
"""

import json
import warnings
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from itertools import pairwise, tee

from spacy.language import Language
from spacy.tokens import Doc, Span, SpanGroup

import rolecast
from rolecast_claims.propositions import propositions
from rolecast_core.document import (
    DEFAULT_LANG,
    Argument,
    Document,
    Method,
    Options,
    Polarity,
    Predicate,
    Source,
    Status,
    Tense,
    TextLang,
)
from rolecast_core.errors import EmptyText

SPANS_KEY = "rolecast"
_PREDICATE, _LIGHT_VERB = "V", "LV"
_BY_SPACY_LANGUAGE: dict[str, TextLang] = {"en": "en", "hi": "hi-en"}


@dataclass(frozen=True)
class SpacyFrame:
    predicate: Span
    light_verb: Span | None
    roleset: str | None
    arguments: tuple[Span, ...]
    """Each has its role as `label_`."""
    source: Source | None = None
    """This and what follows are lost by `Doc.from_json`, which keeps no span's id."""
    confidence: float | None = None
    holder: str | None = None
    status: Status | None = None
    polarity: Polarity | None = None
    tense: Tense | None = None
    entities: dict[str, list[str]] = field(default_factory=dict)
    """By role, the named actors that each argument is."""


class RolecastComponent:
    def __init__(self, options: Options) -> None:
        self.options = options

    def __call__(self, doc: Doc) -> Doc:
        return next(self.pipe([doc]))

    def pipe(self, docs: Iterable[Doc], *, batch_size: int = 128) -> Iterator[Doc]:
        """Rolecast chooses its own batches."""
        read, kept = tee(docs)
        documents = rolecast.stream((doc.text for doc in read), **dict(self.options))
        for document, doc in zip(documents, kept, strict=True):
            doc.spans[SPANS_KEY] = _span_group(doc, document)
            if document.error and document.error.code != EmptyText.code:
                warnings.warn(f"Rolecast could not label a Doc. {document.error.detail}", stacklevel=2)
            yield doc


@Language.factory(
    "rolecast",
    default_config={"lang": None, "method": "projection", "check": True, "min_confidence": 0.0},
    assigns=["doc.spans", "doc._.frames"],
)
def make_component(
    nlp: Language, name: str, lang: TextLang | None, method: Method, check: bool, min_confidence: float
) -> RolecastComponent:
    lang = lang or _BY_SPACY_LANGUAGE.get(nlp.lang or "", DEFAULT_LANG)
    return RolecastComponent(Options(lang=lang, method=method, check=check, min_confidence=min_confidence))


def frames_of(doc: Doc) -> list[SpacyFrame]:
    spans = list(doc.spans.get(SPANS_KEY, ()))
    starts = [at for at, span in enumerate(spans) if span.label_ == _PREDICATE]
    frames = [_frame(*spans[start:end]) for start, end in pairwise([*starts, len(spans)])]
    # Up to release 0.2.0, the group held each frame's source and confidence.
    saved = doc.spans[SPANS_KEY].attrs.get("frames") if spans else None
    return [replace(frame, **facts) for frame, facts in zip(frames, saved, strict=True)] if saved else frames


def _frame(predicate: Span, *parts: Span) -> SpacyFrame:
    return SpacyFrame(
        predicate=predicate,
        light_verb=next((span for span in parts if span.label_ == _LIGHT_VERB), None),
        roleset=predicate.kb_id_ or None,
        arguments=tuple(span for span in parts if span.label_ != _LIGHT_VERB),
        **json.loads(predicate.id_ or "{}"),
    )


def _span_group(doc: Doc, document: Document) -> SpanGroup:
    """Each predicate, followed by its light verb and its arguments."""

    def span(part: Predicate | Argument, label: str, roleset: str | None) -> Span:
        # spaCy may cut the text into other tokens than Rolecast does.
        found = doc.char_span(part.start, part.end, label, kb_id=roleset or "", alignment_mode="expand")
        assert found is not None
        return found

    frames = [frame for sentence in document.sentences for frame in sentence.frames]
    spans = []
    for frame, proposition in zip(frames, propositions(document), strict=True):
        spans.append(span(frame.predicate, _PREDICATE, frame.roleset))
        claim = proposition.model_dump(include={"source", "holder", "status", "polarity", "tense"})
        entities = {role: each.entities for role, each in proposition.arguments.items() if each.entities}
        spans[-1].id_ = json.dumps(claim | {"confidence": frame.confidence, "entities": entities})
        if frame.light_verb:
            spans.append(span(frame.light_verb, _LIGHT_VERB, frame.roleset))
        spans.extend(span(argument, argument.role, frame.roleset) for argument in frame.arguments)
    facts = document.model_dump(
        mode="json", include={"method", "checked", "min_confidence", "models", "flags", "error"}
    )
    return SpanGroup(doc, name=SPANS_KEY, attrs=facts, spans=spans)


Doc.set_extension("frames", getter=frames_of, force=True)
