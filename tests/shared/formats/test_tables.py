import csv
import gzip
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rolecast_formats.errors import AmbiguousColumns, EmptyFile, UnreadableFile, WrongEncoding
from rolecast_formats.preview import list_columns
from rolecast_formats.read_options import ReadOptions
from rolecast_formats.reading import read_records

CLEAN = 'id,text,lieu\n007,"Oui, il a dit ""non"".\nÀ demain",Paris\n843967442128900096,Ça va ; merci,Lyon\n'
EXPECTED = [
    ("007", 'Oui, il a dit "non".\nÀ demain', ["Paris"]),
    ("843967442128900096", "Ça va ; merci", ["Lyon"]),
]


def read(content, name="corpus.csv", **options):
    data = content.encode() if isinstance(content, str) else content
    return list(read_records(io.BytesIO(data), ReadOptions(**options), name=name))


def outcomes(records):
    return [(each.id, each.error.detail.partition(":")[0] if each.error else each.text) for each in records]


def saved(rows, **dialect):
    file = io.StringIO(newline="")
    csv.writer(file, **dialect).writerows(rows)
    return file.getvalue()


ROWS = list(csv.reader(io.StringIO(CLEAN)))
AS_PEOPLE_SAVE_IT = {
    "clean": CLEAN,
    "semicolons": saved(ROWS, delimiter=";"),
    "tabs": saved(ROWS, delimiter="\t"),
    "every cell quoted": saved(ROWS, quoting=csv.QUOTE_ALL),
    "byte-order mark": "\ufeff" + saved(ROWS, quoting=csv.QUOTE_ALL),
    "CRLF": CLEAN.replace("\n", "\r\n"),
    "CR": CLEAN.replace("\n", "\r"),
    "empty rows": "\n\n" + saved([ROWS[0], [], ROWS[1], ["", "", ""], [" "], ROWS[2], []]),
    "title": "Débat du 20 mars, export\n\n" + saved(ROWS, delimiter=";"),
    "title that is a usual name": "Tweet,,\n,,\n" + CLEAN,
    "separator hint": "sep=;\n" + saved(ROWS, delimiter=";"),
    "letter case": CLEAN.replace("id,text,lieu", "Status ID,TEXTE ,Lieu"),
    "spaces after separators": CLEAN.replace(",text,", ", text, ")
    .replace("7,", "7, ")
    .replace("6,", "6, ")
    .replace(",P", ", P")
    .replace(",L", ", L"),
    "trailing separator": saved([*row, ""] for row in ROWS),
    "reversed columns": saved(row[::-1] for row in ROWS),
    "two exports joined": saved([*ROWS[:2], ROWS[0], ROWS[2]]),
    "gzipped": gzip.compress(CLEAN.encode()),
}


@pytest.mark.parametrize("name", ["corpus.CSV", ""])
@pytest.mark.parametrize("form", AS_PEOPLE_SAVE_IT)
def test_a_table_reads_the_same_however_it_was_saved(form, name):
    records = read(AS_PEOPLE_SAVE_IT[form], name)
    assert [(each.id, each.text, list(each.meta.values())) for each in records] == EXPECTED
    assert not any(each.error for each in records)


cells = st.text(st.sampled_from('aé ,;|"\n'), max_size=12)


@given(st.lists(st.tuples(cells, cells), min_size=1, max_size=6), st.sampled_from(",;\t"))
def test_whatever_the_csv_module_writes_comes_back_untouched(pairs, separator):
    rows = [(f"0{number}", text, note) for number, (text, note) in enumerate(pairs)]
    records = read(saved([("id", "text", "note"), *rows], delimiter=separator))
    assert [(each.id, each.text, each.meta["note"]) for each in records] == rows


def test_rows_are_numbered_where_there_is_no_id():
    assert outcomes(read("nom,tweet\na,Un\n\nb,Deux\n")) == [("1", "Un"), ("2", "Deux")]


@pytest.mark.parametrize("title", ["Le débat, 20 mars, 21 h\n", "Source,Twitter,2017\n\n"])
def test_a_title_may_have_more_commas_than_the_header(title):
    assert outcomes(read(title + "nom,tweet\na,Un\nb,Deux\n")) == [("1", "Un"), ("2", "Deux")]


