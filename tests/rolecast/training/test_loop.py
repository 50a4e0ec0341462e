"""From parallel text to a model folder, with the real models and the documented commands."""

import json
import shutil
from itertools import product

import pytest
from safetensors.torch import load_file, save_file
from typer.testing import CliRunner

from rolecast.assembly import build_pipeline
from rolecast.cli.main import app
from rolecast_core.document import Options, Record
from rolecast_core.errors import BadInput
from rolecast_core.settings import Settings
from rolecast_models.folder import SHIPPED, WEIGHTS, Calibration, ModelFolder

SUBJECTS = {"Le maire": "The mayor", "Ma voisine": "My neighbour", "Le syndicat": "The union"}
VERBS = {"critique": "criticises", "soutient": "supports", "refuse": "refuses"}
OBJECTS = {"la réforme": "the reform", "le budget": "the budget", "cet accord": "this agreement"}


def rolecast(*arguments, **env):
    result = CliRunner().invoke(app, list(map(str, arguments)), env=env, catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result


@pytest.fixture(scope="module")
def loop(tmp_path_factory):
    folder = tmp_path_factory.mktemp("loop")
    sides = (zip(*parts, strict=True) for parts in product(SUBJECTS.items(), VERBS.items(), OBJECTS.items()))
    lines = [f"{' '.join(french)}.\t{' '.join(english)}.\n" for french, english in sides]
    (folder / "pairs.tsv").write_text("".join(lines), encoding="utf-8")
    projected, filtered = folder / "projected.jsonl", folder / "filtered.jsonl"

    rolecast("label", folder / "pairs.tsv", "--no-check", "--format", "bilingual", "--output", projected)
    rolecast("corpus", "split", projected, "--output", folder)
    rolecast("corpus", "filter", folder / "train.jsonl", "--output", filtered)
    training = ("train", "--projected", filtered, "--output", folder / "model")
    rolecast(*training, ROLECAST_DATA_DIR=str(folder / "data"))
    return folder


def test_the_loop_ends_in_a_folder_that_is_loaded_by_a_setting_and_still_labels(loop):
    local = {
        "ROLECAST_MODEL_DIR": str(loop / "model"),
        "ROLECAST_PARSER_URL": "",
        "ROLECAST_FRENCH_SRL_URL": "",
    }

    report = json.loads(rolecast("evaluate", "french", loop / "dev.jsonl", "--json", **local).stdout)
    labelled = rolecast("label", "--text", "Il refuse.", "--method", "direct", "--format", "jsonl", **local)

    assert report["overall"]["f1"]["value"] > 90
    name = json.loads((loop / "model" / "model.json").read_text())["name"]
    assert json.loads(labelled.stdout)["models"]["labeller"] == name


def test_only_the_french_role_heads_move(loop):
    shipped, trained = load_file(SHIPPED / WEIGHTS), load_file(loop / "model" / WEIGHTS)

    assert all(trained[name].equal(weight) for name, weight in shipped.items())
    assert not trained["french_roles.tags.weight"].equal(shipped["roles.tags.weight"])
    assert trained.keys() - shipped.keys() == {
        f"french_{name}" for name in shipped if name.startswith("roles.")
    }


def test_new_weights_do_not_inherit_the_calibration_of_the_old(loop):
    shipped, trained = (ModelFolder.open(each).manifest.calibration for each in (SHIPPED, loop / "model"))

    assert shipped.bias != 0
    assert trained == Calibration(sense=shipped.sense, count=shipped.count)


def test_french_is_labelled_by_its_own_heads_and_english_is_not(loop, tmp_path):
    shutil.copytree(loop / "model", tmp_path / "mute")
    weights = load_file(tmp_path / "mute" / WEIGHTS)
    weights["french_roles.is_predicate.2.bias"] -= 1000
    save_file(weights, tmp_path / "mute" / WEIGHTS)
    local = dict.fromkeys(("parser_url", "french_srl_url", "english_srl_url"))
    pipeline = build_pipeline(Settings(model_dir=tmp_path / "mute", **local))

    [french] = pipeline.label([Record(text="Le maire refuse le budget.")], Options(method="direct"))
    [english] = pipeline.label([Record(text="The mayor refuses the budget.")], Options(lang="en"))

    assert (len(french.sentences[0].frames), len(english.sentences[0].frames)) == (0, 1)


def test_training_on_nothing_is_refused(tmp_path):
    with pytest.raises(BadInput, match="nothing to train on"):
        rolecast("train", "--output", tmp_path / "model", ROLECAST_DATA_DIR=str(tmp_path / "data"))


def test_a_copula_is_not_counted_as_the_verb_that_it_looks_like(tmp_path):
    lines = [f"Je suis le numéro {number}. | suis be.01 ; ARG1 Je\n" for number in range(400)]
    (tmp_path / "frames.txt").write_text("".join(lines), encoding="utf-8")

    options = ("--epochs", 0, "--no-corrections", "--output", tmp_path / "model")
    rolecast("train", "--french", tmp_path / "frames.txt", *options)

    before, after = (ModelFolder.open(each).lexicon.rolesets["fr"] for each in (SHIPPED, tmp_path / "model"))
    assert after["suivre"] == before["suivre"]
