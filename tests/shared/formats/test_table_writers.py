import csv
import io
import json

import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from openpyxl import load_workbook
from pyarrow.parquet import read_table

from rolecast_formats import table_writers, workbook
from rolecast_formats.registry import FORMATS
from support.built import clause

READERS = {
    "csv": lambda content: list(csv.DictReader(io.StringIO(content.decode("utf-8-sig"), newline=""))),
    "parquet": lambda content: read_table(io.BytesIO(content)).to_pylist(),
    "xlsx": lambda content: [
        dict(zip(next(sheet.values), row, strict=True))
        for sheet in load_workbook(io.BytesIO(content), data_only=True)
        for row in list(sheet.values)[1:]
    ],
}


def document(**fields):
    return clause("Marie rejette Paul").model_copy(update=fields)


def table(name, *documents):
    return READERS[name](b"".join(FORMATS[name].write(documents)))


def test_a_spreadsheet_would_keep_accents_long_ids_and_mentions():
    labelled = document(id="843967442128900096", meta={"note": "=mairie"})
    assert FORMATS["csv"].write_one(labelled).startswith(b"\xef\xbb\xbf")
    [row] = table("csv", labelled)
    assert (row["id"], row["note"], row["ARG1"]) == ("'843967442128900096", "'=mairie", "Paul")
    assert (row["negated"], json.loads(row["meta"])) == ("false", {"note": "=mairie"})


@given(st.text("=+-@' \t\r\n\",01é"))
@example("007")
def test_no_cell_is_a_formula_and_one_apostrophe_less_gives_the_text_back(text):
    [row] = table("csv", document(id=text))
    assert not row["id"].lstrip().startswith(("=", "+", "-", "@", "00"))
    assert row["id"].removeprefix("'") == text


@pytest.mark.parametrize("name", READERS)
def test_every_document_has_a_row_with_the_users_own_columns(name):
    failure = {"code": "empty-text", "detail": "It is empty."}
    rows = table(
        name,
        document(id="a", meta={"parti": "Verts", "source": "web"}),
        document(id="b", meta={"parti": "PS", "tags": ["eau"]}, sentences=()),
        document().model_validate(document(id="c", sentences=()).model_dump() | {"error": failure}),
    )
    found = [
        [row[column] or None for column in ("id", "predicate", "parti", "meta_source", "tags", "error")]
        for row in rows
    ]
    assert found == [
        ["a", "rejette", "Verts", "web", None, None],
        ["b", None, "PS", None, '["eau"]', None],
        ["c", None, None, None, None, "empty-text: It is empty."],
    ]


@pytest.mark.parametrize("name", ["xlsx", "parquet"])
def test_typed_tables_keep_text_as_text_over_any_number_of_rows(name, monkeypatch):
    monkeypatch.setattr(table_writers, "_ROW_GROUP", 2)
    monkeypatch.setattr(workbook, "MOST_ROWS", 3)
    ids = ["=1+1", "007", "843967442128900096", "#N/A", "@senat"]
    rows = table(name, *(document(id=id_, meta={"bell": "\a"}) for id_ in ids))
    assert [(row["id"], row["negated"], row["frame_index"]) for row in rows] == [
        (id_, False, 0) for id_ in ids
    ]
    assert table(name) == []