def test_a_missing_id_cannot_pass_for_a_real_one():
    assert outcomes(read("id,text\n2,Un\n,Deux\n")) == [("2", "Un"), ("row-2", "Deux")]


def test_one_column_needs_no_quotes_around_its_commas():
    records = read('text\nOui, merci\nNon; jamais\n"Un, ""deux"""\n')
    assert [each.text for each in records] == ["Oui, merci", "Non; jamais", 'Un, "deux"']


def test_a_tsv_without_quoting_keeps_its_quotes():
    records = read('id\ttext\n1\t"Non" dit-il\n2\t"Je pars\n3\tet je reviens."\n', "corpus.tsv")
    assert [each.text for each in records] == ['"Non" dit-il', '"Je pars', 'et je reviens."']


def test_the_english_column_is_the_translation_where_it_is_filled():
    records = read("text,English\nOui,Yes\nNon,\nSi,NA\n")
    assert [(each.english, each.meta) for each in records] == [("Yes", {}), (None, {}), (None, {})]


def test_the_fuller_text_is_taken_where_there_is_one():
    assert [each.text for each in read("text,full_text\nBon…,Bonjour\nOui,\n")] == ["Bonjour", "Oui"]


def test_unnamed_and_repeated_columns_are_kept():
    [record] = read(",text,note,note\n0,Oui,a,b\n")
    assert record.meta == {"column 1": "0", "note": "a", "note (2)": "b"}


@pytest.mark.parametrize(
    "row",
    ['2,"Jamais fermé,b', "2,Une, virgule,b", "2,Trop court", '2,"Il dit "non" hier",b', "2,,b"],
    ids=["open quote", "extra cell", "missing cell", "undoubled quote", "no text"],
)
@pytest.mark.parametrize("after", ["Trois", '"Trois"'])
def test_a_broken_row_fails_alone_with_its_line_number(row, after):
    records = read(f'id,text,note\n1,"Un\nbis",a\n{row}\n3,{after},c\n4,Quatre,d\n')
    assert outcomes(records) == [("1", "Un\nbis"), ("2", "Line 4"), ("3", "Trois"), ("4", "Quatre")]


def test_an_open_quote_that_a_later_row_happens_to_close_swallows_nothing():
    records = read('id,text,note\n1,"Ouvert,a\n2,Deux,b\n3,Trois,15"\n')
    assert outcomes(records) == [("1", "Line 2"), ("2", "Deux"), ("3", "Trois")]


def test_quotes_that_would_take_quadratic_time_are_refused():
    with pytest.raises(UnreadableFile, match="Too many quotes"):
        read("id,text\n" + f'{"x" * 2000}","y\n' * 1000)


def test_an_id_that_a_spreadsheet_rounded_is_not_passed_off_as_whole():
    [record] = read("id;text\n8,43967E+17;Oui\n")
    assert "lost its last digits" in record.error.detail


@pytest.mark.parametrize(
    ("content", "options", "columns"),
    [
        ("a,b\n1,Oui\n", {}, ("a", "b")),
        ("Un titre\n\na;b\n1;Oui\n", {}, ("a", "b")),
        ("texte,tweet\nOui,Non\n", {}, ("texte", "tweet")),
        ("text,TEXT\nOui,Non\n", {}, ("text", "TEXT")),
        ("n,type,propos\nun,tweet,Oui\ndeux,tweet,Non\n", {}, ("n", "type", "propos")),
        ("id,text\n1,Oui\n", {"text_field": "propos"}, ("id", "text")),
        ("id,text\n1,Oui\n", {"id_field": "ref"}, ("id", "text")),
    ],
)
def test_where_the_column_is_in_doubt_the_message_lists_them(content, options, columns):
    with pytest.raises(AmbiguousColumns, match=r"--(text|id)-field") as refusal:
        read(content, **options)
    assert refusal.value.columns == columns
    assert all(repr(column) in str(refusal.value) for column in columns)


