import inspect
import itertools
import json
import subprocess
import sys
from typing import get_type_hints

import pandas as pd
import pytest

import rolecast
from rolecast import api
from rolecast.keywords import LabelKeywords, ReadKeywords
from rolecast_core.document import Options
from rolecast_formats.read_options import ReadOptions
from support.built import clause

pytestmark = pytest.mark.usefixtures("remote_stages")
TEXT = "Nous soutenons votre projet."


def roles(document):
    [frame] = document.sentences[0].frames
    return frame.roleset, [(each.role, each.text) for each in frame.arguments]


def test_the_exported_names_are_complete_and_all_exist():
    functions = {
        name
        for name, value in vars(api).items()
        if inspect.isfunction(value) and value.__module__ == api.__name__ and not name.startswith("_")
    }
    classes = {name for name, value in vars(rolecast).items() if inspect.isclass(value) and name != "Any"}
    assert functions | classes <= set(rolecast.__all__) <= set(dir(rolecast))
    assert all(callable(getattr(rolecast, name)) for name in rolecast.__all__)
    assert not hasattr(rolecast, "labels")


def test_importing_needs_nothing_but_pydantic():
    script = """
import sys
from pydantic import BaseModel, Field
class Warm(BaseModel):
    field: int = Field(1)
before = {name.partition(".")[0] for name in sys.modules}
import rolecast
print(*sorted({name.partition(".")[0] for name in sys.modules} - before - sys.stdlib_module_names))
"""
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True)
    assert loaded.stdout.split() == ["rolecast", "rolecast_core"]


def test_one_text_is_labelled():
    assert roles(rolecast.label(TEXT)) == ("support.01", [("ARG0", "Nous"), ("ARG1", "votre projet")])


def test_the_explanation_has_the_caller_s_translation():
    explanation = rolecast.explain(TEXT, english="We back your project.")
    assert explanation.sentences[0].translation.given
    assert explanation.document.sentences[0].english == "We back your project."


@pytest.mark.parametrize(
    ("text", "method", "cause"),
    [(" ", "direct", "empty"), (TEXT, "best", "'projection'"), ([TEXT], "direct", "stream")],
)
def test_bad_input_raises_with_its_cause(text, method, cause):
    with pytest.raises(rolecast.BadInput, match=cause):
        rolecast.label(text, method=method)


def test_a_stream_keeps_order_ids_and_meta_and_outlives_a_failure():
    items = [
        TEXT,
        {"id": 7, "text": TEXT, "lieu": "Lyon"},
        {"text": float("nan")},
        rolecast.Record(text=TEXT),
    ]
    documents = list(rolecast.stream(items, method="direct"))
    assert [(each.id, each.meta, each.error is None) for each in documents] == [
        ("1", {}, True),
        ("7", {"lieu": "Lyon"}, True),
        ("3", {}, False),
        ("4", {}, True),
    ]


def test_the_rows_of_a_data_frame_are_read_as_those_of_a_file():
    table = pd.DataFrame({"status_id": [7, None], "Full_Text": TEXT, "at": pd.to_datetime([None, "2017"])})
    written = rolecast.dumps(rolecast.stream(table.to_dict("records"), method="direct"), "json")
    assert [(each["id"], each["text"], each["meta"]) for each in json.loads(written)] == [
        ("7", TEXT, {"at": None}),
        ("2", TEXT, {"at": "2017-01-01T00:00:00"}),
    ]


@pytest.mark.parametrize(
    ("options", "cause"),
    [({"author_field": "qui"}, "no author field"), ({"aliases": {"A": ["x"], "B": ["x"]}}, "alias of both")],
)
def test_a_wrong_attribution_is_refused_before_anything_is_written(options, cause, tmp_path):
    with pytest.raises(rolecast.BadInput, match=cause):
        rolecast.write([clause("Je soutiens Paul")], tmp_path / "out.csv", **options)
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("name", ["propositions", "full"])
def test_a_line_separator_in_a_text_does_not_end_a_json_line(name):
    document = clause("Je soutiens Paul").model_copy(update={"meta": {"bio": "a\u2028b"}})
    [line] = rolecast.dumps(document, name).splitlines()
    assert json.loads(line)["meta"] == document.meta


def test_a_stream_is_lazy():
    assert next(rolecast.stream(itertools.repeat("Oui"), method="direct")).text == "Oui"


def test_a_string_is_not_taken_for_a_stream_of_letters():
    with pytest.raises(rolecast.BadInput, match=r"label\(\)"):
        rolecast.stream(TEXT)


def test_a_file_goes_through_to_another_and_reads_back(tmp_path):
    (tmp_path / "in.csv").write_text(f"ref;propos\n007;{TEXT}\n", "utf-8")
    records = rolecast.read(tmp_path / "in.csv", text_field="propos", id_field="ref")
    documents = list(rolecast.stream(records, method="direct"))
    rolecast.write(documents, str(tmp_path / "out.conllup.gz"))
    [back] = rolecast.read_labelled(tmp_path / "out.conllup.gz")
    assert roles(back) == roles(documents[0])
    assert json.loads(rolecast.dumps(documents[0], "json"))["id"] == "007"


def test_a_write_that_is_interrupted_leaves_the_old_file(tmp_path):
    def documents():
        yield rolecast.label("Oui", method="direct")
        raise KeyboardInterrupt

    (path := tmp_path / "out.jsonl").write_text("old")
    with pytest.raises(KeyboardInterrupt):
        rolecast.write(documents(), path)
    assert [(each.name, each.read_text()) for each in tmp_path.iterdir()] == [("out.jsonl", "old")]


@pytest.mark.parametrize(("keywords", "model"), [(LabelKeywords, Options), (ReadKeywords, ReadOptions)])
def test_the_typed_keywords_are_the_options_that_there_are(keywords, model):
    assert get_type_hints(keywords) == {name: field.annotation for name, field in model.model_fields.items()}


def test_a_misspelt_option_is_refused():
    with pytest.raises(TypeError, match=r"'methd'.*method"):
        rolecast.label(TEXT, methd="fast")
