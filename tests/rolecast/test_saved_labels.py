import sqlite3
from contextlib import closing, suppress

import pytest

from rolecast.saved_labels import ProgressError, saved_labels
from rolecast_core.document import Document, Failure, Mention, Options, Record
from rolecast_pipeline.lanes import in_threads

DIRECT = Options(method="direct")
RECORDS = [Record(id="a", text="Il dort."), Record(id="b", text="Elle lit.")]


class Watched:
    """The real pipeline, with a note of what it was asked, and perhaps other names for its models."""

    def __init__(self, pipeline, **changes):
        self.asked = []
        self._pipeline = pipeline
        self._changes = changes

    def label(self, records, options):
        self.asked += [record.text for record in records]
        return [each.model_copy(update=self._changes) for each in self._pipeline.label(records, options)]

    def stream_batches(self, batches, options):
        return in_threads(lambda batch: self.label(batch, options), batches, 2)


@pytest.fixture
def interrupted(pipeline, tmp_path):
    path = tmp_path / "out.progress"
    with suppress(KeyboardInterrupt), saved_labels(path, pipeline, DIRECT) as saved:
        list(saved.stream(RECORDS))
        raise KeyboardInterrupt
    return path


def test_a_repeated_text_is_labelled_once_and_keeps_each_id_and_meta(pipeline):
    watched = Watched(pipeline)
    records = [Record(id=str(n), text="Il dort.", meta={"n": n}) for n in range(70)]
    with saved_labels(None, watched, DIRECT) as saved:
        documents = list(saved.stream(records))
    assert watched.asked == ["Il dort."]
    assert [(each.id, each.meta) for each in documents] == [(each.id, each.meta) for each in records]
    assert documents[0].sentences == documents[-1].sentences != ()


def test_one_text_with_another_translation_or_a_fault_is_another_document(pipeline):
    broken = Failure(code="broken-row", detail="Line 3")
    records = [Record(text="Il dort.", english=english) for english in ("He sleeps.", "He is asleep.")]
    with saved_labels(None, pipeline, Options()) as saved:
        first, second, third = saved.stream([*records, records[0].model_copy(update={"error": broken})])
    assert [each.sentences[0].english for each in (first, second)] == ["He sleeps.", "He is asleep."]
    assert third.error == broken


def test_a_second_run_labels_only_what_is_new_and_then_clears_up(pipeline, interrupted):
    watched = Watched(pipeline)
    with saved_labels(interrupted, watched, DIRECT) as saved:
        saved.drop_if_stale()
        watched.asked.clear()
        documents = list(saved.stream([Record(id="a", text="Il part."), *RECORDS]))
    assert watched.asked == ["Il part."]
    assert [each.text for each in documents] == ["Il part.", "Il dort.", "Elle lit."]
    assert list(interrupted.parent.iterdir()) == []


@pytest.mark.parametrize(
    ("options", "changes"), [(Options(lang="en"), {}), (DIRECT, {"models": {"labeller": "new"}})]
)
def test_other_options_or_models_start_again(pipeline, interrupted, options, changes):
    with saved_labels(interrupted, Watched(pipeline, **changes), options) as saved:
        assert len(saved) == 2
        saved.drop_if_stale()
        assert len(saved) == 0


def test_two_runs_cannot_share_an_output(pipeline, interrupted):
    with (
        saved_labels(interrupted, pipeline, DIRECT),
        pytest.raises(ProgressError, match="Another run"),
        saved_labels(interrupted, pipeline, DIRECT),
    ):
        pass


def test_progress_from_a_newer_release_is_refused_and_kept(pipeline, interrupted):
    with closing(sqlite3.connect(interrupted)) as database:
        database.execute("PRAGMA user_version = 99")
    with pytest.raises(ProgressError, match="newer Rolecast"), saved_labels(interrupted, pipeline, DIRECT):
        pass
    assert interrupted.exists()


def test_labels_saved_under_another_minimum_confidence_are_dropped(pipeline, interrupted):
    with saved_labels(interrupted, pipeline, Options(method="direct", min_confidence=0.5)) as saved:
        assert len(saved) == len(RECORDS)
        saved.drop_if_stale()
        assert len(saved) == 0


def test_each_copy_of_a_text_names_its_own_author_in_its_mentions():
    class Analysed:
        def label(self, records, options):
            me = Mention(start=0, end=3, text="Moi", kind="pronoun", is_author=True)
            return [Document(id="1", text="Moi", lang="fr", method="direct", mentions=(me,)) for _ in records]

    records = [Record(text="Moi", author=author) for author in ("ana", "bob", None)]
    with saved_labels(None, Watched(Analysed()), DIRECT) as saved:
        assert [each.mentions[0].entity for each in saved.stream(records)] == ["ana", "bob", None]
