"""Sentences and finished jobs that are built directly, for tests of pure logic."""

from rolecast_core.document import Document, Record, Sentence, Word
from rolecast_core.errors import EmptyText
from rolecast_core.spans import Evoker, RoleSpan, SpanFrame, locate
from rolecast_gateway.review.corrections import Correction, Corrections, Edit, subject_of
from rolecast_gateway.review.drawing import DrawnFrame
from rolecast_jobs.job import JobRequest


def words(description):
    """From `form/UPOS/head/relation` for each word. The text is the forms, with a space between."""
    built, start = [], 0
    for number, word in enumerate(description.split(), 1):
        form, upos, head, relation = word.rsplit("/", 3)
        place = {"start": start, "end": start + len(form), "head": int(head), "deprel": relation}
        built.append(Word(id=number, form=form, lemma=form.lower(), norm=form, upos=upos, feats="_", **place))
        start += len(form) + 1
    return tuple(built)


def clause(text, roleset="support.01", confidence=0.9, divergences=()):
    """A subject, a verb and an object, labelled ARG0, V and ARG1. An empty text is a failure."""
    if not text:
        return Document(
            id="1", text=text, lang="fr", method="direct", error=EmptyText("It is empty.").failure
        )
    subject, verb, thing = text.split()
    tag = "PRON" if subject in ("Il", "Je") else "PROPN"
    parsed = words(f"{subject}/{tag}/2/nsubj {verb}/VERB/0/root {thing}/NOUN/2/obj")
    frame = SpanFrame(
        evoker=Evoker(predicate=1, roleset=roleset, confidence=confidence, divergences=divergences),
        arguments=tuple(
            RoleSpan(role=role, start=at, end=at + 1, head=at) for role, at in (("ARG0", 0), ("ARG1", 2))
        ),
    )
    sentence = Sentence(start=0, end=len(text), words=parsed, frames=(locate(frame, parsed, text),))
    return Document(id="1", text=text, lang="fr", method="direct", sentences=(sentence,))


def correction(text, roleset, **answer):
    """Of a clause's roleset. `answer` changes the model's document."""
    edit = Edit(frames={1: DrawnFrame(roleset=roleset)})
    model = clause(text).model_copy(update=answer)
    return Correction(model=model, edits={0: edit}, sentences={0: clause(text, roleset).sentences[0]})


def correct(job, position, roleset, base=None):
    answer = job.result(position)
    Corrections(job.folder).save(subject_of(answer), correction(answer.text, roleset, id=answer.id), base)


def finish(job, documents):
    by_text = {document.text: document for document in documents}
    while chunks := job.pending(100):
        for chunk in chunks:
            job.finish(chunk.number, [by_text[record.text] for record in job.records(chunk.number)])
    return job


def finished_job(store, documents, meta=None, **request):
    records = (Record(id=str(at), text=each.text, meta=meta or {}) for at, each in enumerate(documents))
    return finish(store.create(records, JobRequest(**request)), documents)
