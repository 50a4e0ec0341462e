import errno
import os
import shutil
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rolecast_core.document import Document, Failure, Mention, Record
from rolecast_core.errors import BadInput
from rolecast_jobs.errors import JobNotFound, NewerFormat
from rolecast_jobs.job import JobRequest
from rolecast_jobs.job_schema import FILE_NAME, JOB_SCHEMA
from rolecast_jobs.store import JobStore


def records(*texts):
    return [Record(id=str(at), text=text, meta={"at": at}) for at, text in enumerate(texts)]


def answers(job, chunk, error=None):
    return [
        Document(id=each.id, text=each.text, lang="fr", method="direct", error=error or each.error)
        for each in job.records(chunk.number)
    ]


def finish_all(job):
    while chunks := job.pending(1):
        job.finish(chunks[0].number, answers(job, chunks[0]))


@settings(max_examples=25)
@given(
    texts=st.lists(st.sampled_from("abcdefg"), min_size=1, max_size=12),
    events=st.lists(
        st.tuples(st.sampled_from(["finish", "twice", "fail", "crash", "cancel", "retry"]), st.integers(0, 5))
    ),
)
def test_whatever_happens_each_document_comes_out_once_and_in_order(texts, events):
    with tempfile.TemporaryDirectory() as folder:
        job = JobStore(Path(folder), chunk_documents=2).create(records(*texts), JobRequest())
        for event, pick in events:
            if event in ("cancel", "retry"):
                getattr(job, event)()
            elif chunks := job.pending(10):
                chunk = chunks[pick % len(chunks)]
                documents = answers(job, chunk, Failure(code="x", detail="x") if event == "fail" else None)
                if event == "crash":
                    job.interrupt(chunk.number, "")
                for _ in range(1 + (event == "twice")):
                    job.finish(chunk.number, documents)
            assert job.status().failed == len(job.failures(0, 100).failures)
        job.retry()
        finish_all(job)

        status = job.status()
        assert (status.status, status.done, status.failed) == ("done", len(texts), 0)
        found = [(at, each.id, each.text, each.meta, each.error) for at, each in job.results()]
        assert found == [(at, str(at), text, {"at": at}, None) for at, text in enumerate(texts)]
        assert sorted(each.position for each in job.finished_since(0, 100)) == list(range(len(texts)))


def test_a_text_with_another_translation_is_not_a_copy(store):
    pair = [
        Record(text="Il part.", english="He leaves."),
        Record(text="Il part."),
        Record(id="3", text="Il part."),
    ]
    assert store.create(pair, JobRequest()).status().distinct == 2


def test_long_texts_make_short_chunks(store):
    job = store.create(records("a" * 30_000, "b", "c"), JobRequest())
    assert [len(job.records(chunk.number)) for chunk in job.pending(5)] == [1, 2]


def test_results_run_past_one_page_and_can_be_fetched_by_position(tmp_path):
    job = JobStore(tmp_path, chunk_documents=100).create(records(*map(str, range(300))), JobRequest())
    assert job.result(299) is None
    finish_all(job)
    assert [each.text for _, each in job.results()] == [str(at) for at in range(300)]
    assert job.result(299).text == "299"


def test_a_follower_sees_a_retried_document_again(store):
    job = store.create(records("a"), JobRequest())
    [chunk] = job.pending(1)
    job.finish(chunk.number, answers(job, chunk, Failure(code="x", detail="x")))
    cursor = job.last_sequence()
    job.retry()
    assert job.finished_since(cursor, 10) == []
    finish_all(job)
    assert [(each.position, each.document.error) for each in job.finished_since(cursor, 10)] == [(0, None)]


def test_the_wrong_number_of_results_is_refused_whole(store):
    job = store.create(records("a", "b"), JobRequest())
    [chunk] = job.pending(1)
    with pytest.raises(BadInput, match="2 documents, and 1 results"):
        job.finish(chunk.number, answers(job, chunk)[:1])
    assert list(job.results()) == []


def test_a_record_that_is_not_unicode_fails_alone(store):
    job = store.create([Record(text="a", meta={"name": "\ud83d"}), Record(text="b")], JobRequest())
    finish_all(job)
    assert [each.error is None for _, each in job.results()] == [False, True]


