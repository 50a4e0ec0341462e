import datetime
import io
import zipfile

import pytest
from openpyxl import Workbook
from openpyxl.xml.constants import SHARED_STRINGS, SHEET_MAIN_NS

from rolecast_core.errors import TooLarge
from rolecast_formats.errors import AmbiguousColumns
from rolecast_formats.reading import read_records


def workbook(**sheets):
    book = Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    return book


def read(book, **keywords):
    file = io.BytesIO()
    book.save(file)
    return list(read_records(io.BytesIO(file.getvalue()), **keywords))


def test_cells_read_as_they_would_in_a_csv():
    book = workbook(
        Tweets=[
            ["Le débat"],
            [],
            [None, "ID", "Texte", "jour", "rt", "part"],
            [None, "843967442128900096", "Oui_x000D_\nmerci", datetime.date(2017, 3, 20), True, 0.5],
            [],
            [None, 7, "Non"],
            [None, 12.0, 2017],
        ]
    )
    book["Tweets"]["B6"].number_format = "000"
    first, second, third = read(book)
    assert (first.id, first.text) == ("843967442128900096", "Oui\nmerci")
    assert first.meta == {"jour": "2017-03-20", "rt": "TRUE", "part": "0.5"}
    assert (second.id, second.meta) == ("007", {"jour": "", "rt": "", "part": ""})
    assert (third.id, third.text) == ("12", "2017")


def test_texts_are_found_in_the_shared_table_where_excel_keeps_them():
    plain, shared = io.BytesIO(), io.BytesIO()
    workbook(Mars=[["text"], [1], [0]]).save(plain)
    strings = "<si><t>Non</t></si><si><r><t>Oui, </t></r><r><t>merci</t></r></si>"
    entry = f'<Override PartName="/xl/strings.xml" ContentType="{SHARED_STRINGS}"/>'
    with zipfile.ZipFile(plain) as old, zipfile.ZipFile(shared, "w") as new:
        for name in old.namelist():
            part = old.read(name).decode().replace('t="n"', 't="s"')
            new.writestr(name, part.replace("<Override", entry + "<Override", 1))
        new.writestr("xl/strings.xml", f'<sst xmlns="{SHEET_MAIN_NS}">{strings}</sst>')
    assert [each.text for each in read_records(io.BytesIO(shared.getvalue()))] == ["Oui, merci", "Non"]


def test_every_visible_sheet_with_a_text_column_is_read():
    book = workbook(
        Notes=[["Lisez-moi"]],
        Mars=[["text"], ["Un"]],
        Ancien=[["text"], ["Zéro"]],
        Avril=[["tweet"], ["Deux"]],
    )
    book["Ancien"].sheet_state = "hidden"
    assert [(each.id, each.text) for each in read(book)] == [("1", "Un"), ("2", "Deux")]


def test_with_no_text_column_the_message_lists_those_of_the_data_and_not_of_the_notes():
    with pytest.raises(AmbiguousColumns) as refusal:
        read(workbook(Notes=[["Lisez-moi"]], Mars=[["a", "b"], [1, "Oui"]]))
    assert refusal.value.columns == ("a", "b")


def test_an_id_too_long_for_a_number_fails_with_its_row():
    [record] = read(workbook(Mars=[["id", "text"], [8.439674421289e17, "Oui"]]))
    assert record.error.detail.startswith("Line 2 of sheet 'Mars': the id 8.439674421289e+17 lost")


def test_the_limit_counts_the_unpacked_workbook():
    with pytest.raises(TooLarge, match="50,000 bytes"):
        read(workbook(Mars=[["text"], *([str(n) + "a" * 30_000] for n in range(5))]), max_bytes=50_000)


@pytest.mark.parametrize(
    ("header", "state"), [([["id", "commentaire"]], "visible"), ([], "visible"), ([["id", "text"]], "hidden")]
)
def test_a_long_sheet_of_texts_is_never_left_out(header, state):
    rows = [[n, "Le maire a parlé hier."] for n in range(100)]
    book = workbook(Essai=[["id", "text"], *rows[:2]], Tout=header + rows)
    book["Tout"].sheet_state = state
    assert [each.text for each in read(book)] == ["Le maire a parlé hier."] * 102


def test_a_long_sheet_whose_text_is_in_doubt_is_refused_by_name():
    rows = [["a", "b", "c"], *[[1, "Le maire a parlé.", "Il a eu tort."]] * 100]
    with pytest.raises(AmbiguousColumns, match="Sheet 'Tout' has the most rows"):
        read(workbook(Essai=[["text"], ["Un"]], Tout=rows))
