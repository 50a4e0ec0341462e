import json
import shutil

import pytest

from rolecast_core.errors import ModelError
from rolecast_core.settings import Settings
from rolecast_models.folder import MANIFEST, SHIPPED, WEIGHTS, ModelFolder
from rolecast_models.shared import SharedEncoder
from support.tiny_encoder import tiny_encoder


def test_weights_refuse_an_encoder_that_they_were_not_trained_on(tmp_path):
    with pytest.raises(ModelError, match="were trained on FacebookAI/xlm-roberta-base"):
        SharedEncoder(Settings(encoder=str(tiny_encoder(tmp_path))))


def test_damaged_weights_are_refused(tmp_path):
    folder = shutil.copytree(SHIPPED, tmp_path / "model")
    (folder / WEIGHTS).write_bytes(b"half a file")

    with pytest.raises(ModelError, match="Cannot load"):
        SharedEncoder(Settings(model_dir=folder, encoder=str(tiny_encoder(tmp_path))))


def test_a_newer_format_is_refused_whatever_else_changed(tmp_path):
    (tmp_path / MANIFEST).write_text(json.dumps({"format_version": 3}))

    with pytest.raises(ModelError, match="model format 3"):
        ModelFolder.open(tmp_path)


def test_a_folder_of_the_first_format_opens_with_its_shared_role_heads(tmp_path):
    folder = shutil.copytree(SHIPPED, tmp_path / "model")
    stored = json.loads((folder / MANIFEST).read_text()) | {"format_version": 1}
    stored.pop("french_roles", None)
    (folder / MANIFEST).write_text(json.dumps(stored))

    manifest = ModelFolder.open(folder).manifest

    assert manifest.roles_prefix("fr") == "roles"
    assert manifest.model_dump(mode="json", exclude={"french_roles"}) == stored


def test_a_folder_without_a_model_is_named(tmp_path):
    with pytest.raises(ModelError, match="is not a model folder"):
        ModelFolder.open(tmp_path)


def test_what_ships_is_under_25_megabytes():
    assert 1e6 < sum(file.stat().st_size for file in SHIPPED.iterdir()) < 25e6
