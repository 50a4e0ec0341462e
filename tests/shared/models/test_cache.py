import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from rolecast_models.cache import cached


def never():
    pytest.fail("It was converted again.")


def entries(home):
    return [path for path in (home / "converted").iterdir() if path.suffix != ".lock"]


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


def test_a_conversion_that_fails_leaves_nothing(tmp_path):
    with pytest.raises(ZeroDivisionError):
        cached(tmp_path, "model", 1, lambda: 1 / 0)

    assert entries(tmp_path) == []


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