def test_named_columns_are_found_in_any_letter_case_and_the_usual_ones_become_meta():
    [record] = read("Titre\nRéf,Propos,text,id\nA1,Oui,x,9\n", text_field="propos", id_field="RÉF")
    assert (record.id, record.text, record.meta) == ("A1", "Oui", {"text": "x", "id": "9"})


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16"])
def test_another_encoding_is_refused_by_name_of_the_option_that_reads_it(encoding):
    with pytest.raises(WrongEncoding, match="--encoding"):
        read(CLEAN.encode(encoding))
    assert read(CLEAN.encode(encoding), encoding=encoding) == read(CLEAN)


def test_a_late_bad_byte_is_reported_with_its_line():
    with pytest.raises(WrongEncoding, match="Line 5002 "):
        read(b"id,text\n" + b"1,Oui\n" * 5000 + "2,Déjà vu\n".encode("cp1252"))


@pytest.mark.parametrize("encoding", ["klingon", "rot13"])
def test_an_unknown_encoding_is_refused(encoding):
    with pytest.raises(WrongEncoding, match="is not an encoding"):
        read(CLEAN, encoding=encoding)


@pytest.mark.parametrize("content", ["", "\n \n", "id,text\n"])
def test_a_table_with_no_rows_is_refused(content):
    with pytest.raises(EmptyFile):
        read(content)


@pytest.mark.parametrize("compress", [bytes, gzip.compress])
def test_the_start_of_a_file_is_enough_to_list_its_columns(compress):
    whole = compress(("réf;propos\n" + "".join(f"{n};été{n}\n" for n in range(60))).encode())
    for cut in (-20, -21, -22, -23, -24):
        columns = list_columns(io.BytesIO(whole[:cut]), name="corpus.csv", max_bytes=10**6)
        assert (columns.names, columns.text_field) == (("réf", "propos"), None)
        assert columns.rows[0] == {"réf": "0", "propos": "été0"}


def test_the_listing_names_the_columns_that_reading_would_use():
    columns = list_columns(io.BytesIO(CLEAN.encode()))
    assert (columns.input_format, columns.text_field, columns.id_field) == ("csv", "text", "id")


@pytest.mark.parametrize(
    "row", ["{n},2024-03-1{n},lina,{text}", "{text};{n}", "lina\t{text}", "{text}", "tweet,{n},{text}"]
)
def test_a_table_with_no_header_keeps_its_first_row(row):
    texts = [
        "Les habitants défendent leur école.",
        "Je ne crois pas cette promesse.",
        "Il pleut sur la ville.",
    ]
    records = read("\n".join(row.format(n=n, text=text) for n, text in enumerate(texts)))
    assert [each.text for each in records] == texts


def test_bare_sentences_keep_their_commas():
    texts = ["Hier soir, le maire a parlé.", "Ce matin, la ville dort encore."]
    assert [each.text for each in read("\n".join(texts))] == texts


@pytest.mark.parametrize("header", ["Âge,Dites ce que vous pensez du maire.", "2024,Votre avis sur le maire"])
def test_the_questions_of_a_survey_are_not_taken_for_an_answer(header):
    with pytest.raises(AmbiguousColumns):
        read(f"{header}\n34,Il ne tient pas ses promesses.\n")


@pytest.mark.parametrize("flag", ["no", "FALSE", "True", "0", "yes"])
def test_a_yes_or_no_in_the_english_column_is_no_translation(flag):
    [record] = read(f"text,english\nLe maire dort.,{flag}\n")
    assert (record.english, record.meta) == (None, {"english": flag})


def test_the_author_and_the_date_are_found_or_named():
    content = "text,Auteur,Date,député,séance\nOui,@lina,11/03/2024,Tom,2 mai 2023\n"
    assert [(each.author, each.date) for each in read(content)] == [("lina", "2024-03-11")]
    [record] = read(content, author_field="député", date_field="séance")
    assert (record.author, record.date) == ("Tom", "2023-05-02")


def test_a_quote_left_open_in_the_first_cell_fails_only_its_row():
    content = 'text,id\nUn.,1\n"Deux,2\nTrois.,3\n'
    assert outcomes(read(content)) == [("1", "Un."), ("row-2", "Line 3"), ("3", "Trois.")]
    assert len(list_columns(io.BytesIO(content.encode()), name="corpus.csv").rows) == 2
