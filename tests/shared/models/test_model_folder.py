import json
import shutil

import pytest

from rolecast.assembly import build_pipeline
from rolecast_core.document import Options, Record
from rolecast_core.errors import ModelError
from rolecast_core.settings import Settings
from rolecast_models.folder import FORMAT_VERSION, MANIFEST, SHIPPED, WEIGHTS, ModelFolder
from rolecast_models.model import Model
from support.processes import ROOT
from support.tiny_encoder import tiny_encoder

SHAPE = ModelFolder.open().manifest


@pytest.mark.models
def test_weights_refuse_an_encoder_that_they_were_not_trained_on(tmp_path):
    with pytest.raises(ModelError, match=f"was trained on {SHAPE.encoder}"):
        Model(ModelFolder.open(), Settings(encoder=str(tiny_encoder(tmp_path, SHAPE.layers))))


@pytest.mark.models
def test_damaged_weights_are_refused(tmp_path):
    folder = shutil.copytree(SHIPPED, tmp_path / "model", ignore=shutil.ignore_patterns("fast"))
    (folder / WEIGHTS).write_bytes(b"half a file")

    with pytest.raises(ModelError, match="Cannot load"):
        Model(ModelFolder.open(folder), Settings())


def test_a_newer_format_is_refused_whatever_else_changed(tmp_path):
    (tmp_path / MANIFEST).write_text(json.dumps({"format_version": FORMAT_VERSION + 1}))

    with pytest.raises(ModelError, match=f"model format {FORMAT_VERSION + 1}"):
        ModelFolder.open(tmp_path)


def test_a_folder_without_a_model_is_named(tmp_path):
    with pytest.raises(ModelError, match="is not a model folder"):
        ModelFolder.open(tmp_path)


@pytest.mark.parametrize("version", ["1", "2"])
@pytest.mark.models
def test_a_released_folder_gives_the_labels_that_it_gave(version, tmp_path, monkeypatch):
    """Each was trained, and its labels saved, by the release that wrote its format."""
    monkeypatch.setenv("ROLECAST_CACHE_DIR", str(tmp_path))
    released = ROOT / "tests/released/models"
    local = Settings(
        model_dir=released / version, encoder=str(released / "encoder"), parser_url=None, french_srl_url=None
    )
    saved = [json.loads(line) for line in (released / f"{version}.jsonl").open(encoding="utf-8")]

    documents = build_pipeline(local).label(
        [Record(text=each["text"]) for each in saved], Options(method="direct")
    )

    def labels(sentence):
        frames = [
            (each["roleset"], [(one["role"], one["text"]) for one in each["arguments"]])
            for each in sentence["frames"]
        ]
        return [(word["upos"], word["head"], word["deprel"]) for word in sentence["words"]], frames

    assert ModelFolder.open(released / version).manifest.format_version == int(version)
    assert all(each["sentences"][0]["frames"] for each in saved)
    assert [labels(each.model_dump()["sentences"][0]) for each in documents] == [
        labels(each["sentences"][0]) for each in saved
    ]
    assert {each.models["labeller"] for each in documents} == {saved[0]["models"]["labeller"]}


@pytest.mark.models
def test_an_encoder_too_shallow_for_the_model_is_refused(tmp_path):
    with pytest.raises(ModelError, match=f"has 2 layers, and the model needs {SHAPE.layers}"):
        Model(ModelFolder.open(), Settings(encoder=str(tiny_encoder(tmp_path, layers=2))))


def test_all_shipped_weights_are_under_60_megabytes():
    files = [
        each
        for pattern in ("shared/*/weights/**/*", "services/*/*/weights/**/*")
        for each in ROOT.glob(pattern)
    ]

    assert 30e6 < sum(file.stat().st_size for file in files) < 60e6
