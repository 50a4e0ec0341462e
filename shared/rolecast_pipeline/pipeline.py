"""Turns records into documents. Every record gets a result or a reason, in order."""

import logging
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import partial
from itertools import chain, islice
from typing import Any

from rolecast_core.document import CARRIED, Document, EnglishSide, Failure, Options, Record, Sentence
from rolecast_core.errors import BadInput, EmptyText, ModelError, RolecastError, StageUnavailable, TooLarge
from rolecast_core.spans import locate
from rolecast_core.stages import TracedText
from rolecast_core.trace import Explanation, SentenceTrace, repaired_links
from rolecast_pipeline.calls import NotedStage
from rolecast_pipeline.cuts import marked_at_cut
from rolecast_pipeline.lanes import Batches, bounded_batches, can_fork, in_halves, in_processes, in_threads
from rolecast_pipeline.routes import PROBES, Edits, route_of
from rolecast_pipeline.threshold import without_doubtful
from rolecast_pipeline.tracing import Stages
from rolecast_service.batching import blaming_the_machine

logger = logging.getLogger(__name__)

BATCH_DOCUMENTS = 32
_BATCH_CHARACTERS = 20_000
_FEWEST_TO_HALVE = 8
_SURROGATE = re.compile(r"[\ud800-\udfff]")


