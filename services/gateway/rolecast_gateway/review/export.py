"""Corrections as a role corpus."""

from collections.abc import Iterable, Set
from itertools import count

from rolecast_core.document import Sentence
from rolecast_core.offsets import OffsetDocument, as_offsets
from rolecast_core.spans import locate
from rolecast_gateway.review.amending import span_frames, with_hidden
from rolecast_gateway.review.corrections import Correction, Corrections
from rolecast_gateway.review.held_out import fingerprint
from rolecast_jobs.store import JobStore


def every_correction(store: JobStore) -> list[Corrections]:
    return [Corrections(folder) for folder in (store.review_folder, *(job.folder for job in store.jobs()))]


def corrected_sentences(stores: Iterable[Corrections], held_out: Set[str]) -> list[OffsetDocument]:
    """Every distinct correction, the oldest first. Nobody checked a text's other sentences."""
    versions = (store.latest(subject) for store in stores for subject in store.subjects())
    lines = [
        _line(correction, at)
        for *_, correction in sorted(versions, key=lambda version: (version.saved, version.number))
        if correction
        for at, sentence in sorted(correction.sentences.items())
        if fingerprint(sentence) not in held_out
    ]
    newest = {(line.lang, line.text): line for line in lines}
    named: dict[str, OffsetDocument] = {}
    for line in {line.model_copy(update={"id": ""}): line for line in lines}.values():
        names = (f"{line.id} ({repeat})" if repeat > 1 else line.id for repeat in count(1))
        name = next(each for each in names if each not in named)
        named[name] = line.model_copy(
            update={"id": name, "superseded": line is not newest[line.lang, line.text]}
        )
    return list(named.values())


def _line(correction: Correction, at: int) -> OffsetDocument:
    model, sentence = correction.model, correction.sentences[at]
    text = model.text[sentence.start : sentence.end]
    words = tuple(
        word.model_copy(update={"start": word.start - sentence.start, "end": word.end - sentence.start})
        for word in sentence.words
    )
    frames = with_hidden(span_frames(sentence), correction.hidden.get(at, ()))
    alone = Sentence(
        start=0, end=len(text), words=words, frames=tuple(locate(each, words, text) for each in frames)
    )
    return OffsetDocument(
        id=model.id if len(model.sentences) == 1 else f"{model.id}-{at + 1}",
        text=text,
        english=sentence.english,
        frames=as_offsets(model.model_copy(update={"text": text, "sentences": (alone,)})),
        lang=model.lang,
        partial=bool(model.min_confidence) and at not in correction.hidden,
    )
