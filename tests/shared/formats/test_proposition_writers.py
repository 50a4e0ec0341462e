import csv
import io
import json

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from rolecast_claims.attribution import Attribution
from rolecast_core.document import Options, Record
from rolecast_formats.proposition_writers import CSV_HEADER, csv_rows, proposition_lines


@pytest.fixture(scope="module")
def documents(pipeline):
    records = [
        Record(id="843967442128900096", text="@senat Je rejette la réforme.", meta={"author": "=mairie"}),
        Record(id="2", text=" "),
    ]
    return pipeline.label(records, Options(method="direct"))


def table(document):
    content = (CSV_HEADER + csv_rows(document, Attribution())).encode()
    assert content.startswith(b"\xef\xbb\xbf")
    return list(csv.DictReader(io.StringIO(content.decode("utf-8-sig"), newline="")))


def test_a_spreadsheet_would_keep_accents_long_ids_and_mentions(documents):
    [row] = table(documents[0])
    assert row["id"] == "'843967442128900096"
    assert row["sentence"] == "'@senat Je rejette la réforme."
    assert (row["speaker"], row["ARG1"], row["negated"]) == ("'=mairie", "la réforme", "false")
    assert json.loads(row["meta"]) == {"author": "=mairie"}


@given(st.text("=+-@' \t\r\n\",01é"))
@example("007")
def test_no_cell_is_a_formula_and_one_apostrophe_less_gives_the_text_back(documents, text):
    [row] = table(documents[0].model_copy(update={"id": text}))
    assert not row["id"].lstrip().startswith(("=", "+", "-", "@", "00"))
    assert row["id"].removeprefix("'") == text


def test_a_failed_document_shows_its_reason_in_both_formats(documents):
    [row] = table(documents[1])
    assert (row["id"], row["error"]) == ("2", "empty-text: The text is empty.")
    assert json.loads(proposition_lines(documents[1], Attribution()))["error"]["code"] == "empty-text"