class Pipeline:
    """Raises only StageUnavailable and ModelError, which no document is to blame for."""

    def __init__(self, stages: Stages, max_document_chars: int, lanes: int = 1, processes: int = 1) -> None:
        """`processes` share a corpus that is labelled by `fast`, which is too much Python for threads."""
        self._lanes, self._processes = lanes, processes
        self._stages = Stages({name: NotedStage(name, stage) for name, stage in stages.items()})
        self._max_document_chars = max_document_chars

    def label(self, records: Sequence[Record], options: Options) -> list[Document]:
        if self._lanes > 1 and len(records) >= _FEWEST_TO_HALVE:
            return in_halves(partial(self._label, options=options), records)
        return self._label(records, options)

    def _label(self, records: Sequence[Record], options: Options) -> list[Document]:
        return [explanation.document for explanation in self.explain(records, options)]

    def stream(self, records: Iterable[Record], options: Options) -> Iterator[Document]:
        yield from chain.from_iterable(self.stream_batches(batched(records), options))

    def stream_batches(self, batches: Batches, options: Options) -> Iterator[list[Document]]:
        """In order, reading no further ahead than the cores need."""
        # The first goes alone: its results wait for no further input, and a fork finds the model loaded.
        for batch in islice(batches, 1 if self._lanes > 1 else None):
            yield self.label(batch, options)
        label = partial(self._label, options=options)
        if self._processes > 1 and route_of(options).method == "fast" and can_fork():
            yield from in_processes(label, batches, self._processes)
        else:
            yield from in_threads(label, batches, self._lanes)

    def explain(
        self, records: Sequence[Record], options: Options, edits: Edits | None = None
    ) -> list[Explanation]:
        """`edits` apply to every record, so pass them with one."""
        refusals = [record.error or self._refusal(record) for record in records]
        accepted = [record for record, refusal in zip(records, refusals, strict=True) if refusal is None]
        explained = iter(self._isolating_faults(accepted, options, edits or {}) if accepted else ())
        return [
            Explanation(document=failed(record, options, refusal)) if refusal else next(explained)
            for record, refusal in zip(records, refusals, strict=True)
        ]

    def probe(self, options: Options) -> None:
        """Raise unless every stage of the route answers and a known sentence comes out right."""
        probe = PROBES[options.lang]
        [document] = self.label([Record(text=probe.text)], options)
        found = {
            (frame.roleset, frame.source == "model", argument.role, argument.text)
            for sentence in document.sentences
            for frame in sentence.frames
            for argument in frame.arguments
        }
        is_direct = "projector" not in route_of(options).stages
        if found != {(probe.roleset, is_direct, *each) for each in probe.roles.items()}:
            cause = document.error.detail if document.error else "check the model folder and the translator."
            raise ModelError(f"The probe sentence was labelled wrongly: {cause}")

    def _refusal(self, record: Record) -> Failure | None:
        limit = self._max_document_chars
        for name, text in (("text", record.text), ("English", record.english or "")):
            if len(text) > limit:
                reason = f"The {name} has {len(text):,} characters, and the limit is {limit:,}"
                return TooLarge(f"{reason} (ROLECAST_MAX_DOCUMENT_CHARS).").failure
            if _SURROGATE.search(text):
                reason = f"The {name} holds half of a surrogate pair, which is not Unicode text."
                return BadInput(reason).failure
        return None

    def _isolating_faults(
        self, records: Sequence[Record], options: Options, edits: Edits
    ) -> list[Explanation]:
        try:
            with blaming_the_machine("pipeline", records):
                texts = zip(records, route_of(options).trace(self._stages, records, edits), strict=True)
                return [self._explanation(record, options, text) for record, text in texts]
        except (StageUnavailable, ModelError):
            raise
        except Exception as error:
            if len(records) > 1:
                halves = records[: len(records) // 2], records[len(records) // 2 :]
                return [each for half in halves for each in self._isolating_faults(half, options, edits)]
            if not isinstance(error, RolecastError):
                # The message may quote the user's text, so only its type is logged.
                logger.error("A document failed with %s", type(error).__name__)
                error = RolecastError(f"Labelling failed with {type(error).__name__}: {error}")
            return [Explanation(document=failed(records[0], options, error.failure))]

    def _explanation(self, record: Record, options: Options, text: TracedText) -> Explanation:
        traces = text.sentences
        if not traces:
            return Explanation(document=failed(record, options, EmptyText("The text is empty.").failure))
        if options.min_confidence:
            traces = tuple(without_doubtful(trace, options.min_confidence) for trace in traces)
        sentences, flags = tuple(sentence_of(trace, record.text) for trace in traces), text.flags
        if "truncated" in flags:
            sentences = marked_at_cut(sentences)
        if any(each.doubtful_translation for each in sentences):
            flags += ("doubtful-translation",)
        translated = any(trace.translation and not trace.translation.given for trace in traces)
        used = [name for name in route_of(options).stages if translated or name != "translator"]
        models = cited(self._stages[name].models for name in used)
        document = _document(
            record, options, models=models, flags=flags, mentions=text.mentions, sentences=sentences
        )
        return Explanation(document=document, sentences=traces)


def cited(models: Iterable[Mapping[str, str]]) -> dict[str, str]:
    """Where they differ, as between stages in the middle of an upgrade, every model is named."""
    names: dict[str, dict[str, None]] = {}
    for kind, name in (pair for each in models for pair in each.items()):
        names.setdefault(kind, {})[name] = None
    return {kind: " + ".join(each) for kind, each in names.items()}


def batched(records: Iterable[Record]) -> Iterator[list[Record]]:
    """Batches that are bounded in both documents and characters."""
    return bounded_batches(((each, len(each.text)) for each in records), BATCH_DOCUMENTS, _BATCH_CHARACTERS)


def failed(record: Record, options: Options, failure: Failure) -> Document:
    return _document(record, options, error=failure)


def _document(record: Record, options: Options, **result: Any) -> Document:
    route = route_of(options)
    return Document(
        id=record.id,
        # A stray surrogate could not be written out in any format.
        text=record.text.encode(errors="replace").decode(),
        lang=options.lang,
        method=route.method,
        checked=route.checked,
        min_confidence=options.min_confidence,
        **result,
    ).carrying({name: getattr(record, name) for name in CARRIED})


def sentence_of(trace: SentenceTrace, text: str) -> Sentence:
    english, side = trace.translation.text if trace.translation else None, None
    if english and trace.english_words:
        frames = (each.english for each in trace.predicates if each.english)
        side = EnglishSide(
            words=trace.english_words,
            frames=tuple(locate(frame, trace.english_words, english) for frame in frames),
            links=tuple(repaired_links(trace.links, trace.link_steps)),
        )
    return Sentence(
        start=trace.words[0].start,
        end=trace.words[-1].end,
        english=english,
        doubtful_translation=bool(trace.translation and trace.translation.doubtful),
        words=trace.words,
        frames=tuple(locate(frame, trace.words, text) for frame in trace.frames),
        claims=trace.claims,
        english_side=side,
    )
