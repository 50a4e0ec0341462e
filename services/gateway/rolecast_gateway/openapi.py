"""Adds to the OpenAPI document what the middleware does to every route."""

from typing import Any

from rolecast_core.errors import BadInput, RolecastError, TooLarge
from rolecast_service.access import is_open
from rolecast_service.errors import (
    CrossSite,
    InvalidRequest,
    Unauthorized,
    UnknownHost,
    UnreadableBody,
    UnsupportedMediaType,
)
from rolecast_service.problems import MEDIA_TYPE, problems
from rolecast_service.wire import Problem

_KEY = "Needed when the server has ROLECAST_API_KEY."
_SCHEMES = {
    "bearer": {"type": "http", "scheme": "bearer", "description": _KEY},
    "header": {"type": "apiKey", "in": "header", "name": "X-API-Key", "description": _KEY},
}
_RETRY_AFTER = {"Retry-After": {"description": "Seconds to wait.", "schema": {"type": "integer"}}}


def complete(document: dict[str, Any], needs_key: bool) -> dict[str, Any]:
    schemas = document["components"]["schemas"]
    for unused in ("HTTPValidationError", "ValidationError"):
        schemas.pop(unused, None)
    schemas["Problem"] = Problem.model_json_schema()
    document["components"]["securitySchemes"] = _SCHEMES
    for path, operations in document["paths"].items():
        for operation in operations.values():
            _add_problems(operation, _errors_of(path, operation))
            if form := operation.get("requestBody", {}).get("content", {}).get("multipart/form-data"):
                _drop_nulls(schemas[form["schema"]["$ref"].rpartition("/")[2]])
            if needs_key and not is_open(path):
                operation["security"] = [{scheme: []} for scheme in _SCHEMES]
    return document


def _drop_nulls(form: dict[str, Any]) -> None:
    """A form cannot send null: an optional field is left out."""
    for field in form["properties"].values():
        match field.get("anyOf"):
            case [schema, {"type": "null"}]:
                del field["anyOf"]
                field |= schema


def _errors_of(path: str, operation: dict[str, Any]) -> list[type[RolecastError]]:
    errors = [UnknownHost, RolecastError]
    if not is_open(path):
        errors += [Unauthorized, CrossSite]
    if "requestBody" in operation:
        errors += [UnreadableBody, TooLarge, UnsupportedMediaType, BadInput]
    if "requestBody" in operation or "parameters" in operation:
        errors += [InvalidRequest]
    return errors


def _add_problems(operation: dict[str, Any], errors: list[type[RolecastError]]) -> None:
    responses = operation["responses"]
    for status, response in problems(*errors).items():
        if own := responses.get(str(status), {}).get("content", {}).get(MEDIA_TYPE):
            response["content"][MEDIA_TYPE]["examples"] |= own["examples"]
        responses[str(status)] = response
    if "429" in responses:
        responses["429"]["headers"] = _RETRY_AFTER
    operation["responses"] = dict(sorted(responses.items()))
