"""Quantising a batch as a whole would let one document change another's labels."""

import pytest

from rolecast.assembly import build_pipeline, load_stage
from rolecast_core.document import Options, Record
from rolecast_core.settings import Settings
from rolecast_core.stages import LabelRequest, ParseRequest, TranslationRequest
from rolecast_pipeline.table import STAGES
from rolecast_service.remote import RemoteStage
from rolecast_translator import decoding

TEXTS = [
    "Il dort.",
    "jsuis trooop déçu, ils ont ENCORE annulé le match 😡 #honte https://t.co/x1",
    "Le conseil a voté hier le budget des écoles. Les parents, qui réclamaient des travaux, l'ont applaudi.",
    "1234567890 %%% ??? zzzz",
    "Après trois semaines de grève, les cheminots ont accepté de reprendre le travail, mais ils préviennent "
    "qu'ils bloqueront de nouveau les gares si le gouvernement ne retire pas son projet avant l'été.",
    "Marie donne un livre à son frère.",
]


def without_confidences(value):
    """The heads run in float32, whose last bit may move a confidence's third decimal."""
    if isinstance(value, dict):
        return {key: without_confidences(each) for key, each in value.items() if key != "confidence"}
    return [without_confidences(each) for each in value] if isinstance(value, tuple) else value


@pytest.mark.parametrize("method", ["projection", "direct", "fast"])
def test_a_document_is_labelled_alike_alone_and_in_a_batch(model_settings, method):
    pipeline, records = build_pipeline(model_settings), [Record(text=text) for text in TEXTS]

    together = pipeline.label(records, Options(method=method))
    alone = [pipeline.label([record], Options(method=method))[0] for record in records]

    assert sum(len(sentence.frames) for document in together for sentence in document.sentences) > 8
    assert [without_confidences(each.model_dump()) for each in together] == [
        without_confidences(each.model_dump()) for each in alone
    ]


def test_a_sentence_is_encoded_to_the_same_bytes_in_any_batch(model_settings):
    parser = load_stage("parser", model_settings)
    requests = [ParseRequest(text=text, lang="fr", with_encodings=True) for text in TEXTS]

    together = parser(requests)

    assert all(parse.encodings for parse in together)
    assert together == [parser([request])[0] for request in requests]


def test_a_translation_is_the_same_in_a_slot_that_another_has_left(model_settings, monkeypatch):
    translator = load_stage("translator", model_settings)
    requests = [TranslationRequest(text=text) for text in TEXTS]
    side_by_side = translator(requests)
    monkeypatch.setattr(decoding, "_MOST_SLOTS", 2)

    assert translator(requests) == side_by_side


def test_a_labelling_service_reads_the_parsers_encoding_only_if_it_fits(model_settings, remote_stages):
    sleeps, dog = load_stage("parser", model_settings)(
        [ParseRequest(text=text, lang="fr", with_encodings=True) for text in ("Il dort.", "Le chien.")]
    )
    own, other = sleeps.encodings[0], dog.encodings[0]
    unfit = [other.model_copy(update={"model": "another"}), own.model_copy(update={"vectors": b"cut"})]

    def labelled(encoding):
        request = LabelRequest(words=sleeps.sentences[0], encoding=encoding)
        return RemoteStage(STAGES["french-srl"], Settings())([request])

    assert [labelled(each) for each in (own, *unfit)] == [labelled(None)] * 3
    assert labelled(other) != labelled(None)
