"""Turns records into documents. Every record gets a result or a reason, in order."""

import logging
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice
from typing import Any

from rolecast_core.document import Document, EnglishSide, Failure, Options, Record, Sentence
from rolecast_core.errors import BadInput, EmptyText, ModelError, RolecastError, StageUnavailable, TooLarge
from rolecast_core.spans import locate
from rolecast_core.stages import Parse, ParseRequest, Stage
from rolecast_core.trace import Explanation, SentenceEdit, SentenceTrace, repaired_links
from rolecast_pipeline.pairing import pair_sentences
from rolecast_pipeline.tracing import Parsed, Stages, label_directly, project

logger = logging.getLogger(__name__)

BATCH_DOCUMENTS = 32
_BATCH_CHARACTERS = 20_000
_BATCH_SENTENCES = 64
_PROBE = Record(text="Nous soutenons votre projet.")

Edits = Mapping[int, SentenceEdit]
"""By the sentence's position in its document."""


class Pipeline:
    """Raises only StageUnavailable and ModelError, which no document is to blame for."""

    def __init__(self, stages: Stages, max_document_chars: int) -> None:
        self._stages = stages
        self._max_document_chars = max_document_chars

    def label(self, records: Sequence[Record], options: Options) -> list[Document]:
        return [explanation.document for explanation in self.explain(records, options)]

    def stream(self, records: Iterable[Record], options: Options) -> Iterator[Document]:
        for batch in batched(records):
            yield from self.label(batch, options)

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

    def probe(self) -> None:
        """Raise unless every stage answers and a known sentence comes out right."""
        [document] = self.label([_PROBE], Options())
        found = {
            (frame.roleset, frame.source == "model", argument.role, argument.text)
            for sentence in document.sentences
            for frame in sentence.frames
            for argument in frame.arguments
        }
        if found != {("support.01", False, "ARG0", "Nous"), ("support.01", False, "ARG1", "votre projet")}:
            cause = document.error.detail if document.error else "check the model folder and the translator."
            raise ModelError(f"The probe sentence was labelled wrongly: {cause}")

    def _refusal(self, record: Record) -> Failure | None:
        for name, text in (("text", record.text), ("English", record.english or "")):
            if len(text) > self._max_document_chars:
                return TooLarge(
                    f"The {name} has {len(text):,} characters, and the limit is "
                    f"{self._max_document_chars:,} (ROLECAST_MAX_DOCUMENT_CHARS)."
                ).failure
            if any("\ud800" <= character <= "\udfff" for character in text):
                return BadInput(
                    f"The {name} holds half of a surrogate pair, which is not Unicode text."
                ).failure
        return None

    def _isolating_faults(
        self, records: Sequence[Record], options: Options, edits: Edits
    ) -> list[Explanation]:
        try:
            return self._explain(records, options, edits)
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

    def _explain(self, records: Sequence[Record], options: Options, edits: Edits) -> list[Explanation]:
        projects = options.lang == "fr" and options.method != "direct"
        parses = self._stages.parser(
            [ParseRequest(text=record.text, lang=options.lang, words=record.words) for record in records]
        )
        sentences = []
        for record, parse in zip(records, parses, strict=True):
            given = self._given_english(record, parse) if projects else {}
            for at, words in enumerate(parse.sentences):
                edit = edits.get(at, SentenceEdit())
                english = (edit.english or "").strip() or given.get(at)
                sentences.append(Parsed(words, edit.model_copy(update={"english": english})))
        traces = (
            trace
            for start in range(0, len(sentences), _BATCH_SENTENCES)
            for trace in self._trace(sentences[start : start + _BATCH_SENTENCES], options)
        )
        return [
            self._explanation(record, options, parse, tuple(islice(traces, len(parse.sentences))))
            for record, parse in zip(records, parses, strict=True)
        ]

    def _trace(self, sentences: Sequence[Parsed], options: Options) -> list[SentenceTrace]:
        if options.lang == "en":
            return label_directly(self._stages.english_srl, sentences)
        if options.method == "direct":
            return label_directly(self._stages.french_srl, sentences)
        return project(self._stages, sentences, options.method)

    def _given_english(self, record: Record, parse: Parse) -> dict[int, str]:
        english = (record.english or "").strip()
        if len(parse.sentences) < 2 or not english:
            return {0: english} if english else {}
        [split] = self._stages.parser([ParseRequest(text=english, lang="en")])
        if not split.sentences:
            return {}
        french_lengths, english_lengths = (
            [words[-1].end - words[0].start for words in side.sentences] for side in (parse, split)
        )
        return {
            at: english[split.sentences[paired[0]][0].start : split.sentences[paired[-1]][-1].end]
            for at, paired in enumerate(pair_sentences(french_lengths, english_lengths))
        }

    def _explanation(
        self, record: Record, options: Options, parse: Parse, traces: tuple[SentenceTrace, ...]
    ) -> Explanation:
        if not traces:
            return Explanation(document=failed(record, options, EmptyText("The text is empty.").failure))
        used: list[Stage[Any, Any]] = [self._stages.parser]
        if any(trace.translation and not trace.translation.given for trace in traces):
            used.append(self._stages.translator)
        if options.lang == "en" or options.method != "direct":
            used.append(self._stages.english_srl)
        if options.lang == "fr" and options.method != "fcfa":
            used.append(self._stages.french_srl)
        if options.lang == "fr" and options.method != "direct":
            used.append(self._stages.aligner)
        document = _document(
            record,
            options,
            models={kind: name for stage in used for kind, name in stage.models.items()},
            flags=parse.flags,
            sentences=tuple(sentence_of(trace, record.text) for trace in traces),
        )
        return Explanation(document=document, sentences=traces)


def batched(records: Iterable[Record]) -> Iterator[list[Record]]:
    """Batches that are bounded in both documents and characters."""
    batch: list[Record] = []
    for record in records:
        batch.append(record)
        if len(batch) == BATCH_DOCUMENTS or sum(len(each.text) for each in batch) >= _BATCH_CHARACTERS:
            yield batch
            batch = []
    if batch:
        yield batch


def failed(record: Record, options: Options, failure: Failure) -> Document:
    return _document(record, options, error=failure)


def _document(record: Record, options: Options, **result: Any) -> Document:
    return Document(
        id=record.id,
        # A stray surrogate could not be written out in any format.
        text=record.text.encode(errors="replace").decode(),
        lang=options.lang,
        method="direct" if options.lang == "en" else options.method,
        meta=record.meta,
        conllu=record.conllu,
        **result,
    )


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
        words=trace.words,
        frames=tuple(locate(frame, trace.words, text) for frame in trace.frames),
        english_side=side,
    )
