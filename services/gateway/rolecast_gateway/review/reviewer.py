"""Explains a stored answer again, with a person's edits."""

import json
from collections.abc import Mapping
from functools import lru_cache

from pydantic import TypeAdapter

from rolecast_core.document import Document, Frozen, GivenWord, Options, Record, Sentence
from rolecast_core.errors import ModelError, StageUnavailable
from rolecast_core.spans import locate
from rolecast_core.trace import Explanation, SentenceEdit, SentenceTrace
from rolecast_explanation.account import Account, account_of
from rolecast_gateway.review.amending import (
    amended,
    credited,
    hidden_labels,
    same_labels,
    span_frames,
    stored_trace,
    with_link_steps,
)
from rolecast_gateway.review.corrections import Correction, Edit, Version
from rolecast_gateway.review.drawing import redrawn
from rolecast_gateway.review.errors import InvalidEdit
from rolecast_pipeline.pipeline import Pipeline, sentence_of

_RUN = TypeAdapter(tuple[Record, Options, dict[int, SentenceEdit]])
_RUNS_KEPT = 16
_OTHER_MODELS = (
    "The models have changed since this was labelled, so the stored answer is shown without its reasons."
)


class Review(Frozen):
    account: Account
    """Of the document as edited."""
    edits: dict[int, Edit]
    saved: dict[int, Edit] | None
    """The edits of the last saved correction."""
    version: int
    """Of what is saved. A save or an undo names it."""
    notice: str | None
    """Why some reasons are missing."""


class Reviewer:
    def __init__(self, pipeline: Pipeline) -> None:
        def run(request: str) -> Explanation:
            record, options, edits = _RUN.validate_python(json.loads(request))
            return pipeline.explain([record], options, edits)[0]

        # A person makes many small edits to one text, and each needs the runs before it.
        self._run = lru_cache(_RUNS_KEPT)(run)

    def explain(
        self, record: Record, options: Options, edits: dict[int, SentenceEdit] | None = None
    ) -> Explanation:
        return self._run(json.dumps(_RUN.dump_python((record, options, edits or {}))))

    def review(
        self, model: Document, edits: Mapping[int, Edit], version: Version
    ) -> tuple[Review, Correction]:
        """Also returns what saving these edits would store."""
        saved = version.correction
        edits = {at: edit for at, edit in edits.items() if edit != Edit()}
        if not all(0 <= at < len(model.sentences) for at in edits):
            raise InvalidEdit(f"An edit names a sentence past the {len(model.sentences)} that the text has.")
        unchanged = {at: saved.sentences[at] for at in edits if saved and saved.edits.get(at) == edits[at]}
        reprojected = {at for at, edit in edits.items() if edit.is_projected}
        if reprojected and model.method not in ("projection", "fcfa"):
            raise InvalidEdit(
                f"Nothing is projected under the {model.method} method, so only the frames can be edited."
            )
        notice, traces = None, None
        try:
            traces = self._traces(model, edits) if model.sentences else None
        except (StageUnavailable, ModelError) as error:
            if reprojected - unchanged.keys():
                raise
            notice = f"The stored answer is shown without its reasons. {error}"
        if traces is None and reprojected - unchanged.keys():
            raise InvalidEdit(
                "The parser now splits this text differently, so only its frames can be edited."
            )

        shown, sentences, hidden = [], {}, {}
        for at, sentence in enumerate(model.sentences):
            trace = traces[at] if traces else None
            if trace is None or not (at in reprojected or _leads_to(trace, sentence)):
                notice = notice or _OTHER_MODELS
                trace = stored_trace(unchanged.get(at, sentence))
            is_traced = traces is not None and trace is traces[at]
            if at in edits:
                base = sentence_of(trace, model.text) if at in reprojected else sentence
                sentences[at] = unchanged.get(at) or _edited(base, edits[at], sentence, model)
                trace = amended(trace, span_frames(sentences[at]))
                if saved and at in unchanged and at in saved.hidden:
                    hidden[at] = saved.hidden[at]
                elif is_traced and model.min_confidence:
                    hidden[at] = hidden_labels(trace)
            shown.append(trace)
        correction = Correction(model=model, edits=edits, sentences=sentences, hidden=hidden)
        account = account_of(Explanation(document=correction.over(model), sentences=tuple(shown)))
        stored = saved.edits if saved else None
        return Review(
            account=account, edits=edits, saved=stored, version=version.number, notice=notice
        ), correction

    def _traces(self, model: Document, edits: Mapping[int, Edit]) -> list[SentenceTrace] | None:
        """None when the stages no longer give the stored words."""
        record = _record_of(model)
        options = Options(
            lang=model.lang,
            method=model.method,
            check=model.checked or model.method != "projection",
            min_confidence=model.min_confidence,
        )
        wanted = [edits.get(at, Edit()) for at in range(len(model.sentences))]
        # The stored English is used again: it may be the caller's own, and translating is the slow stage.
        inputs = {
            at: SentenceEdit(
                english=(edit.english or "").strip() or (each.english if each.english_side else None)
            )
            for at, (edit, each) in enumerate(zip(wanted, model.sentences, strict=True))
        }
        aligned = self._sentences(record, options, inputs)
        if list(map(_tokens, aligned)) != list(map(_tokens, model.sentences)):
            return None
        for at, (edit, trace) in enumerate(zip(wanted, aligned, strict=True)):
            english = [each.english for each in trace.predicates if each.english]
            frames = (
                redrawn(english, edit.english_frames, trace.english_words, "en")
                if edit.english_frames
                else None
            )
            inputs[at] = SentenceEdit(english=inputs[at].english, links=edit.links, frames=frames)
        edited = self._sentences(record, options, inputs)
        return [
            _with_origin(trace if edit.links is None else with_link_steps(trace, before), edit, model)
            for edit, trace, before in zip(wanted, edited, aligned, strict=True)
        ]

    def _sentences(
        self, record: Record, options: Options, edits: dict[int, SentenceEdit]
    ) -> tuple[SentenceTrace, ...]:
        explanation = self.explain(record, options, edits)
        if explanation.document.error:
            raise InvalidEdit(explanation.document.error.detail)
        return explanation.sentences


def _record_of(model: Document) -> Record:
    """The words of a CoNLL-U input were given, and the parser must not split them again."""
    given = (GivenWord.model_validate(word.model_dump()) for word in model.sentences[0].words)
    return Record(text=model.text, words=tuple(given) if model.conllu else None)


def _tokens(sentence: Sentence | SentenceTrace) -> list[tuple[str, int, int]]:
    return [(word.form, word.start, word.end) for word in sentence.words]


def _leads_to(trace: SentenceTrace, sentence: Sentence) -> bool:
    frames = span_frames(sentence)
    return len(frames) == len(trace.frames) and all(map(same_labels, frames, trace.frames))


def _with_origin(trace: SentenceTrace, edit: Edit, model: Document) -> SentenceTrace:
    """A stored translation was handed back to the pipeline, which does not make it a person's."""
    if trace.translation is None or edit.english or "translator" not in model.models:
        return trace
    return trace.model_copy(update={"translation": trace.translation.model_copy(update={"given": False})})


def _edited(base: Sentence, edit: Edit, model: Sentence, document: Document) -> Sentence:
    drawn = redrawn(span_frames(base), edit.frames, model.words, document.lang)
    located = tuple(
        locate(frame, model.words, document.text) for frame in credited(drawn, span_frames(model))
    )
    return base.model_copy(update={"words": model.words, "claims": model.claims, "frames": located})
