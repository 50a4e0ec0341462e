import json
from pathlib import Path

import pytest
from safetensors.torch import load_file
from typer.testing import CliRunner

from rolecast.assembly import build_pipeline
from rolecast.cli.main import app
from rolecast.corpora.dictionary import read_dictionary
from rolecast.corpora.labelled_texts import read_offset_documents
from rolecast.training.loop import CHECKPOINT, Run
from rolecast.training.mixture import read_corpora
from rolecast.training.recipe import Recipe
from rolecast.training.trainer import fit
from rolecast_core.document import Options, Record
from rolecast_core.errors import BadInput
from rolecast_core.settings import Settings
from rolecast_jobs.store import JobStore
from rolecast_models.folder import LEXICON, MANIFEST, WEIGHTS, ModelFolder
from support.built import clause, correct, finished_job
from support.tiny_encoder import tiny_encoder

ENGLISH = (
    """\
# global.columns = ID FORM LEMMA UPOS XPOS FEATS HEAD DEPREL DEPS MISC UP:PRED UP:ARGHEADS UP:ARGSPANS
"""
    + 12
    * """\
1 We we PRON _ _ 2 nsubj _ _ _ _ _
2 sell sell VERB _ _ 0 root _ _ sell.01 ARG0:1|ARG1:3 ARG0:1-1|ARG1:3-3
3 bikes bike NOUN _ _ 2 obj _ _ _ _ _

""".replace(" ", "\t")
)
TREEBANK = (
    12
    * """\
1 Il il PRON _ _ 2 nsubj _ _
2 parle parler VERB _ _ 0 root _ _
3-4 du _ _ _ _ _ _ _ _
3 de de ADP _ _ 5 case _ _
4 le le DET _ _ 5 det _ _
5 projet projet NOUN _ _ 2 obl _ _

""".replace(" ", "\t")
)
FRAME = {
    "predicate": [3, 8],
    "roleset": "talk.01",
    "arguments": [{"role": "ARG0", "span": [0, 2], "head": [0, 2]}],
}
FRENCH = 12 * (json.dumps({"id": "1", "text": "Il parle du projet", "frames": [FRAME]}) + "\n")


@pytest.fixture(scope="module")
def recipe(tmp_path_factory):
    folder = tmp_path_factory.mktemp("data")
    for name, content in {"en": ENGLISH, "trees": TREEBANK, "fr": FRENCH}.items():
        (folder / name).write_text(content, encoding="utf-8")
    return Recipe(
        english=(folder / "en",),
        treebanks=(folder / "trees",),
        french=(folder / "fr",),
        encoder=str(tiny_encoder(folder, layers=4)),
        revision=None,
        epochs=6,
    )


@pytest.mark.models
def test_the_command_trains_a_folder_that_labels_what_it_learnt(recipe, tmp_path):
    command = ["train", "--output", tmp_path / "model", "--epochs", 300, "--english", *recipe.english]
    command = [str(part) for part in (*command, "--treebank", *recipe.treebanks, "--french", *recipe.french)]

    result = CliRunner().invoke(
        app, command, env={"ROLECAST_ENCODER": recipe.encoder}, catch_exceptions=False
    )

    assert result.exit_code == 0, result.output
    settings = Settings(
        model_dir=tmp_path / "model", cache_dir=tmp_path, parser_url=None, french_srl_url=None
    )
    [document] = build_pipeline(settings).label([Record(text="Il parle du projet")], Options(method="direct"))
    [frame] = document.sentences[0].frames
    assert (frame.roleset, [(each.role, each.text) for each in frame.arguments]) == (
        "talk.01",
        [("ARG0", "Il")],
    )
    manifest = ModelFolder.open(tmp_path / "model").manifest
    assert (manifest.layers, manifest.inner_layer) == (3, 2), "It takes its depth from the encoder's."
    with pytest.raises(BadInput, match="already holds a finished model"):
        CliRunner().invoke(app, command, catch_exceptions=False)


@pytest.mark.models
def test_an_interrupted_run_resumes_to_the_same_weights(recipe, tmp_path):
    def interrupt(done, total, losses):
        if done == 2:
            raise KeyboardInterrupt

    whole, broken, steps = tmp_path / "whole", tmp_path / "broken", []
    corpora = read_corpora(recipe)
    fit(Run(recipe, whole), corpora)
    with pytest.raises(KeyboardInterrupt):
        fit(Run(recipe, broken, interrupt, checkpoint_seconds=0), corpora)

    fit(Run(recipe, broken, lambda done, *rest: steps.append(done)), corpora)

    assert steps[0] == 3
    assert (broken / WEIGHTS).read_bytes() == (whole / WEIGHTS).read_bytes()
    assert not (broken / CHECKPOINT).exists()


def test_the_dev_split_shares_no_text_with_training(tmp_path):
    lines = [json.dumps({"id": str(at), "text": f"Texte {at % 50}", "frames": []}) for at in range(100)]
    (tmp_path / "roles.jsonl").write_text("\n".join(lines))

    train, dev = (read_offset_documents(tmp_path / "roles.jsonl", split) for split in ("train", "dev"))

    assert dev and len(train) + len(dev) == 100
    assert {each.text for each in train}.isdisjoint(each.text for each in dev)


