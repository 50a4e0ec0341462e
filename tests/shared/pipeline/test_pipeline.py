from functools import partial

import pytest

from rolecast.assembly import build_stages
from rolecast_core.document import Failure, Options, Record
from rolecast_core.errors import ModelError, StageUnavailable
from rolecast_core.rolesets import NUMBERED_ROLES, allows
from rolecast_core.trace import SentenceEdit, Translation
from rolecast_pipeline.pipeline import Pipeline
from rolecast_pipeline.tracing import Stages

SUPPORT = "Nous soutenons votre projet."


@pytest.fixture
def with_fault(model_settings):
    return partial(faulty_pipeline, model_settings)


def faulty_pipeline(settings, stage, fault):
    """The real pipeline, with one stage's answers passed through `fault(request, real_stage)`."""
    stages = build_stages(settings)
    real = getattr(stages, stage)

    class Faulty:
        models = real.models

        def __call__(self, batch):
            return [fault(request, real) for request in batch]

    return Pipeline(Stages(stages | {stage.replace("_", "-"): Faulty()}), max_document_chars=1000)


def roles(document):
    frames = [frame for sentence in document.sentences for frame in sentence.frames]
    return [(frame.roleset, {each.role: each.text for each in frame.arguments}) for frame in frames]


@pytest.mark.parametrize("method", ["projection", "fcfa", "direct"])
def test_every_method_labels_a_plain_sentence(pipeline, method):
    [document] = pipeline.label([Record(text=SUPPORT)], Options(method=method))

    assert roles(document)[0] == ("support.01", {"ARG0": "Nous", "ARG1": "votre projet"})
    assert len(roles(document)) == 1 or method == "fcfa", "Only FCFA may keep the frame of the English noun."
    assert (document.sentences[0].english is None) == (method == "direct")
    assert ("translator" in document.models) == (method != "direct")


def test_english_is_labelled_directly(pipeline):
    [document] = pipeline.label([Record(text="The mayor didn't sell the old school.")], Options(lang="en"))

    wanted = {"ARG0": "The mayor", "ARGM-NEG": "n't", "ARG1": "the old school"}
    assert ("sell.01", wanted) in roles(document)


def test_a_given_translation_is_paired_by_sentence_and_skips_the_translator(with_fault):
    def refuse(request, real):
        raise AssertionError("translated")

    record = Record(text="Le maire parle. La foule écoute.", english="The mayor speaks. The crowd listens.")
    [document] = with_fault("translator", refuse).label([record], Options())

    assert [each.english for each in document.sentences] == ["The mayor speaks.", "The crowd listens."]
    assert "translator" not in document.models


@pytest.mark.parametrize("fault", ["empty", "loop", "cut-off"])
def test_the_french_labeller_stands_in_for_a_faulty_translation(with_fault, fault):
    pipeline = with_fault("translator", lambda request, real: Translation(text="", fault=fault))

    [document] = pipeline.label([Record(text=SUPPORT)], Options())

    assert roles(document) == [("support.01", {"ARG0": "Nous", "ARG1": "votre projet"})]
    assert document.sentences[0].frames[0].source == "model"
    with pytest.raises(ModelError, match="probe"):
        pipeline.probe(Options())


def test_bad_documents_fail_alone_and_in_place(with_fault):
    def crash(request, real):
        return 1 / 0 if "poison" in request.text else real([request])[0]

    broken_row = Record(text="", error=Failure(code="broken-row", detail="Line 3"))
    texts = [SUPPORT, "Un poison.", " \u200b ", "a" * 1001, "coupé \ud83d", SUPPORT]
    records = [broken_row, *(Record.model_construct(text=text) for text in texts)]

    documents = with_fault("parser", crash).label(records, Options(method="direct"))

    codes = [document.error and document.error.code for document in documents]
    assert codes == ["broken-row", None, "internal-error", "empty-text", "too-large", "bad-input", None]
    assert all(bool(each.error) != bool(each.sentences) and each.model_dump_json() for each in documents)


def test_a_stage_that_is_down_blames_no_document(with_fault):
    def down(request, real):
        raise StageUnavailable("aligner", "connection refused")

    with pytest.raises(StageUnavailable, match="aligner"):
        with_fault("aligner", down).label([Record(text=SUPPORT)], Options())


def test_edited_links_decide_the_projection(pipeline):
    edits = {0: SentenceEdit(english="We support your project.", links=((1, 1), (3, 0)))}

    [explanation] = pipeline.explain([Record(text=SUPPORT)], Options(method="fcfa"), edits)

    assert dict(roles(explanation.document))["support.01"] == {"ARG1": "Nous"}


def test_frames_keep_to_their_rolesets(pipeline):
    text = "Le maire, le préfet, le ministre, ils lui ont tous donné de l'argent, des ordres, du temps hier."

    [document] = pipeline.label([Record(text=text)], Options())

    assert document.sentences[0].frames
    for frame in document.sentences[0].frames:
        numbered = [each.role for each in frame.arguments if each.role in NUMBERED_ROLES]
        assert len(numbered) == len(set(numbered))
        assert all(allows(frame.roleset, role) for role in numbered)


@pytest.mark.parametrize("method", ["projection", "direct"])
def test_a_french_negation_is_one_label(pipeline, method):
    [document] = pipeline.label([Record(text="Jamais je ne céderai.")], Options(method=method))

    [frame] = document.sentences[0].frames
    assert [each.text for each in frame.arguments if each.role == "ARGM-NEG"] in (["Jamais"], ["ne"])


def test_a_relative_pronoun_refers_to_its_antecedent(pipeline):
    [document] = pipeline.label(
        [Record(text="Je connais le député qui défend la loi.")], Options(method="direct")
    )

    assert roles(document)[1] == ("defend.01", {"ARG0": "le député", "R-ARG0": "qui", "ARG1": "la loi"})
