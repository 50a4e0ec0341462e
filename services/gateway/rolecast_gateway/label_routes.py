"""POST /v1/label."""

from typing import Annotated, Any

from fastapi import APIRouter, Query, Response
from pydantic import Field, StrictInt

from rolecast_claims.attribution import Attribution, UnknownAuthorField
from rolecast_core.document import Record
from rolecast_formats.registry import FORMATS, FormatName
from rolecast_gateway.dependencies import LABELLING_ERRORS, PipelineDep
from rolecast_gateway.text_input import TextInput, TextRoute, label_one
from rolecast_service.problems import problems

router = APIRouter(tags=["Labelling"], route_class=TextRoute)

_FORMAT_LIST = "\n".join(f"- `{name}`: {each.description}" for name, each in FORMATS.items())
_MEDIA_TYPES: dict[str, Any] = {each.media_type.partition(";")[0]: {} for each in FORMATS.values()}


class LabelInput(Attribution, TextInput):
    """A text, and what to write beside its labels."""

    id: str | StrictInt = Field("1", description="Comes back as a string.")
    author: str | None = Field(None, description="Who wrote it.")
    date: str | None = Field(None, description="When. It comes back in ISO 8601.")
    meta: dict[str, Any] = Field({}, description="Comes back untouched.")

    @property
    def record(self) -> Record:
        return Record(
            **self.model_dump(include={"text", "english", "author", "date", "meta"}), id=str(self.id)
        )


@router.post(
    "/v1/label",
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
    document = label_one(pipeline, body.record, body.options)
    return Response(FORMATS[name].write_one(document, body), media_type=FORMATS[name].media_type)