def test_typed_frames_are_read_as_offsets(tmp_path):
    (tmp_path / "roles.txt").write_text("\nLe chat le voit. | voit see.01 ; ARG0 Le chat ; ARG1 le\n")

    [document] = read_offset_documents(tmp_path / "roles.txt")

    assert [(each.role, each.span) for each in document.frames[0].arguments] == [
        ("ARG0", (0, 7)),
        ("ARG1", (8, 10)),
    ]


@pytest.mark.parametrize(
    ("frame", "cause"),
    [
        ("voit see.99", "no roleset"),
        ("voit see.01 ; ARG4 Il", "has no ARG4"),
        ("voit see.01 ; ARG0 On", "not in"),
    ],
)
def test_a_mistyped_frame_is_named(tmp_path, frame, cause):
    (tmp_path / "roles.txt").write_text(f"Il voit. | {frame}")

    with pytest.raises(BadInput, match=f"line 1: .*{cause}"):
        read_offset_documents(tmp_path / "roles.txt")


def test_the_projects_own_sentences_read_and_hold_no_test_case():
    root = Path(__file__).parents[3]
    cases = {
        json.loads(line)["text"] for path in root.glob("tests/cases/*.jsonl") for line in path.open("rb")
    }

    paths = (*root.glob("data/*-sentences.txt"), root / "data/french-labels/written.jsonl")
    texts = {document.text for path in paths for document in read_offset_documents(path)}

    assert texts and cases and texts.isdisjoint(cases)


@pytest.mark.models
def test_training_goes_on_from_a_model_with_its_weights_and_lexicon(recipe, tmp_path):
    first, second = tmp_path / "first", tmp_path / "second"
    further = recipe.model_copy(update={"start_from": first, "seed": 2, "french": ()})

    fit(Run(recipe, first), read_corpora(recipe))
    fit(Run(further, second), read_corpora(further))

    before, after = load_file(first / WEIGHTS), load_file(second / WEIGHTS)
    assert 0 < max((after[name] - before[name]).abs().max() for name in before) < 0.01
    assert "talk.01" in ModelFolder.open(second).lexicon.rolesets["fr"]["parler"]


@pytest.mark.models
def test_stored_corrections_are_learnt_and_stay_out_of_the_folder(recipe, tmp_path):
    fit(Run(recipe, tmp_path / "first"), read_corpora(recipe))
    text = "Marie kiffe Paris"
    correct(finished_job(JobStore(tmp_path / "data"), [clause(text)]), 0, "love.01")
    command = ["train", "--start-from", str(tmp_path / "first"), "--output", str(tmp_path / "second")]

    result = CliRunner().invoke(
        app, command, env={"ROLECAST_DATA_DIR": str(tmp_path / "data")}, catch_exceptions=False
    )

    assert f"Corrected sentences read from {tmp_path / 'data'}: 1." in result.output
    assert ModelFolder.open(tmp_path / "second").lexicon.rolesets["fr"]["kiffer"] == {"love.01": 1}
    assert {file.name for file in (tmp_path / "second").iterdir()} == {MANIFEST, WEIGHTS, LEXICON}


@pytest.mark.models
def test_no_epochs_extend_the_lexicon_and_keep_the_weights(tmp_path):
    (tmp_path / "verbs.txt").write_text("zlataner | dominate.01")
    command = ["train", "--epochs", "0", "--dictionary", str(tmp_path / "verbs.txt")]

    CliRunner().invoke(app, [*command, "--output", str(tmp_path / "model")], catch_exceptions=False)

    shipped, made = ModelFolder.open(), ModelFolder.open(tmp_path / "model")
    assert made.lexicon.rolesets["fr"] == shipped.lexicon.rolesets["fr"] | {"zlataner": {"dominate.01": 3}}
    assert (made.path / WEIGHTS).read_bytes() == (shipped.path / WEIGHTS).read_bytes()
    assert made.manifest.name != shipped.manifest.name


def test_a_dictionary_ranks_its_senses_however_it_is_typed(tmp_path):
    (tmp_path / "verbs.txt").write_text("\ufeffS’attendre | expect.01, wait.01\r\n\r\n", encoding="utf-8")

    assert read_dictionary(tmp_path / "verbs.txt") == {"s'attendre": {"expect.01": 1, "wait.01": 0.4}}


@pytest.mark.parametrize(
    ("line", "cause"), [("voir see.01", "a bar"), ("voir | see.99", "no roleset see.99")]
)
def test_a_mistyped_dictionary_line_is_named(tmp_path, line, cause):
    (tmp_path / "verbs.txt").write_text(f"aller | go.02\n{line}\n")

    with pytest.raises(BadInput, match=f"line 2: .*{cause}"):
        read_dictionary(tmp_path / "verbs.txt")


def test_a_broken_line_of_a_role_corpus_is_named(tmp_path):
    (tmp_path / "roles.jsonl").write_text(FRENCH + '\n{"id": "2", "text": "Oui"}\n')

    with pytest.raises(BadInput, match="line 14: frames"):
        read_offset_documents(tmp_path / "roles.jsonl")
