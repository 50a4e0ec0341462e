import sqlite3
from contextlib import closing

import pytest

from rolecast_core.document import Record
from rolecast_gateway.review.corrections import Correction, Corrections, corrected
from rolecast_gateway.review.errors import JobUnfinished, NothingThere
from rolecast_gateway.review.export import corrected_sentences
from rolecast_gateway.review.held_out import held_out
from rolecast_gateway.review.samples import Samples
from rolecast_jobs.errors import NewerFormat
from rolecast_jobs.job import JobRequest
from support.built import clause, finished_job

TEXTS = [f"Marie soutient projet{at}" for at in range(30)]


def correction(text, roleset):
    return Correction(model=clause(text), edits={}, sentences={0: clause(text, roleset).sentences[0]})


def rolesets(documents):
    return [document.sentences[0].frames[0].roleset for document in documents]


def drawn_texts(samples, sample):
    return [samples.answer(sample.number, item).text for item in range(sample.size)]


def test_corrections_are_layers_over_an_answer_that_never_changes(store):
    job = finished_job(store, [clause(text) for text in TEXTS[:2]])
    for roleset in ("help.01", "back.01"):
        Corrections(job.folder).save("1", correction(TEXTS[1], roleset))
    for expected in ("back.01", "help.01"):
        assert rolesets(corrected(job.folder, job.results())) == ["support.01", expected]
        assert rolesets([job.result(1)]) == ["support.01"]
        Corrections(job.folder).undo("1")
    assert rolesets(corrected(job.folder, job.results())) == ["support.01"] * 2
    with pytest.raises(NothingThere):
        Corrections(job.folder).undo("1")


def test_a_store_from_a_later_release_is_refused(tmp_path):
    Corrections(tmp_path).save("1", correction(TEXTS[0], "help.01"))
    with closing(sqlite3.connect(tmp_path / "corrections.sqlite")) as database:
        database.execute("PRAGMA user_version = 99")
    with pytest.raises(NewerFormat, match="format 99"):
        Corrections(tmp_path).latest("1")


def test_a_seed_gives_the_same_distinct_texts_and_never_a_failure(store):
    documents = [clause(text) for text in [*TEXTS, *TEXTS, ""]]
    one, other = (Samples(finished_job(store, documents)) for _ in range(2))
    first = drawn_texts(one, one.draw(10, 7, store))
    assert first == drawn_texts(other, other.draw(10, 7, store))
    assert first != drawn_texts(one, one.draw(10, 8, store))
    assert one.draw(10, 7, store).number == 1
    assert sorted(drawn_texts(one, one.draw(100, 7, store))) == sorted(TEXTS)


def test_a_running_job_gives_no_sample(store):
    with pytest.raises(JobUnfinished, match="queued"):
        Samples(store.create([Record(text="Il part.")], JobRequest())).draw(1, 1, store)


def test_a_sampled_text_is_never_exported_from_anywhere_even_after_its_job_is_gone(store, tmp_path):
    typed = Corrections(tmp_path)
    for text in (TEXTS[0].upper() + "!", TEXTS[1]):
        typed.save(text, correction(text, "help.01"))
    assert len(list(corrected_sentences([typed], held_out(store)))) == 2
    job = finished_job(store, [clause(TEXTS[0])])
    Samples(job).draw(1, 1, store)
    store.delete(job)
    [document] = corrected_sentences([typed], held_out(store))
    assert document.text == TEXTS[1]
