"""POST /v1/explain."""

from typing import Annotated, Literal

from fastapi import APIRouter, Query, Response
from fastapi.responses import HTMLResponse, PlainTextResponse

from rolecast_explanation.account import Account, account_of
from rolecast_explanation.html import html_pieces
from rolecast_explanation.text import plain_text
from rolecast_gateway.dependencies import LABELLING_ERRORS, PipelineDep
from rolecast_gateway.text_input import TextInput, TextRoute, raise_failure
from rolecast_service.problems import problems

router = APIRouter(route_class=TextRoute, tags=["Explanations"])

_OTHER_FORMS = {kind: {"schema": {"type": "string"}} for kind in ("text/plain", "text/html")}


@router.post(
    "/v1/explain",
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