def test_a_file_that_breaks_late_leaves_nothing(store):
    def breaking():
        yield from records("a", "b", "c")
        raise BadInput("Line 4")

    with pytest.raises(BadInput):
        store.create(breaking(), JobRequest())
    assert list(store.folder.iterdir()) == []


def test_a_job_from_a_later_release_is_refused_and_stops_no_other(store, tmp_path):
    later, present = (store.create(records("a"), JobRequest()) for _ in range(2))
    with closing(sqlite3.connect(later.folder / FILE_NAME)) as database:
        database.execute(f"PRAGMA user_version = {JOB_SCHEMA.version + 1}")
    reopened = JobStore(tmp_path)
    with pytest.raises(NewerFormat, match="Upgrade"):
        reopened.open(later.id)
    assert [job.id for job in reopened.jobs()] == [present.id]


def test_a_deleted_job_is_gone_with_what_others_kept_in_its_folder(store):
    job = store.create(records("a"), JobRequest())
    (job.folder / "notes").touch()
    store.delete(job.id)
    assert list(store.folder.iterdir()) == []
    for use in (job.status, job.cancel, job.last_sequence, lambda: store.open(job.id)):
        with pytest.raises(JobNotFound):
            use()


@pytest.mark.parametrize("job_id", ["..", "", "../jobs/{}", "{}/", "{}/."])
def test_an_id_cannot_name_another_folder(store, job_id):
    job = store.create(records("a"), JobRequest())

    for use in (store.open, store.delete):
        with pytest.raises(JobNotFound):
            use(job_id.format(job.id))


def test_a_job_that_an_earlier_release_began_is_not_finished_by_another_model(tmp_path):
    released = Path(__file__).parents[2] / "released" / "0.2.0" / "unfinished"
    [job] = JobStore(shutil.copytree(released, tmp_path / "data")).jobs()
    models = job.result(0).models

    def finish_next(models):
        [chunk] = job.pending(1)
        job.finish(chunk.number, [each.model_copy(update={"models": models}) for each in answers(job, chunk)])
        return job.status()

    stopped = finish_next(models | {"labeller": "newer"})
    assert (stopped.status, stopped.done, stopped.models) == ("cancelled", 2, models)
    assert f"labeller was {models['labeller']} and is now newer" in stopped.waiting_for
    job.retry()
    resumed = finish_next(models | {"translator": "first needed now"})
    assert (resumed.status, resumed.done, resumed.model_changed) == ("running", 4, False)


def test_a_relabelled_job_has_the_same_records_and_the_files_that_are_kept(store):
    given = [*records("a", "b", "a"), Record(id="x", text="a", english="A", author="anne")]
    job = store.create(given, JobRequest(name="four"))
    with closing(sqlite3.connect(job.folder / "notes.sqlite")) as notes:
        notes.execute("CREATE TABLE notes AS SELECT 'kept'")
    relabelled = store.relabel(job, kept=["notes.sqlite", "absent.sqlite"])
    assert (list(relabelled.inputs()), relabelled.request.name) == (given, "four")
    assert (job.status().status, relabelled.status().status) == ("cancelled", "queued")
    with closing(sqlite3.connect(relabelled.folder / "notes.sqlite")) as notes:
        assert notes.execute("SELECT * FROM notes").fetchall() == [("kept",)]


def test_an_upload_is_accepted_where_a_folder_cannot_be_opened(store, monkeypatch):
    def as_on_windows(path, *arguments, real=os.open, **options):
        if Path(path).is_dir():
            raise PermissionError(errno.EACCES, "Permission denied")
        return real(path, *arguments, **options)

    with monkeypatch.context() as patch:
        patch.setattr(os, "open", as_on_windows)
        job = store.create(records("a"), JobRequest())
    assert store.jobs() == [job]


def test_each_copy_of_a_text_names_its_own_author_in_its_mentions(store):
    job = store.create([Record(text="Moi", author=author) for author in ("ana", "bob", None)], JobRequest())
    me = Mention(start=0, end=3, text="Moi", kind="pronoun", is_author=True)
    job.finish(1, [Document(id="1", text="Moi", lang="fr", method="direct", mentions=(me,))])
    assert [each.mentions[0].entity for _, each in job.results()] == ["ana", "bob", None]
