"""Corrections as a role corpus."""

from itertools import count

from rolecast_core.offsets import OffsetDocument, offset_frame
from rolecast_core.spans import locate
from rolecast_gateway.review.amending import span_frames, with_hidden
from rolecast_gateway.review.corrections import Correction, Corrections
from rolecast_gateway.review.held_out import fingerprint, held_out
from rolecast_jobs.job import Job
from rolecast_jobs.store import JobStore


def corrected_sentences(store: JobStore, job: Job | None = None) -> list[OffsetDocument]:
    """Every distinct correction, or a job's, the oldest first. Nobody checked a text's other sentences."""
    folders = [job.folder] if job else [store.review_folder, *(each.folder for each in store.jobs())]
    versions = (each.latest(subject) for each in map(Corrections, folders) for subject in each.subjects())
    sampled = held_out(store)
    lines = [
        _line(correction, at)
        for *_, correction in sorted(versions, key=lambda version: (version.saved, version.number))
        if correction
        for at, sentence in sorted(correction.sentences.items())
        if fingerprint(sentence) not in sampled
    ]
    newest = {(line.lang, line.text): line for line in lines}
    named: dict[str, OffsetDocument] = {}
    for line in {line.model_dump_json(exclude={"id"}): line for line in lines}.values():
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
    return OffsetDocument(
        id=model.id if len(model.sentences) == 1 else f"{model.id}-{at + 1}",
        text=text,
        english=sentence.english,
        frames=tuple(offset_frame(locate(each, words, text)) for each in frames),
        lang=model.lang,
        partial=bool(model.min_confidence) and at not in correction.hidden,
    )
