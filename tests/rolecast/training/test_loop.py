"""From parallel text to a model folder, with the real models and the documented commands."""

import json
import shutil
from itertools import product

import pytest
import torch
from safetensors.torch import load_file, save_file
from typer.testing import CliRunner

from rolecast.assembly import build_pipeline
from rolecast.cli.main import app
from rolecast.training.batches import Batcher
from rolecast.training.losses import labelled_losses
from rolecast.training.mixture import read_corpora
from rolecast.training.recipe import Recipe
from rolecast_core.document import Options, Record
from rolecast_core.errors import BadInput
from rolecast_core.settings import Settings
from rolecast_models.folder import SHIPPED, WEIGHTS, Calibration, ModelFolder
from rolecast_models.hub import fetch_encoder
from rolecast_models.networks.whole import load_network
from rolecast_models.subwords import Subwords

pytestmark = pytest.mark.models
SUBJECTS = {"Le maire": "The mayor", "Ma voisine": "My neighbour", "Le syndicat": "The union"}
VERBS = {"critique": "criticises", "soutient": "supports", "zlatane": "dominates"}
"""No model knows the last, so only training can give it its roleset."""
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
    with pytest.MonkeyPatch.context() as patch:
        # Or these few steps would be over before the rate had risen.
        patch.setattr("rolecast.training.loop._WARM_UP_STEPS", 1)
        rolecast(*training, ROLECAST_DATA_DIR=str(folder / "data"))
    return folder


def test_the_loop_ends_in_a_folder_that_a_setting_loads_and_that_knows_the_new_verb(loop):
    label = ("label", "--text", "Le maire zlatane le budget.", "--method", "direct", "--format", "jsonl")
    local = {"ROLECAST_PARSER_URL": "", "ROLECAST_FRENCH_SRL_URL": "", "ROLECAST_PRECISION": "float32"}
    local["ROLECAST_MODEL_DIR"] = str(loop / "model")

    report = json.loads(rolecast("evaluate", "french", loop / "dev.jsonl", "--json", **local).stdout)
    before, after = rolecast(*label).stdout, rolecast(*label, **local).stdout

    assert report["overall"]["f1"]["value"] > 80
    assert ("dominate.01" in before, "dominate.01" in after) == (False, True)
    assert json.loads(after)["models"]["labeller"] == ModelFolder.open(loop / "model").manifest.name


def test_only_the_french_role_heads_move(loop):
    shipped, trained = load_file(SHIPPED / WEIGHTS), load_file(loop / "model" / WEIGHTS)
    began_as = "french_roles" if ModelFolder.open().manifest.french_roles else "roles"

    moved = {
        name for name, weight in trained.items() if not (name in shipped and weight.equal(shipped[name]))
    }
    assert {name.partition(".")[0] for name in moved} == {"french_roles"}
    assert trained.keys() >= shipped.keys()
    assert not trained["french_roles.tags.weight"].equal(shipped[f"{began_as}.tags.weight"])


def test_the_trained_heads_fit_the_projected_labels_better_than_those_that_they_began_as(loop):
    folder = ModelFolder.open(loop / "model")
    encoder = fetch_encoder(folder.manifest.encoder, folder.manifest.revision)
    network = load_network(folder, encoder).eval()
    corpora = read_corpora(Recipe(projected=(loop / "filtered.jsonl",)))
    passages = [each for corpus in corpora for each in corpus.passages]
    arrays = Batcher(folder.manifest, folder.lexicon, Subwords(encoder)).labelled(passages)
    batch = {
        head: {name: torch.from_numpy(each) for name, each in own.items()} for head, own in arrays.items()
    }

    @torch.no_grad()
    def loss():
        torch.manual_seed(0)
        return sum(labelled_losses(network, batch).values())

    trained = loss()
    shipped, prefix = load_file(SHIPPED / WEIGHTS), ModelFolder.open().manifest.roles_prefix("fr")
    for name, weight in network.french_roles.named_parameters():
        weight.data.copy_(shipped[f"{prefix}.{name}"])

    assert trained < loss()


def test_new_weights_do_not_inherit_the_calibration_of_the_old(loop):
    shipped, trained = (ModelFolder.open(each).manifest.calibration for each in (SHIPPED, loop / "model"))

    assert trained == Calibration(sense=shipped.sense, count=shipped.count) != shipped


def test_french_is_labelled_by_its_own_heads_and_english_is_not(loop, tmp_path):
    shutil.copytree(loop / "model", tmp_path / "mute")
    weights = load_file(tmp_path / "mute" / WEIGHTS)
    weights["french_roles.is_predicate.2.bias"] -= 1000
    save_file(weights, tmp_path / "mute" / WEIGHTS)
    local = dict.fromkeys(("parser_url", "french_srl_url", "english_srl_url"))
    pipeline = build_pipeline(Settings(model_dir=tmp_path / "mute", precision="float32", **local))

    [french] = pipeline.label([Record(text="Le maire refuse le budget.")], Options(method="direct"))
    [english] = pipeline.label([Record(text="The mayor refuses the budget.")], Options(lang="en"))

    assert (len(french.sentences[0].frames), len(english.sentences[0].frames)) == (0, 1)


def test_training_on_nothing_is_refused(tmp_path):
    with pytest.raises(BadInput, match="nothing to train on"):
        rolecast("train", "--output", tmp_path / "model", ROLECAST_DATA_DIR=str(tmp_path / "data"))


def test_a_copula_is_not_counted_as_the_verb_that_it_looks_like(tmp_path):
    frames = ("Je suis le numéro {}. | suis be.01", "Je mange le numéro {}. | mange eat.01")
    lines = [f"{frame.format(number)} ; ARG1 Je\n" for frame in frames for number in range(400)]
    (tmp_path / "frames.txt").write_text("".join(lines), encoding="utf-8")

    options = ("--epochs", 0, "--no-corrections", "--output", tmp_path / "model")
    rolecast("train", "--french", tmp_path / "frames.txt", *options)

    before, after = (ModelFolder.open(each).lexicon.rolesets["fr"] for each in (SHIPPED, tmp_path / "model"))
    assert after["suivre"] == before["suivre"]
    assert after["manger"]["eat.01"] > before["manger"]["eat.01"]
