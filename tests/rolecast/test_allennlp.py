import json

import pytest

import rolecast
from rolecast.allennlp import Predictor, load_predictor


@pytest.fixture
def predictor(remote_stages):
    return Predictor.from_path(
        "structured-prediction-srl-bert.2020.12.15.tar.gz", cuda_device=-1, method="direct"
    )


def descriptions(answer):
    return [verb["description"] for verb in answer["verbs"]]


def test_a_batch_keeps_its_order_across_languages_and_empty_sentences(predictor):
    sentences = ["We support your project.", "", "Nous soutenons votre projet.", "What a day!"]
    answers = predictor.predict_batch_json([{"sentence": sentence} for sentence in sentences])
    assert [descriptions(answer) for answer in answers] == [
        ["[ARG0: We] [V: support] [ARG1: your project] ."],
        [],
        ["[ARG0: Nous] [V: soutenons] [ARG1: votre projet] ."],
        [],
    ]
    assert answers[1] == {"verbs": [], "words": []}
    assert answers[0] == predictor.predict(sentence=sentences[0])


def test_english_has_an_entry_for_each_verb_and_auxiliary_and_for_no_noun(remote_stages):
    answer = load_predictor("structured-prediction-srl-bert").predict("We should support their decision.")
    assert [verb["verb"] for verb in answer["verbs"]] == ["should", "support"]


def test_several_sentences_share_one_list_of_words_and_a_contraction_is_one_word(predictor):
    answer = predictor.predict_json({"sentence": "Elle parle au maire. Nous soutenons votre projet."})
    assert " ".join(answer["words"]) == "Elle parle au maire . Nous soutenons votre projet ."
    assert answer["verbs"][1]["tags"] == ["O"] * 5 + ["B-ARG0", "B-V", "B-ARG1", "I-ARG1", "O"]
    assert ": au maire]" in answer["verbs"][0]["description"]


def test_given_tokens_come_back_as_they_are(predictor):
    tokens = ["We", "support", "New York", "."]
    answer = predictor.predict_tokenized(tokens)
    assert (answer["words"], answer["verbs"][0]["tags"]) == (tokens, ["B-ARG0", "B-V", "B-ARG1", "O"])
    assert predictor.predict_tokenized([]) == {"verbs": [], "words": []}


def test_a_sentence_past_the_limit_raises(predictor):
    with pytest.raises(rolecast.BadInput, match="limit"):
        predictor.predict("mot " * 30_000)


def test_the_format_has_a_line_for_each_sentence_and_for_each_failure(remote_stages):
    documents = rolecast.stream(["Elle vote. Nous partons.", ""], method="direct")
    first, second, failure = map(json.loads, rolecast.dumps(documents, "allennlp").splitlines())
    assert (list(first), second["words"]) == (["verbs", "words"], ["Nous", "partons", "."])
    assert (failure["id"], failure["error"]["code"], failure["verbs"]) == ("2", "empty-text", [])


@pytest.mark.parametrize("load", [Predictor.from_path, load_predictor])
@pytest.mark.parametrize("name", ["coref-spanbert-large-2021.03.10.tar.gz", "/srl/models/sst-roberta.tar.gz"])
def test_a_model_of_another_task_is_refused(load, name):
    with pytest.raises(rolecast.BadInput, match="semantic role labeller only"):
        load(name)


def test_an_archive_of_any_name_can_be_said_to_label_roles():
    assert isinstance(Predictor.from_path("model.tar.gz", "semantic_role_labeling"), Predictor)
    assert isinstance(Predictor.from_path(archive_path="my-srl/model.tar.gz", cuda_device=0), Predictor)
