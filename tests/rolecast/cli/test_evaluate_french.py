import gzip
import json
from pathlib import Path

import pytest
from typer.testing import CliRunner

from rolecast.cli.main import app
from rolecast_core.document import Options, Record
from rolecast_core.errors import BadInput, ModelError
from rolecast_formats.bilingual import bilingual_lines

ROOT = Path(__file__).parents[3]
TYPED = """Nous soutenons votre projet. | soutenons support.01 ; ARG0 Nous ; ARG1 votre projet
Le maire parle de la loi. | parle talk.01 ; ARG0 Le maire ; ARGM-LOC de la loi
"""


def run(*arguments):
    return CliRunner().invoke(app, ["evaluate", *map(str, arguments)], catch_exceptions=False).stdout


def report(*arguments):
    return json.loads(run(*arguments, "--json"))


@pytest.fixture
def reference(tmp_path):
    """Its ARGM-LOC is wrong on purpose."""
    (tmp_path / "roles.txt").write_text(TYPED)
    return tmp_path / "roles.txt"


@pytest.fixture(scope="module")
def corpus(pipeline, tmp_path_factory):
    records = [
        Record(text="Nous soutenons ces gens.", english="We support these people."),
        Record(text=""),
    ]
    lines = "".join(map(bilingual_lines, pipeline.label(records, Options(check=False))))
    path = tmp_path_factory.mktemp("corpus") / "test.jsonl.gz"
    path.write_bytes(gzip.compress(lines.encode()))
    return path


@pytest.mark.models
def test_one_run_scores_by_role_and_lists_the_errors(reference):
    found = report("french", reference, "--method", "direct", "--errors")

    assert found["overall"]["counts"] == {"right": 3, "predicted": 4, "reference": 4}
    assert found["roles"]["ARG0"]["f1"] == {"value": 100, "low": 100, "high": 100}
    assert found["roles"]["ARGM-LOC"]["recall"]["value"] == 0
    assert found["causes"]["french-labeller"]["wrong-role"] == 1
    assert found["argument_calibration"]["labels"] == 4
    assert [each["expected"]["text"] for each in found["errors"]] == ["de la loi"]


@pytest.mark.models
def test_the_text_starts_with_the_six_lines_that_scripts_read(reference):
    lines = run("french", reference, "--method", "direct", "--errors").splitlines()

    assert lines[:7] == [
        "Precision        75.0",
        "Recall           75.0",
        "F1               75.0",
        "F1, 95% low      50.0",
        "F1, 95% high    100.0",
        "Rolesets right  100.0",
        "",
    ]
    assert "Document 2: wrong-role" in lines


@pytest.mark.models
def test_a_failed_document_counts_as_missed_and_is_named(reference, monkeypatch):
    monkeypatch.setenv("ROLECAST_MAX_DOCUMENT_CHARS", "5")

    found = report("french", reference)

    assert [(each["id"], each["error"]["code"]) for each in found["failed"]] == [
        ("1", "too-large"),
        ("2", "too-large"),
    ]
    assert found["overall"]["counts"] == {"right": 0, "predicted": 0, "reference": 4}
    assert found["causes"]["failed"]["missed"] == 4


@pytest.mark.models
def test_the_curve_is_what_the_option_gives(reference):
    curve = report("french", reference, "--no-check")["curve"]

    strict = report("french", reference, "--no-check", "--min-confidence", curve[-1]["min_confidence"])

    assert strict["overall"] == curve[-1]["scores"] != curve[0]["scores"]


@pytest.mark.models
def test_two_methods_are_compared_on_the_same_documents(reference):
    found = report("french", reference, "--method", "direct", "--against", "fcfa")

    fcfa = report("french", reference, "--method", "fcfa")["overall"]
    assert found["against"]["overall"] == fcfa
    assert found["against"]["difference"]["f1"]["value"] == 75 - fcfa["f1"]["value"]


def test_a_projected_corpus_is_a_reference_for_the_french_labeller(corpus):
    found = report("french", corpus)

    assert (found["method"], found["documents"]) == ("direct", 1)
    assert found["overall"]["counts"] == {"right": 2, "predicted": 2, "reference": 2}
    with pytest.raises(BadInput, match="rolecast corpus split"):
        run("french", corpus, "--split", "dev")


def test_the_paper_s_measure_counts_each_aligned_word(corpus):
    assert report("paper", corpus)["readings"]["every frame"]["counts"] == {
        "right": 4,
        "predicted": 4,
        "reference": 4,
    }
    assert "every frame" in run("paper", corpus)


def test_the_small_model_is_scored_by_every_measure(reference, corpus, tmp_path):
    (tmp_path / "deep").write_text(
        '{"id": "1", "text": "Il dort.", "entities": [], '
        '"verbs": [{"predicate": [3, 7], "subjects": [[0, 2]], "objects": []}]}'
    )
    fast = "--method", "fast"

    assert report("deep", tmp_path / "deep", *fast)["Recall"] == 100
    assert report("senses", ROOT / "tests/cases/senses.jsonl", *fast)["Rolesets right"] > 0
    assert report("paper", corpus, *fast)["readings"]["every frame"]["counts"]["right"] == 4
    assert (
        report("french", reference, *fast, "--against", "fast")["against"]["rolesets_difference"]["value"]
        == 0
    )


def test_the_other_model_folder_is_the_one_that_is_loaded(corpus, tmp_path):
    with pytest.raises(ModelError, match=tmp_path.name):
        run("paper", corpus, "--against-model", tmp_path)


def test_offsets_outside_the_text_are_refused(tmp_path):
    line = {"id": "a", "text": "Il dort.", "frames": [{"predicate": [3, 70], "arguments": []}]}
    (tmp_path / "roles.jsonl").write_text(json.dumps(line))

    with pytest.raises(BadInput, match=r"line 1: \[3, 70\]"):
        run("french", tmp_path / "roles.jsonl")


def test_a_reference_in_another_encoding_is_refused(tmp_path):
    (tmp_path / "roles.txt").write_text(TYPED, encoding="utf-16")

    with pytest.raises(BadInput, match="Save it as UTF-8"):
        run("french", tmp_path / "roles.txt")


def test_a_failed_document_of_the_claims_is_named(tmp_path, monkeypatch, caplog):
    monkeypatch.setenv("ROLECAST_MAX_DOCUMENT_CHARS", "5")
    (tmp_path / "claims").write_text(json.dumps({"id": "long", "text": "Il dort.", "predicate": "dort"}))

    assert report("claims", tmp_path / "claims") == {"cases right": 0}
    assert "Document long failed (too-large)" in caplog.text
