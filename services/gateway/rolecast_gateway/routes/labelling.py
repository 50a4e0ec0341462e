"""Labelling and explaining one text, and whether that can be done now."""

from typing import Annotated, Any, Literal

from fastapi import APIRouter, Query, Response
from fastapi.responses import HTMLResponse, PlainTextResponse
from pydantic import ConfigDict, Field, StrictInt

from rolecast_claims.attribution import Attribution, UnknownAuthorField
from rolecast_core.document import Document, Frozen, Method, Options, Probability, Record, TextLang
from rolecast_core.errors import StageUnavailable
from rolecast_explanation.account import Account, account_of
from rolecast_explanation.html import html_pieces
from rolecast_explanation.text import plain_text
from rolecast_formats.allennlp import Prediction, language_of, prediction
from rolecast_formats.dates import iso_date
from rolecast_formats.read_options import ReadOptions
from rolecast_formats.registry import FORMATS, FormatName
from rolecast_formats.rows import author_name, mapping_record
from rolecast_gateway.gateway import LABELLING_ERRORS, GatewayDep, PipelineDep
from rolecast_gateway.readiness import ProbeFailed
from rolecast_gateway.text_input import MIN_CONFIDENCE, TEXT_SCHEMA, TextInput, TextRoute, raise_failure
from rolecast_pipeline.pipeline import Pipeline
from rolecast_service.errors import Loading
from rolecast_service.problems import problem_response, problems
from rolecast_service.wire import Ready

_text_router = APIRouter(route_class=TextRoute)

_FORMAT_LIST = "\n".join(f"- `{name}`: {each.description}" for name, each in FORMATS.items())
_MEDIA_TYPES: dict[str, Any] = {each.media_type.partition(";")[0]: {} for each in FORMATS.values()}
_OTHER_FORMS = {kind: {"schema": {"type": "string"}} for kind in ("text/plain", "text/html")}


class LabelInput(Attribution, TextInput):
    """A text, and what to write beside its labels."""

    id: str | StrictInt = Field("1", description="Comes back as a string.")
    written_by: str | None = Field(None, alias="author", description="Who wrote it.")
    date: str | None = Field(None, description="When. It comes back in ISO 8601, or null if it is no date.")
    meta: dict[str, Any] = Field({}, description="Comes back untouched.")

    @property
    def record(self) -> Record:
        reading = ReadOptions(text_field="text", author_field=self.author_field)
        found = mapping_record(self.meta | {"text": "_"}, 1, reading)
        return Record(
            id=str(self.id),
            text=self.text,
            english=self.english,
            author=author_name(self.written_by) or found.author,
            date=iso_date(self.date) or found.date,
            meta=self.meta,
        )


class SentenceInput(Frozen):
    """Other fields are ignored, as they were by AllenNLP."""

    model_config = ConfigDict(json_schema_extra={"examples": [{"sentence": "Nous soutenons votre projet."}]})

    sentence: str = Field(json_schema_extra=TEXT_SCHEMA)
    lang: TextLang | None = Field(None, description="French or English, by the sentence, unless given.")
    method: Method = Options().method
    min_confidence: Probability = Field(0.0, strict=True, description=MIN_CONFIDENCE)


@_text_router.post(
    "/v1/label",
    tags=["Labelling"],
    summary="Label one text",
    response_class=Response,
    responses={
        200: {"description": "The labelled text, in the format asked for.", "content": _MEDIA_TYPES},
        **problems(UnknownAuthorField, *LABELLING_ERRORS),
    },
)
def label(
    body: LabelInput,
    pipeline: PipelineDep,
    name: Annotated[FormatName, Query(alias="format", description=_FORMAT_LIST)] = "conllu",
) -> Response:
    body.check(body.meta)
    document = _label_one(pipeline, body.record, body.options)
    return Response(FORMATS[name].write_one(document, body), media_type=FORMATS[name].media_type)


@_text_router.post(
    "/v1/explain",
    tags=["Explanations"],
    response_model=Account,
    responses={200: {"content": _OTHER_FORMS}} | problems(*LABELLING_ERRORS),
)
def explain(
    body: TextInput,
    pipeline: PipelineDep,
    form: Annotated[Literal["json", "text", "html"], Query(alias="format")] = "json",
) -> Account | Response:
    """The whole trace, with a reason for every word under every predicate."""
    [explanation] = pipeline.explain([body.record], body.options)
    raise_failure(explanation.document)
    account = account_of(explanation)
    if form == "text":
        return PlainTextResponse(plain_text(account))
    if form == "html":
        return HTMLResponse("".join(html_pieces([account])))
    return account


router = APIRouter()
router.include_router(_text_router)


@router.post(
    "/v1/allennlp/predict",
    tags=["Labelling"],
    summary="Label one sentence as AllenNLP's predictor did",
    responses=problems(*LABELLING_ERRORS),
)
def predict(body: SentenceInput, pipeline: PipelineDep) -> Prediction:
    lang = body.lang or language_of(body.sentence)
    options = Options(lang=lang, method=body.method, min_confidence=body.min_confidence)
    document = _label_one(pipeline, Record(text=body.sentence), options)
    return prediction(document, document.sentences)


@router.get(
    "/readyz",
    tags=["Operations"],
    summary="Whether every stage answers, and a probe sentence was labelled correctly",
    response_model=Ready,
    responses=problems(Loading, StageUnavailable, ProbeFailed),
)
def ready(gateway: GatewayDep) -> Ready | Response:
    obstacle = gateway.readiness.obstacle()
    return problem_response(obstacle) if obstacle else Ready()


def _label_one(pipeline: Pipeline, record: Record, options: Options) -> Document:
    [document] = pipeline.label([record], options)
    raise_failure(document)
    return document
