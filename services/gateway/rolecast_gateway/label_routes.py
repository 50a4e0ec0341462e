"""POST /v1/label."""

from typing import Annotated, Any

from fastapi import APIRouter, Query, Response
from pydantic import Field, StrictInt

from rolecast_claims.attribution import Attribution, UnknownAuthorField
from rolecast_core.document import Record
from rolecast_formats.dates import iso_date
from rolecast_formats.read_options import ReadOptions
from rolecast_formats.registry import FORMATS, FormatName
from rolecast_formats.rows import author_name, mapping_record
from rolecast_gateway.dependencies import LABELLING_ERRORS, PipelineDep
from rolecast_gateway.text_input import TextInput, TextRoute, label_one
from rolecast_service.problems import problems

router = APIRouter(tags=["Labelling"], route_class=TextRoute)

_FORMAT_LIST = "\n".join(f"- `{name}`: {each.description}" for name, each in FORMATS.items())
_MEDIA_TYPES: dict[str, Any] = {each.media_type.partition(";")[0]: {} for each in FORMATS.values()}


class LabelInput(Attribution, TextInput):
    """A text, and what to write beside its labels."""

    id: str | StrictInt = Field("1", description="Comes back as a string.")
    written_by: str | None = Field(None, alias="author", description="Who wrote it.")
    date: str | None = Field(None, description="When. It comes back in ISO 8601, or null if it is no date.")
    meta: dict[str, Any] = Field({}, description="Comes back untouched.")

    @property
    def record(self) -> Record:
        found = mapping_record(
            self.meta | {"text": "_"}, 1, ReadOptions(text_field="text", author_field=self.author_field)
        )
        return Record(
            id=str(self.id),
            text=self.text,
            english=self.english,
            author=author_name(self.written_by) or found.author,
            date=iso_date(self.date) or found.date,
            meta=self.meta,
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
