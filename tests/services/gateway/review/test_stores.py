import sqlite3
from contextlib import closing

import pytest

from rolecast.corpora.labelled_texts import read_offset_documents
from rolecast_core.document import Record
from rolecast_gateway.delivery.ledger import DeliveryProgress, read_after
from rolecast_gateway.review.corrections import Correction, Corrections, subject_of
from rolecast_gateway.review.drawing import DrawnFrame
from rolecast_gateway.review.errors import JobUnfinished, NothingThere, StaleVersion
from rolecast_gateway.review.export import corrected_sentences
from rolecast_gateway.review.samples import Labels, Samples
from rolecast_jobs.errors import NewerFormat
from rolecast_jobs.job import JobRequest
from support.built import clause, correct, correction, finished_job

TEXTS = [f"Marie soutient projet{at}" for at in range(30)]


def rolesets(documents):
    return [document.sentences[0].frames[0].roleset for document in documents]


def corrected(job):
    overlay = Corrections(job.folder).overlay()
    return [overlay(answer) for _, answer in job.results()]


def drawn_texts(samples, sample):
    return [samples.answer(sample.number, item).text for item in range(sample.size)]


def test_corrections_are_layers_over_an_answer_that_never_changes(store):
    job = finished_job(store, [clause(text) for text in TEXTS[:2]])
    for roleset in ("help.01", "back.01"):
        correct(job, 1, roleset)
    for expected in ("back.01", "help.01"):
        assert rolesets(corrected(job)) == ["support.01", expected]
        assert rolesets([job.result(1)]) == ["support.01"]
        Corrections(job.folder).undo(subject_of(job.result(1)))
    assert rolesets(corrected(job)) == ["support.01"] * 2
    with pytest.raises(NothingThere):
        Corrections(job.folder).undo(subject_of(job.result(1)))


def test_a_save_or_an_undo_that_is_sent_twice_acts_once(tmp_path):
    corrections = Corrections(tmp_path)
    for base, roleset in enumerate(["help.01", "back.01"]):
        for _ in range(2):
            corrections.save("a", correction(TEXTS[0], roleset), base)
    for _ in range(2):
        corrections.undo("a", 2)
    assert corrections.latest("a").number == 3
    assert corrections.latest("a").correction == correction(TEXTS[0], "help.01")


def test_a_change_based_on_an_old_version_is_refused_even_if_all_was_undone_since(tmp_path):
    corrections = Corrections(tmp_path)
    for roleset in ("help.01", "back.01"):
        corrections.save("a", correction(TEXTS[0], roleset))
    with pytest.raises(StaleVersion, match="at version 2"):
        corrections.undo("a", 1)
    for base in (2, 3):
        corrections.undo("a", base)
    with pytest.raises(StaleVersion):
        corrections.save("a", correction(TEXTS[0], "aid.01"), 0)
    assert corrections.subjects() == []


def test_a_correction_reaches_every_copy_and_each_keeps_its_id(store):
    job = finished_job(store, [clause(text) for text in (TEXTS[0], TEXTS[1], TEXTS[0])])
    correct(job, 2, "back.01")
    documents = corrected(job)
    assert rolesets(documents) == ["back.01", "support.01", "back.01"]
    assert [each.id for each in documents] == ["0", "1", "2"]


def test_a_text_that_came_with_another_translation_is_no_copy():
    document = clause(TEXTS[0])
    given = [
        document.model_copy(
            update={"sentences": (document.sentences[0].model_copy(update={"english": each}),)}
        )
        for each in ("Mary backs it", "Mary supports it")
    ]
    assert subject_of(given[0]) != subject_of(given[1])


def test_copies_that_format_1_corrected_apart_keep_each_ones_sentences(tmp_path):
    model = clause(TEXTS[0]).model_copy(update={"sentences": clause(TEXTS[0]).sentences * 2})
    with closing(sqlite3.connect(tmp_path / "corrections.sqlite")) as database, database:
        database.execute("CREATE TABLE corrections (layer, subject, saved, correction)")
        database.execute("PRAGMA user_version = 1")
        for at, roleset in enumerate(["help.01", "back.01"]):
            made = correction(TEXTS[0], roleset)
            stored = Correction(model=model, edits={at: made.edits[0]}, sentences={at: made.sentences[0]})
            row = (at + 1, str(at), "2026-01-01", stored.model_dump_json())
            database.execute("INSERT INTO corrections VALUES (?, ?, ?, ?)", row)
    document = Corrections(tmp_path).applied(model)
    assert [each.frames[0].roleset for each in document.sentences] == ["help.01", "back.01"]


