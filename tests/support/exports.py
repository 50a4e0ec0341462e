"""The sample exports, and what each must give."""

import json
from pathlib import Path

EXPORTS = Path(__file__).parents[1] / "cases" / "exports"
EXPECTED = json.loads((EXPORTS / "expected.json").read_text("utf-8"))


def assert_as_expected(name, documents):
    sound = [each for each in documents if not each.error]
    assert len(sound) == len(EXPECTED[name])
    for document, expected in zip(sound, EXPECTED[name], strict=True):
        assert [each for each in expected["contains"] if each not in document.text] == []
        assert [each for each in expected["lacks"] if each in document.text] == []
        assert document.id == expected.get("id", document.id)
        assert document.author == expected.get("author")
        assert (document.date and document.date[:10]) == expected.get("date")
