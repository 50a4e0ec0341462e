"""One text in a request, as JSON or as a plain body."""

import json
from collections.abc import Callable, Coroutine
from contextlib import suppress
from email.message import Message as MimeHeaders
from typing import Any, get_args

from fastapi import Request, Response
from fastapi.routing import APIRoute
from pydantic import ConfigDict, Field, ValidationError
from starlette.datastructures import MutableHeaders, QueryParams
from starlette.types import Message

from rolecast_core.document import Document, Frozen, Method, Options, Probability, Record, TextLang
from rolecast_service.errors import UnreadableBody, UnsupportedMediaType, error_from
from rolecast_service.limits import media_type

EXAMPLE = "Nous soutenons votre projet."
_QUERY_OPTIONS: dict[str, dict[str, Any]] = {
    "lang": {"type": "string", "enum": list(get_args(TextLang))},
    "method": {"type": "string", "enum": list(get_args(Method))},
    "check": {"type": "boolean"},
    "min_confidence": {"type": "number", "minimum": 0, "maximum": 1},
}
_IN_QUERY = "Used when the body does not give it."
_VISIBLE_CHARACTER = r"[^\s\x00-\x1f\x7f-\xa0\xad\u200b-\u200f\u202a-\u202e\u2060-\u206f\ufe00-\ufe0f\ufeff]"

TEXT_SCHEMA: dict[str, Any] = {"minLength": 1, "pattern": _VISIBLE_CHARACTER, "examples": [EXAMPLE]}
"""It only documents the rule: the pipeline refuses an empty text, with a code of its own."""

CHECK = "Whether the French labeller checks projection. Without it, every label is projected."
MIN_CONFIDENCE = "Frames and arguments that are less sure than this are dropped."


class TextInput(Frozen):
    model_config = ConfigDict(extra="forbid", json_schema_extra={"examples": [{"text": EXAMPLE}]})

    text: str = Field(description="One document, of any number of sentences.", json_schema_extra=TEXT_SCHEMA)
    english: str | None = Field(None, description="Your own translation. With it, the translator is skipped.")
    lang: TextLang = Options().lang
    method: Method = Options().method
    is_checked: bool = Field(True, alias="check", strict=True, description=CHECK)
    min_confidence: Probability = Field(0.0, strict=True, description=MIN_CONFIDENCE)

    @property
    def record(self) -> Record:
        return Record(text=self.text, english=self.english)

    @property
    def options(self) -> Options:
        return Options(
            lang=self.lang, method=self.method, check=self.is_checked, min_confidence=self.min_confidence
        )


def raise_failure(document: Document) -> None:
    if document.error:
        raise error_from(document.error.code, document.error.detail)


class TextRoute(APIRoute):
    """For a route whose body is a TextInput: it also takes the bare text, and options in the query."""

    def __init__(self, path: str, endpoint: Callable[..., Any], **route: Any) -> None:
        route["openapi_extra"] = (route.get("openapi_extra") or {}) | {
            "requestBody": {"content": {"text/plain": {"schema": {"type": "string", **TEXT_SCHEMA}}}},
            "parameters": [
                {"name": name, "in": "query", "description": _IN_QUERY, "schema": schema}
                for name, schema in _QUERY_OPTIONS.items()
            ],
        }
        super().__init__(path, endpoint, **route)

    def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        handle_json = super().get_route_handler()

        async def handle(request: Request) -> Response:
            fields = await _fields(request)
            if isinstance(fields, dict):
                fields = _with_query(fields, request.query_params)
            return await handle_json(_with_json(request, fields))

        return handle


async def _fields(request: Request) -> Any:
    kind = media_type(request.headers)
    if kind == "text/plain":
        return {"text": _decoded(await request.body(), request.headers["content-type"])}
    if kind == "application/json":
        return await request.json() if await request.body() else {}
    raise UnsupportedMediaType(
        f"The Content-Type is {kind or 'missing'}. Send text/plain or application/json "
        "(with curl, -H 'Content-Type: text/plain')."
    )


def _with_query(fields: dict[str, Any], query: QueryParams) -> dict[str, Any]:
    """The body wins, but a wrong option in the query is kept, to be refused by name."""
    options = {name: _typed(name, query.getlist(name)) for name in _QUERY_OPTIONS if name in query}
    try:
        TextInput.model_validate(options | {"text": ""})
    except ValidationError:
        return fields | options
    return options | fields


def _typed(name: str, values: list[str]) -> Any:
    """A query holds only strings. What is not one value of its option's type stays, to be refused by name."""
    match _QUERY_OPTIONS[name]["type"], values:
        case "boolean", [value]:
            return {"true": True, "false": False}.get(value.lower(), value)
        case "number", [value]:
            with suppress(ValueError):
                return float(value)
    return values[0] if len(values) == 1 else values


def _decoded(body: bytes, content_type: str) -> str:
    headers = MimeHeaders()
    headers["Content-Type"] = content_type
    charset = headers.get_content_charset("utf-8")
    try:
        return body.decode(charset)
    except (ValueError, LookupError) as error:
        raise UnreadableBody(
            f"The body is not {charset} text. Name its encoding, as in 'text/plain; charset=windows-1252'."
        ) from error


def _with_json(request: Request, fields: Any) -> Request:
    async def receive() -> Message:
        return {"type": "http.request", "body": json.dumps(fields).encode()}

    MutableHeaders(scope=request.scope)["content-type"] = "application/json"
    return Request(request.scope, receive)