def test_the_export_has_every_correction_under_its_own_id_and_training_reads_the_newest_french(
    store, tmp_path
):
    old, new, same = (finished_job(store, [clause(TEXTS[0])]) for _ in range(3))
    for job, roleset in ((new, "help.01"), (same, "back.01"), (old, "back.01")):
        correct(job, 0, roleset)
    for lang in ("en", "hi-en"):
        Corrections(store.review_folder).save(lang, correction(TEXTS[1], "aid.01", id="0", lang=lang))
    lines = corrected_sentences(store)
    assert [(each.lang, each.frames[0].roleset, each.superseded) for each in lines] == [
        ("fr", "help.01", True),
        ("fr", "back.01", False),
        ("en", "aid.01", False),
        ("hi-en", "aid.01", False),
    ]
    assert len({each.id for each in lines}) == 4
    (file := tmp_path / "export.jsonl").write_text("\n".join(each.model_dump_json() for each in lines))
    assert [each.model_dump() for each in read_offset_documents(file)] == [lines[1].model_dump()]


def test_the_same_labels_are_exported_once_however_sure_the_model_was(store):
    for confidence in (0.5, 0.9):
        sentences = dict(enumerate(clause(TEXTS[0], "help.01", confidence).sentences))
        made = correction(TEXTS[0], "help.01").model_copy(update={"sentences": sentences})
        Corrections(store.review_folder).save(str(confidence), made)
    assert [each.superseded for each in corrected_sentences(store)] == [False]


def test_a_correction_whose_hidden_roles_are_unknown_is_exported_and_not_learnt(store):
    Corrections(store.review_folder).save("a", correction(TEXTS[0], "help.01", min_confidence=0.9))
    [line] = corrected_sentences(store)
    assert line.partial
    assert not line.teaches_french


@pytest.mark.parametrize("other", ["élise", "ÉLISE", "E\u0301lise"])
def test_a_name_is_one_labeller_however_it_is_typed(store, other):
    samples = Samples(finished_job(store, [clause(text) for text in TEXTS[:2]]))
    samples.draw(2, 1, store)
    for item, name in enumerate(["Élise", other]):
        samples.label(1, item, Labels(name=name, sentences=[{}]))
    assert samples.all()[0].labelled == samples.all(other)[0].labelled == {"Élise": (0, 1)}
    assert samples.blind_item(1, 0, other).finished


def test_a_samples_labels_are_stored_once_and_not_over_newer_ones(store):
    samples = Samples(finished_job(store, [clause(TEXTS[0])]))
    samples.draw(1, 1, store)
    for base, roleset in ((0, "help.01"), (0, "help.01"), (1, "back.01")):
        drawn = [{1: DrawnFrame(roleset=roleset)}]
        samples.label(1, 0, Labels(name="A", sentences=drawn, finished=False, version=base))
    with pytest.raises(StaleVersion):
        samples.label(1, 0, Labels(name="A", sentences=[{}], version=1))
    assert samples.blind_item(1, 0, "A").sentences[0].frames[1].roleset == "back.01"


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


def test_a_sampled_text_is_never_exported_from_anywhere_even_after_its_job_is_gone(store):
    typed = Corrections(store.review_folder)
    for text in (TEXTS[0].upper() + "!", TEXTS[1]):
        typed.save(text, correction(text, "help.01"))
    assert len(corrected_sentences(store)) == 2
    job = finished_job(store, [clause(TEXTS[0])])
    Samples(job).draw(1, 1, store)
    store.delete(job.id)
    [document] = corrected_sentences(store)
    assert document.text == TEXTS[1]


def test_a_batch_is_corrected_without_reading_every_correction(store, monkeypatch):
    job = finished_job(store, list(map(clause, TEXTS[:2])))
    correct(job, 1, "back.01")
    monkeypatch.delattr(Corrections, "subjects")
    unsent, _ = read_after(job, DeliveryProgress(version=1), 10, lambda _, document: [document])
    assert rolesets(document for document, _ in unsent) == ["support.01", "back.01"]
