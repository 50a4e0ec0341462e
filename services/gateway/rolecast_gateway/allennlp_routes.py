"""POST /v1/allennlp/predict."""

from fastapi import APIRouter
from pydantic import ConfigDict, Field

from rolecast_core.document import Frozen, Method, Options, Probability, Record, TextLang
from rolecast_formats.allennlp import Prediction, language_of, prediction
from rolecast_gateway.dependencies import LABELLING_ERRORS, PipelineDep
from rolecast_gateway.text_input import MIN_CONFIDENCE, TEXT_SCHEMA, label_one
from rolecast_service.problems import problems

router = APIRouter(tags=["Labelling"])


class SentenceInput(Frozen):
    """Other fields are ignored, as they were by AllenNLP."""

    model_config = ConfigDict(json_schema_extra={"examples": [{"sentence": "Nous soutenons votre projet."}]})

    sentence: str = Field(json_schema_extra=TEXT_SCHEMA)
    lang: TextLang | None = Field(None, description="French or English, by the sentence, unless given.")
    method: Method = Options().method
    min_confidence: Probability = Field(0.0, strict=True, description=MIN_CONFIDENCE)


@router.post(
    "/v1/allennlp/predict",
    summary="Label one sentence as AllenNLP's predictor did",
    responses=problems(*LABELLING_ERRORS),
)
def predict(body: SentenceInput, pipeline: PipelineDep) -> Prediction:
    lang = body.lang or language_of(body.sentence)
    options = Options(lang=lang, method=body.method, min_confidence=body.min_confidence)
    document = label_one(pipeline, Record(text=body.sentence), options)
    return prediction(document, document.sentences)
