import gzip
import io

import pytest
from openpyxl import Workbook

from rolecast_core.errors import TooLarge
from rolecast_formats.alias_file import MOST_ALIAS_BYTES, BadAliasTable, read_aliases

TABLE = {"Les Verts": ("@EELV", "#Écolos"), "Sénat": ("@Senat_FR",)}


def read(text, encoding="utf-8"):
    return read_aliases(io.BytesIO(text.encode(encoding)), "aliases.csv")


@pytest.mark.parametrize(
    "text",
    [
        "Les Verts,@EELV,#Écolos\nSénat,@Senat_FR\n",
        "entity,alias\nLes Verts,@EELV\nSénat,@Senat_FR\nles verts,#Écolos\n",
        "\ufeffMes alias\r\n\r\nAlias;Entité\r\n@EELV;Les Verts\r\n;\r\n#Écolos;Les Verts\r\n@Senat_FR;Sénat",
        "name\thandle\thashtag\tparty\nLes Verts\t@EELV\t#Écolos\tleft\nSénat\t@Senat_FR\t\tleft\n",
        'entity, aliases\nLes Verts, "@EELV, #Écolos"\nSénat, @Senat_FR\n',
        "entity,aliases\nLes Verts,@EELV|#Écolos\nSénat,@Senat_FR\n",
        "name,twitter,hashtag\nLes Verts,@EELV,#Écolos\nSénat,@Senat_FR,\n",
        "Les Verts,@EELV,#Écolos\nalias,entity\n@Senat_FR,Sénat\n",
        "Les Verts;@EELV #Écolos\nSénat;@Senat_FR\n",
    ],
)
def test_every_usual_layout_gives_the_same_table(text):
    assert read(text) == TABLE


def test_a_row_that_resembles_a_header_loses_nothing():
    assert read("Sénat,Chambre haute\nCour,Comptes\n") == {"Sénat": ("Chambre haute",), "Cour": ("Comptes",)}


def test_a_workbook_gives_the_same_table(tmp_path):
    workbook = Workbook()
    for entity, spellings in TABLE.items():
        workbook.active.append([entity, *spellings])
    workbook.save(tmp_path / "aliases.xlsx")
    assert read_aliases(tmp_path / "aliases.xlsx") == TABLE


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "has no alias"),
        ("entity,alias\n,@EELV\n", "Line 2 of the alias table names no entity"),
        ("Les Verts,@EELV\nSénat,#eelv\n", "'#eelv' is an alias of both 'Les Verts' and 'Sénat'"),
        ('{"Les Verts": ["@EELV"]}', "looks like JSON"),
    ],
)
def test_a_table_that_cannot_be_used_names_the_cause(text, cause):
    with pytest.raises(BadAliasTable, match=cause):
        read(text)


def test_a_small_file_that_unpacks_past_the_limit_is_refused():
    with pytest.raises(TooLarge, match="alias table is over the limit of 5,000,000 bytes"):
        read_aliases(io.BytesIO(gzip.compress(b"\n" * (MOST_ALIAS_BYTES + 1))))


def test_another_encoding_is_named_as_the_cause():
    with pytest.raises(BadAliasTable, match=r"alias table cannot be read.*--encoding"):
        read("Sénat,@Senat_FR\n", "cp1252")


def test_a_quote_left_open_in_the_first_cell_is_refused_by_its_line():
    with pytest.raises(BadAliasTable, match="Line 3: a quote is left open"):
        read_aliases(io.BytesIO(b'entity,alias\nMacron,@EM\n"Hidalgo,@AH\nJadot,@YJ\n'), "aliases.csv")
