"""Explains a stored answer again, with a person's edits."""

import json
from collections.abc import Iterable, Mapping
from functools import lru_cache

from pydantic import TypeAdapter

from rolecast_core.document import Document, Frozen, GivenWord, Options, Record, Sentence
from rolecast_core.errors import ModelError, StageUnavailable
from rolecast_core.spans import locate
from rolecast_core.trace import Explanation, SentenceEdit, SentenceTrace
from rolecast_explanation.account import Account, account_of
from rolecast_gateway.review import amending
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

    def explain(self, record: Record, options: Options, edits: Iterable[SentenceEdit] = ()) -> Explanation:
        return self._run(json.dumps(_RUN.dump_python((record, options, dict(enumerate(edits))))))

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
        needs_stages = reprojected - unchanged.keys()
        notice, traces = None, None
        try:
            traces = self._traces(model, edits) if model.sentences else None
        except (StageUnavailable, ModelError) as error:
            if needs_stages:
                raise
            notice = f"The stored answer is shown without its reasons. {error}"
        if traces is None and needs_stages:
            raise InvalidEdit(
                "The parser now splits this text differently, so only its frames can be edited."
            )

        shown, sentences, hidden = [], {}, {}
        for at, sentence in enumerate(model.sentences):
            trace = traces[at] if traces else None
            if trace is None or not (at in reprojected or _leads_to(trace, sentence)):
                notice = notice or _OTHER_MODELS
                trace = amending.stored_trace(unchanged.get(at, sentence))
            is_traced = traces is not None and trace is traces[at]
            if at in edits:
                base = sentence_of(trace, model.text) if at in reprojected else sentence
                sentences[at] = unchanged.get(at) or _edited(base, edits[at], sentence, model)
                trace = amending.amended(trace, amending.span_frames(sentences[at]))
                if saved and at in unchanged and at in saved.hidden:
                    hidden[at] = saved.hidden[at]
                elif is_traced and model.min_confidence:
                    hidden[at] = amending.hidden_labels(trace)
            shown.append(trace)
        correction = Correction(model=model, edits=edits, sentences=sentences, hidden=hidden)
        account = account_of(Explanation(document=correction.over(model), sentences=tuple(shown)))
        stored = saved.edits if saved else None
        review = Review(account=account, edits=edits, saved=stored, version=version.number, notice=notice)
        return review, correction

    def _traces(self, model: Document, edits: Mapping[int, Edit]) -> list[SentenceTrace] | None:
        """None when the stages no longer give the stored words."""
        wanted = [edits.get(at, Edit()) for at in range(len(model.sentences))]
        translations = list(map(_translation, wanted, model.sentences))
        aligned = self._rerun(model, translations)
        if list(map(_tokens, aligned)) != list(map(_tokens, model.sentences)):
            return None
        edited = self._rerun(model, map(_with_projection, translations, wanted, aligned))
        return [_attributed(*each, model) for each in zip(edited, aligned, wanted, strict=True)]

    def _rerun(self, model: Document, edits: Iterable[SentenceEdit]) -> tuple[SentenceTrace, ...]:
        # The words of a CoNLL-U input were given, and the parser must not split them again.
        given = (GivenWord(**dict(word)) for word in model.sentences[0].words)
        record = Record(text=model.text, words=tuple(given) if model.conllu else None)
        check = model.checked or model.method != "projection"
        options = Options(
            lang=model.lang, method=model.method, check=check, min_confidence=model.min_confidence
        )
        explanation = self.explain(record, options, edits)
        if explanation.document.error:
            raise InvalidEdit(explanation.document.error.detail)
        return explanation.sentences


def _translation(edit: Edit, sentence: Sentence) -> SentenceEdit:
    """The stored English is used again: it may be the caller's own, and translating is the slow stage."""
    stored = sentence.english if sentence.english_side else None
    return SentenceEdit(english=(edit.english or "").strip() or stored)


def _with_projection(translation: SentenceEdit, edit: Edit, aligned: SentenceTrace) -> SentenceEdit:
    english, words = [each.english for each in aligned.predicates if each.english], aligned.english_words
    frames = redrawn(english, edit.english_frames, words, "en") if edit.english_frames else None
    return SentenceEdit(english=translation.english, links=edit.links, frames=frames)


def _tokens(sentence: Sentence | SentenceTrace) -> list[tuple[str, int, int]]:
    return [(word.form, word.start, word.end) for word in sentence.words]


def _leads_to(trace: SentenceTrace, sentence: Sentence) -> bool:
    frames = amending.span_frames(sentence)
    return len(frames) == len(trace.frames) and all(map(amending.same_labels, frames, trace.frames))


def _attributed(trace: SentenceTrace, aligned: SentenceTrace, edit: Edit, model: Document) -> SentenceTrace:
    """Says what a person gave. A stored translation was handed back to the pipeline, but is not theirs."""
    if edit.links is not None:
        trace = amending.with_link_steps(trace, aligned)
    if trace.translation is None or edit.english or "translator" not in model.models:
        return trace
    return trace.model_copy(update={"translation": trace.translation.model_copy(update={"given": False})})


def _edited(base: Sentence, edit: Edit, model: Sentence, document: Document) -> Sentence:
    drawn = redrawn(amending.span_frames(base), edit.frames, model.words, document.lang)
    frames = amending.credited(drawn, amending.span_frames(model))
    located = tuple(locate(frame, model.words, document.text) for frame in frames)
    return base.model_copy(update={"words": model.words, "claims": model.claims, "frames": located})
