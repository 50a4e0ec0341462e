import json
import os
import subprocess
import sys

import pytest
from typer.testing import CliRunner

from rolecast.assembly import build_pipeline
from rolecast.cli.main import app
from rolecast_core.document import Options, Record
from rolecast_core.errors import ModelError
from rolecast_core.settings import Settings
from rolecast_models.folder import ModelFolder
from support.processes import ROOT

pytestmark = pytest.mark.models
RELEASED = ROOT / "tests/released/models"


def test_a_model_is_distilled_into_a_folder_that_labels_as_it_does(tmp_path, monkeypatch):
    monkeypatch.setattr("rolecast.training.distillation._BATCH_CHARACTERS", {"cpu": 100, "cuda": 100})
    monkeypatch.setattr("rolecast.training.loop._WARM_UP_STEPS", 1)
    taught = json.loads((RELEASED / "2.jsonl").read_text(encoding="utf-8").splitlines()[0])
    (tmp_path / "texts.txt").write_text(taught["text"] + "\n", encoding="utf-8")
    options = [
        "--distil",
        tmp_path / "texts.txt",
        "--start-from",
        RELEASED / "2",
        "--output",
        tmp_path / "fast",
    ]
    options += ["--layers", 1, "--width", 32, "--epochs", 1500]

    result = CliRunner().invoke(
        app, ["train", *map(str, options)], env={"ROLECAST_ENCODER": str(RELEASED / "encoder")}
    )

    assert result.exit_code == 0, result.output
    pipeline = build_pipeline(Settings(fast_model_dir=tmp_path / "fast"))
    learnt, foreign = pipeline.label(
        [Record(text=taught["text"]), Record(text="Ωμέγα 你好")], Options(method="fast")
    )
    assert [word.head for word in learnt.sentences[0].words] == [
        word["head"] for word in taught["sentences"][0]["words"]
    ]
    assert learnt.models == {"labeller": ModelFolder.open(tmp_path / "fast").manifest.name}
    assert foreign.error is None


def test_a_model_that_is_not_distilled_is_refused_as_the_fast_one():
    with pytest.raises(ModelError, match="is not distilled"):
        build_pipeline(Settings(fast_model_dir=RELEASED / "2")).label(
            [Record(text="Oui.")], Options(method="fast")
        )


def test_fast_needs_no_torch_no_network_and_no_cache(tmp_path):
    program = (
        "import sys, rolecast; print(rolecast.label('Nous soutenons votre projet.', method='fast')"
        ".sentences[0].frames[0].roleset, 'torch' in sys.modules, 'huggingface_hub' in sys.modules)"
    )
    empty = {"HF_HOME": str(tmp_path), "HF_HUB_OFFLINE": "1", "ROLECAST_CACHE_DIR": str(tmp_path)}

    done = subprocess.run(
        [sys.executable, "-c", program], env=os.environ | empty, capture_output=True, text=True, check=True
    )

    assert done.stdout.split() == ["support.01", "False", "False"]
    assert not list(tmp_path.iterdir())
