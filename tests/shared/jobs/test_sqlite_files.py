import resource
from contextlib import contextmanager

import pytest

from rolecast_jobs.errors import JobNotFound, NewerFormat, StoreUnavailable
from rolecast_jobs.sqlite_files import Schema


def fold_names(database):
    for (name,) in database.execute("SELECT name FROM people").fetchall():
        database.execute("UPDATE people SET folded = ? WHERE name = ?", (name.casefold(), name))


FIRST = Schema("The list", (("CREATE TABLE people (name TEXT)",),))
SECOND = Schema("The list", (*FIRST.migrations, ("ALTER TABLE people ADD folded TEXT", fold_names)))


@pytest.fixture
def old_file(tmp_path):
    with FIRST.transaction(tmp_path / "people #1?.sqlite", write=True) as database:
        database.execute("INSERT INTO people VALUES ('Élise')")
    return tmp_path / "people #1?.sqlite"


@contextmanager
def no_room():
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (0, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)


def people(schema, file, write=False):
    with schema.transaction(file, write=write) as database:
        return database.execute("SELECT * FROM people").fetchall()


def test_reading_makes_no_file(tmp_path):
    assert people(SECOND, tmp_path / "folder" / "none.sqlite") == []
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("write", [False, True])
def test_an_old_file_is_migrated_once_and_then_refused_by_the_old_release(old_file, write):
    assert people(SECOND, old_file, write) == people(SECOND, old_file) == [("Élise", "élise")]
    with pytest.raises(NewerFormat, match="The list is stored in format 2"):
        people(FIRST, old_file)


def test_a_migration_that_breaks_leaves_the_old_version_whole(old_file):
    broken = Schema("The list", (*FIRST.migrations, ("DELETE FROM people", lambda database: 1 / 0)))
    with pytest.raises(ZeroDivisionError):
        people(broken, old_file)
    assert people(FIRST, old_file) == [("Élise",)]


def test_an_old_file_is_read_with_no_free_space(old_file):
    with no_room():
        found = people(SECOND, old_file)
    assert found == [("Élise", "élise")]


def test_a_refused_first_write_does_not_stop_reading(tmp_path):
    with no_room():
        with pytest.raises(StoreUnavailable):
            people(SECOND, tmp_path / "new.sqlite", write=True)
        found = people(SECOND, tmp_path / "new.sqlite")
    assert found == []


def test_writing_in_a_deleted_jobs_folder_says_so(tmp_path):
    with pytest.raises(JobNotFound):
        people(FIRST, tmp_path / "gone" / "people.sqlite", write=True)
