import json
from pathlib import Path

import pytest
from sklearn.metrics import f1_score
from typer.testing import CliRunner

from rolecast.cli.main import app
from rolecast.hindi_english.tree_scores import LabelScores
from rolecast_core.errors import BadInput
from rolecast_core.settings import Settings
from rolecast_core.stages import TextRequest
from rolecast_hindi import folder
from rolecast_hindi.stage import HindiEnglishLabeller

DATA = Path(__file__).parents[3] / "data" / "hindi-english"


def rolecast(*arguments):
    return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False).stdout


def evaluate(*arguments):
    return json.loads(rolecast("evaluate", "hindi-english", *arguments, "--json"))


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


def test_typed_sentences_train_a_folder_that_labels_raw_text(tweet_files, tmp_path):
    (tweet_files / "sentences.txt").write_text("usne:0 kal:t khana:1 khaya\nmain:0 ghar:gol gaya\n")
    words = ("--data", DATA / "hindi.words", "--data", DATA / "english.words")
    rolecast(
        "train", "--lang", "hi-en", "--data", tweet_files, *words, "--output", tmp_path, "--epochs", 0.05
    )
    stage = HindiEnglishLabeller(Settings(hindi_model_dir=tmp_path))
    [frame] = stage([TextRequest(text="usne khana khaya")])[0].sentences[0].frames
    assert [each.role for each in frame.arguments] == ["ARG0", "ARG1"]
    assert stage.models["labeller"] not in (folder.SHIPPED / folder.MANIFEST).read_text()


def test_the_table_has_every_published_cell_beside_ours(tweet_files):
    rows = {row["features"]: row for row in evaluate("paper", tweet_files)}
    assert (len(rows), rows["1 to 7"]["paper_identify"], rows["1 to 7"]["paper_classify"]) == (17, 78, 84)
    assert rows["1 predicate"]["identify"]["macro_f1"] < rows["12 UD relation"]["identify"]["macro_f1"] == 100
    assert "Feature 8 cannot be measured" in rolecast("evaluate", "hindi-english", "paper", tweet_files)


def test_raw_text_scores_count_wrong_roles_and_missed_predicates(tmp_path):
    frames = [
        {"predicate": "khaya", "arguments": {"ARG0": "usne", "ARG2": "khana"}},
        {"predicate": "khana", "arguments": {"ARG0": ["usne"]}},
    ]
    lines = [{"text": "usne khana khaya", "frames": frames}, {"text": "😂", "frames": []}]
    (tmp_path / "reference.jsonl").write_text("\n".join(map(json.dumps, lines)))
    report = evaluate("text", tmp_path / "reference.jsonl")
    assert report["arguments"]["counts"] == {"right": 1, "predicted": 2, "reference": 3}
    assert report["predicates"]["counts"] == {"right": 1, "predicted": 1, "reference": 2}


def test_only_the_test_fifth_of_the_unmasked_tweets_is_scored(tweet_files):
    report = evaluate("tweets", tweet_files)
    assert 0 < report["tweets"] == report["roles"]["texts"] < 20
    assert report["words"]["Language"] == 100


def test_averages_agree_with_scikit_learn():
    truths, guesses = "aaaabbcd", "aabebbca"
    scores = LabelScores.of(list(zip(truths, guesses, strict=True)))
    for average, ours in (("weighted", scores.weighted_f1), ("macro", scores.macro_f1)):
        assert ours == pytest.approx(100 * f1_score(list(truths), list(guesses), average=average))
