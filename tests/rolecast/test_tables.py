import pytest

import rolecast
from rolecast_core.document import Options, Record


@pytest.fixture(scope="module")
def documents(pipeline):
    records = [
        Record(id="007", text="Je ne soutiens pas Macron.", meta={"qui": "mairie", "source": "web"}),
        Record(id="8", text=""),
        Record(id="9", text="Nous soutenons <b>votre</b> projet."),
    ]
    return pipeline.label(records, Options(method="direct"))


def test_a_table_has_a_row_for_each_frame_and_failure_with_the_inputs_fields(documents, tmp_path):
    (tmp_path / "aliases.csv").write_text("Emmanuel Macron,Macron")
    table = rolecast.to_dataframe(iter(documents[:2]), author_field="qui", aliases=tmp_path / "aliases.csv")
    [row] = table[table.negated].to_dict("records")
    assert (row["id"], row["ARG0_entity"], row["ARG1_entity"]) == ("007", "mairie", "Emmanuel Macron")
    assert (row["qui"], row["meta_source"], row["source"]) == ("mairie", "web", "model")
    assert table.error[1].startswith("empty-text")


def test_no_documents_give_an_empty_table_with_its_columns():
    assert rolecast.to_dataframe([]).roleset.empty


def test_a_mistyped_author_field_is_refused(documents):
    with pytest.raises(rolecast.BadInput, match="qui, source"):
        rolecast.to_dataframe(documents[0], author_field="who")


def test_a_document_draws_its_roles_and_its_markup_stays_text(documents):
    drawing = documents[2]._repr_html_()
    assert "support.01" in drawing
    assert "<b>votre" not in drawing
