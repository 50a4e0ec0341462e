import os
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from rolecast_models.cache import cached_folder, hold


def cached(home, name, key, make):
    folder = cached_folder(home, name, key, lambda folder: (folder / "weights").write_bytes(make()))
    return (folder / "weights").read_bytes()


def never():
    pytest.fail("It was converted again.")


def entries(home):
    return list(home.glob("converted/*/weights"))


def test_a_conversion_is_kept_under_its_key(tmp_path):
    assert cached(tmp_path, "model", 1, lambda: b"one") == b"one"
    assert cached(tmp_path, "model", 2, lambda: b"two") == b"two"
    assert cached(tmp_path, "model", 1, never) == b"one"


@pytest.mark.parametrize("damage", [lambda kept: kept[:-1], lambda kept: kept[:-1] + b"?", lambda kept: b""])
def test_a_damaged_entry_is_made_again(tmp_path, damage):
    cached(tmp_path, "model", 1, lambda: b"weights")
    [entry] = entries(tmp_path)
    entry.write_bytes(damage(entry.read_bytes()))

    assert cached(tmp_path, "model", 1, lambda: b"weights") == b"weights"
    assert cached(tmp_path, "model", 1, never) == b"weights"


def test_a_conversion_that_breaks_off_is_never_served(tmp_path):
    def break_off(folder):
        (folder / "weights").write_bytes(b"half")
        raise MemoryError

    with pytest.raises(MemoryError):
        cached_folder(tmp_path, "model", 1, break_off)

    assert cached(tmp_path, "model", 1, lambda: b"whole") == b"whole"


def test_callers_that_start_together_convert_once(tmp_path):
    made = []

    def convert():
        made.append(1)
        time.sleep(0.2)
        return b"weights"

    with ThreadPoolExecutor(4) as callers:
        answers = list(callers.map(lambda _: cached(tmp_path, "model", 1, convert), range(4)))

    assert (answers, made) == ([b"weights"] * 4, [1])


def test_a_cache_that_cannot_be_written_costs_only_a_warning(tmp_path, caplog):
    (tmp_path / "file").touch()

    assert cached(tmp_path / "file", "model", 1, lambda: b"weights") == b"weights"
    assert "every start converts it again" in caplog.text


def test_only_the_last_used_conversions_of_a_kind_are_kept(tmp_path):
    cached(tmp_path, "other", 0, lambda: b"other")
    cached(tmp_path, "model", 0, lambda: b"in use")
    for key in range(1, 9):
        # Uses within one tick of the file system's clock have no order.
        for folder in (each.parent for each in entries(tmp_path)):
            os.utime(folder, (0, folder.stat().st_mtime - 60))
        assert cached(tmp_path, "model", 0, never) == b"in use"
        cached(tmp_path, "model", key, lambda: b"tried once")

    assert len(entries(tmp_path)) == 5
    assert cached(tmp_path, "model", 0, never) == b"in use"
    assert cached(tmp_path, "other", 0, never) == b"other"


def test_a_conversion_that_a_running_program_holds_is_never_pruned(tmp_path):
    held = hold(cached_folder(tmp_path, "model", 0, lambda folder: (folder / "weights").write_text("served")))
    os.utime(held, (0, 0))

    for key in range(1, 8):
        cached(tmp_path, "model", key, lambda: b"tried once")

    assert (held / "weights").read_text() == "served"
    assert len(entries(tmp_path)) == 5


def test_what_has_long_gone_unused_is_dropped(tmp_path):
    cached(tmp_path, "other", 0, lambda: b"other")
    os.utime(entries(tmp_path)[0].parent, (0, 0))

    cached(tmp_path, "model", 0, lambda: b"weights")

    assert [each.read_bytes() for each in entries(tmp_path)] == [b"weights"]
