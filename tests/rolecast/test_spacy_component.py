import pytest
import spacy
from spacy.tokens import Doc, DocBin, Span, SpanGroup
from spacy.vocab import Vocab

from rolecast.spacy_component import frames_of
from rolecast_pipeline.pipeline import Pipeline

TEXT = "Nous soutenons votre projet."
FRAME = ("soutenons", "support.01", [("ARG0", "Nous"), ("ARG1", "votre projet")])


def with_rolecast(lang):
    nlp = spacy.blank(lang)
    nlp.add_pipe("rolecast", config={"method": "direct"})
    return nlp


@pytest.fixture
def nlp(remote_stages):
    # The multilingual tokenizer loads far sooner than the French one.
    return with_rolecast("xx")


def frames(doc):
    return [
        (frame.predicate.text, frame.roleset, [(span.label_, span.text) for span in frame.arguments])
        for frame in doc._.frames
    ]


def test_frames_are_spans_of_the_doc(nlp):
    doc = nlp(TEXT)
    assert frames(doc) == [FRAME]
    assert doc._.frames[0].arguments[1][0] == doc[2]


def test_an_english_pipeline_labels_english(remote_stages):
    assert frames(with_rolecast("en")("We support it.")) == [
        ("support", "support.01", [("ARG0", "We"), ("ARG1", "it")])
    ]


def test_pipe_labels_in_batches_and_a_bad_text_fails_alone(nlp, monkeypatch):
    sizes, label = [], Pipeline.label
    monkeypatch.setattr(Pipeline, "label", lambda *given: sizes.append(len(given[1])) or label(*given))
    monkeypatch.setenv("ROLECAST_MAX_DOCUMENT_CHARS", "50")
    with pytest.warns(UserWarning, match="limit"):
        docs = list(nlp.pipe([TEXT, "", TEXT * 2, TEXT], batch_size=3))
    assert sum(sizes) == 4 > len(sizes)
    assert [frames(doc) for doc in docs] == [[FRAME], [], [], [FRAME]]
    assert docs[2].spans["rolecast"].attrs["error"]["code"] == "too-large"


def test_frames_survive_a_default_docbin_and_a_new_vocabulary(nlp):
    doc = nlp(TEXT)
    [loaded] = DocBin().from_bytes(DocBin(docs=[doc]).to_bytes()).get_docs(Vocab())
    assert frames(loaded) == [FRAME]
    assert loaded._.frames[0].confidence == doc._.frames[0].confidence


def test_a_saved_pipeline_keeps_its_method(nlp, tmp_path):
    nlp.to_disk(tmp_path)
    assert spacy.load(tmp_path)(TEXT).spans["rolecast"].attrs["method"] == "direct"


def test_frames_survive_json_and_the_joining_of_docs(nlp):
    doc = nlp(TEXT)
    joined = Doc.from_docs([doc, nlp(""), nlp(TEXT)])
    assert frames(joined) == [FRAME, FRAME]
    assert (joined._.frames[1].predicate.start, joined._.frames[1].source) == (6, "model")
    assert joined._.frames[1].confidence == doc._.frames[0].confidence
    assert frames(Doc(Vocab()).from_json(doc.to_json())) == [FRAME]


def test_a_doc_saved_by_an_earlier_release_keeps_its_confidence():
    doc = spacy.blank("xx")(TEXT)
    attrs = {"frames": [{"source": "projected", "confidence": 0.5}]}
    doc.spans["rolecast"] = SpanGroup(doc, attrs=attrs, spans=[Span(doc, 1, 2, "V", kb_id="support.01")])
    assert [(each.source, each.confidence) for each in frames_of(doc)] == [("projected", 0.5)]


@pytest.mark.models
def test_projection_runs_in_forked_processes():
    nlp = spacy.blank("fr")
    nlp.add_pipe("rolecast")
    alone = frames(nlp(TEXT))
    assert alone and [frames(doc) for doc in nlp.pipe([TEXT] * 4, n_process=2, batch_size=1)] == [alone] * 4
