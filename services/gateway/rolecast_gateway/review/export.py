"""Corrections as a French role corpus."""

from collections.abc import Iterable, Iterator, Set

from rolecast_core.document import Document, Sentence
from rolecast_core.offsets import OffsetDocument, as_offsets
from rolecast_core.spans import locate
from rolecast_gateway.review.amending import span_frames
from rolecast_gateway.review.corrections import Correction, Corrections
from rolecast_gateway.review.held_out import fingerprint
from rolecast_jobs.store import JobStore


def every_correction(store: JobStore) -> list[Corrections]:
    return [Corrections(folder) for folder in (store.review_folder, *(job.folder for job in store.jobs()))]


def corrected_sentences(stores: Iterable[Corrections], held_out: Set[str]) -> Iterator[OffsetDocument]:
    """A text's other sentences are left out: nobody checked them."""
    seen = set()
    for correction in (store.latest(subject) for store in stores for subject in store.subjects()):
        for document in _documents(correction, held_out) if correction else ():
            if document.text not in seen:
                seen.add(document.text)
                yield document


def _documents(correction: Correction, held_out: Set[str]) -> Iterator[OffsetDocument]:
    model = correction.model
    for at, sentence in sorted(correction.sentences.items()):
        if model.lang == "fr" and fingerprint(sentence) not in held_out:
            alone = _alone(sentence, model)
            name = model.id if len(model.sentences) == 1 else f"{model.id}-{at + 1}"
            yield OffsetDocument(id=name, text=alone.text, english=sentence.english, frames=as_offsets(alone))


def _alone(sentence: Sentence, document: Document) -> Document:
    text = document.text[sentence.start : sentence.end]
    words = [
        word.model_copy(update={"start": word.start - sentence.start, "end": word.end - sentence.start})
        for word in sentence.words
    ]
    frames = tuple(locate(frame, words, text) for frame in span_frames(sentence))
    moved = Sentence(start=0, end=len(text), words=tuple(words), frames=frames)
    return document.model_copy(update={"text": text, "sentences": (moved,)})
