import json

import pytest
from sklearn.metrics import f1_score
from typer.testing import CliRunner

from rolecast.cli.main import app
from rolecast.evaluation.hindi_english.tree_scores import LabelScores
from rolecast_core.errors import BadInput, ModelError
from support.hindi import write_tweets
from support.processes import ROOT
from support.tiny_encoder import tiny_encoder


@pytest.fixture
def tweet_files(tmp_path):
    return write_tweets(tmp_path)


def rolecast(*arguments):
    return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False).stdout


def evaluate(*arguments):
    return json.loads(rolecast("evaluate", "hindi-english", *arguments, "--json"))


@pytest.mark.models
def test_the_classifiers_train_and_only_tree_context_tells_subjects_apart(tweet_files, tmp_path, monkeypatch):
    train = ("train", "--lang", "hi-en", "--data", tweet_files, "--output", tmp_path / "model")
    rolecast(*train)
    monkeypatch.setenv("ROLECAST_HINDI_MODEL_DIR", str(tmp_path / "model"))
    report = evaluate("trees", tweet_files)
    assert report["identification"]["accuracy"] == 100
    for scores in (report["test_fifth"], report["cross_validated"]):
        assert scores["published"]["accuracy"] < scores["tree context"]["accuracy"] == 100
    assert "ARGM-TMP" in rolecast("evaluate", "hindi-english", "trees", tweet_files)
    with pytest.raises(BadInput, match="already holds"):
        rolecast(*train)


@pytest.mark.models
def test_real_tweets_train_a_folder_that_labels_raw_text(tweet_files, tmp_path, monkeypatch):
    raw, labels = tweet_files / "raw-tweets.txt", tweet_files / "train-labels.jsonl"
    raw.write_text("maine chai nhi pi\n\nwo ghar gaya\n")
    spans = {"ARG0": [0, 5], "ARG1": [6, 10], "ARGM-NEG": [11, 14]}
    frame = {"predicate": [15, 17], "arguments": [{"role": role, "span": at} for role, at in spans.items()]}
    labels.write_text((json.dumps({"line": 1, "frames": [frame]}) + "\n") * 40)
    monkeypatch.setenv("ROLECAST_ENCODER", str(tiny_encoder(tmp_path)))
    monkeypatch.setenv("ROLECAST_PRECISION", "float32")
    monkeypatch.setattr("rolecast.training.loop._WARM_UP_STEPS", 1)
    model = tmp_path / "model"
    rolecast(
        "train", "--lang", "hi-en", "--data", tweet_files, "--output", model, "--layers", 1, "--epochs", 40
    )
    monkeypatch.setenv("ROLECAST_HINDI_MODEL_DIR", str(model))
    assert evaluate("labels", labels, raw)["arguments"]["counts"]["right"] == 3 * 40
    [sentence] = json.loads(
        rolecast("label", "--lang", "hi-en", "--format", "jsonl", "--text", "maine chai nhi pi")
    )["sentences"]
    assert [sentence["words"][2][name] for name in ("norm", "lang", "feats")] == [
        "nahi",
        "hi",
        "Polarity=Neg",
    ]
    assert sentence["frames"][0]["roleset"] is None


def test_the_table_has_every_published_cell_beside_ours(tweet_files):
    rows = {row["features"]: row for row in evaluate("paper", tweet_files)}
    assert (len(rows), rows["1 to 7"]["paper_identify"], rows["1 to 7"]["paper_classify"]) == (17, 78, 84)
    assert rows["1 predicate"]["identify"]["macro_f1"] < rows["12 UD relation"]["identify"]["macro_f1"] == 100
    assert "Feature 8 cannot be measured" in rolecast("evaluate", "hindi-english", "paper", tweet_files)


@pytest.mark.models
def test_raw_text_scores_count_wrong_roles_and_missed_predicates(tmp_path, monkeypatch):
    """With a released folder, whose answers no training changes."""
    monkeypatch.setenv("ROLECAST_HINDI_MODEL_DIR", str(ROOT / "tests/released/hindi-english"))
    frames = [
        {"predicate": "kharida", "arguments": {"ARG0": "maine", "ARGM-TMP": "kal", "ARG2": "phone"}},
        {"predicate": "phone", "arguments": {"ARG0": ["maine"]}},
    ]
    lines = [{"text": "maine kal new phone kharida", "frames": frames}, {"text": "😂", "frames": []}]
    (tmp_path / "reference.jsonl").write_text("\n".join(map(json.dumps, lines)))
    report = evaluate("text", tmp_path / "reference.jsonl")
    assert report["arguments"]["counts"] == {"right": 2, "predicted": 3, "reference": 4}
    assert report["predicates"]["counts"] == {"right": 1, "predicted": 1, "reference": 2}


@pytest.mark.models
def test_only_the_test_fifth_of_the_unmasked_tweets_is_scored(tweet_files, monkeypatch):
    monkeypatch.setenv("ROLECAST_HINDI_MODEL_DIR", str(ROOT / "tests/released/hindi-english"))
    report = evaluate("tweets", tweet_files)
    assert 0 < report["tweets"] == report["roles"]["texts"] < 20
    assert report["words"]["Language"] == 100


def test_averages_agree_with_scikit_learn():
    truths, guesses = "aaaabbcd", "aabebbca"
    scores = LabelScores.of(list(zip(truths, guesses, strict=True)))
    for average, ours in (("weighted", scores.weighted_f1), ("macro", scores.macro_f1)):
        assert ours == pytest.approx(100 * f1_score(list(truths), list(guesses), average=average))


def test_a_folder_is_not_finished_until_it_has_its_own_classifiers(tweet_files, tmp_path, monkeypatch):
    def fail(*_):
        raise MemoryError

    train = ("train", "--lang", "hi-en", "--data", tweet_files, "--output", tmp_path / "model")
    with monkeypatch.context() as patch, pytest.raises(MemoryError):
        patch.setattr("sklearn.svm.LinearSVC.fit", fail)
        rolecast(*train)
    monkeypatch.setenv("ROLECAST_HINDI_MODEL_DIR", str(tmp_path / "model"))
    with pytest.raises(ModelError, match="not a Hindi-English model folder"):
        evaluate("trees", tweet_files)
    rolecast(*train)
    assert evaluate("trees", tweet_files)["test_fifth"]["tree context"]["accuracy"] == 100
