import gzip
import io
import itertools

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rolecast_core.errors import BadInput, TooLarge
from rolecast_formats.errors import UnreadableFile
from rolecast_formats.preview import list_columns
from rolecast_formats.read_options import ReadOptions
from rolecast_formats.reading import read_records
from rolecast_formats.source import LONGEST_ROW

WORD = "1\tOui\t_\t_\t_\t_\t_\t_\t_\t_\n\n"
ENDLESS = {
    "corpus.txt": ("", "Oui\n"),
    "corpus.csv": ("id,text\n", "1,Oui\n"),
    "corpus.jsonl": ("", '{"text": "Oui"}\n'),
    "corpus.json": ("[", '{"text": "Oui"},\n'),
    "corpus.conllu": ("", WORD),
}


class Pipe(io.RawIOBase):
    """A start, and then one row for ever."""

    def __init__(self, start, row):
        self._pieces = itertools.chain([start + row], itertools.repeat(row))

    def read(self, size):
        return next(self._pieces).encode()


def texts(data, name="", **keywords):
    return [each.text for each in read_records(io.BytesIO(data), name=name, **keywords)]


def test_plain_text_has_a_document_on_each_line_that_is_not_empty():
    records = read_records(io.BytesIO("\ufeffOui, merci \r\n\r\n \r\n« Non »\u2028; jamais".encode()))
    assert [(each.id, each.text) for each in records] == [("1", "Oui, merci"), ("2", "« Non »\u2028; jamais")]


@pytest.mark.parametrize(
    "content",
    [
        "[DIRECT] Le débat\nOui",
        "{rires} Bon\nOui",
        "#Débat ce soir\n1\tOui",
        "Oui\nBonjour, message\nNon\nSi",
    ],
)
def test_text_that_only_resembles_another_format_stays_text(content):
    assert texts(content.encode()) == content.split("\n")


def test_the_format_can_be_stated():
    assert texts(b"id,text\n1,Oui", "a.csv", options=ReadOptions(input_format="text")) == ["id,text", "1,Oui"]


def test_a_column_cannot_be_named_in_a_format_that_has_none():
    with pytest.raises(UnreadableFile, match="--text-field"):
        texts(WORD.encode(), options=ReadOptions(text_field="text"))


@pytest.mark.parametrize("named", [True, False])
@pytest.mark.parametrize("name", ENDLESS)
def test_records_come_before_the_input_ends(name, named):
    records = read_records(Pipe(*ENDLESS[name]), name=name * named)
    assert [each.text for each in itertools.islice(records, 500)] == ["Oui"] * 500


@pytest.mark.parametrize("name", ENDLESS)
def test_a_pipe_is_stopped_at_the_limit(name):
    with pytest.raises(TooLarge, match=r"20,000 bytes.*ROLECAST_MAX_UPLOAD_BYTES"):
        list(read_records(Pipe(*ENDLESS[name]), name=name, max_bytes=20_000))


@pytest.mark.parametrize("compress", [bytes, gzip.compress])
def test_a_file_past_the_limit_is_refused_before_any_record(compress):
    data = compress(b"Oui\n" * 25_000)
    with pytest.raises(TooLarge):
        next(read_records(io.BytesIO(data), max_bytes=99_999))
    assert next(read_records(io.BytesIO(data), max_bytes=100_000)).text == "Oui"


@pytest.mark.parametrize("name", ["corpus.txt", "corpus.csv", "corpus.jsonl", "corpus.conllu"])
def test_a_row_past_the_limit_fails_alone(name):
    start, row = ENDLESS[name]
    content = start + row + row.replace("Oui", "a" * (LONGEST_ROW + 10)) + row
    first, long, last = read_records(io.BytesIO(content.encode()), name=name)
    assert (first.text, last.text, last.error) == ("Oui", "Oui", None)
    assert "limit of 4,000,000 characters" in long.error.detail


def test_a_damaged_gzip_file_is_refused():
    data = gzip.compress(b"Oui\n" * 100)
    with pytest.raises(UnreadableFile, match="ends too early"):
        texts(data[:-6])
    with pytest.raises(UnreadableFile, match="damaged"):
        texts(data[:-8] + bytes(8))


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(UnreadableFile, match=r"absent\.csv"):
        list(read_records(tmp_path / "absent.csv"))


fragments = st.sampled_from(
    [*'",;\t\n\r[]{}:\\#_ 1é\0', "text", '"text"', "id", "1-2", WORD, WORD[:-1], "\ufeff"]
)


@pytest.mark.parametrize("name", ["", "a.xlsx", *ENDLESS])
@given(st.lists(fragments, max_size=25))
def test_any_content_gives_records_or_a_reason(name, pieces):
    for reader in (read_records, list_columns):
        try:
            assert list(reader(io.BytesIO("".join(pieces).encode()), name=name))
        except BadInput as refusal:
            assert str(refusal).endswith(".")
