"""Propositions as rows of plain cells, for CSV, xlsx, Parquet and pandas."""

import json
from collections.abc import Iterable, Iterator
from typing import Any, get_args

from rolecast_claims.attribution import Attribution
from rolecast_claims.propositions import propositions
from rolecast_claims.record import Filler, Governor, Proposition
from rolecast_core.document import Document
from rolecast_core.rolesets import NUMBERED_ROLES
from rolecast_formats.source import look_ahead

_FIELDS = Proposition.model_fields
_FIRST = ("id", "sentence_index", "frame_index")
_LAST = ("confidence", "flags", "source", "method", "models")
_FILLER_FIELDS = {
    name: field for name, field in Filler.model_fields.items() if name not in ("text", "pronoun")
}
_ANNOTATIONS: dict[str, Any] = {
    **dict.fromkeys(_FIRST),
    **{
        name: field.annotation
        for name, field in _FIELDS.items()
        if name not in (*_LAST, "meta", "arguments", "governor")
    },
    **{f"governor_{name}": field.annotation for name, field in Governor.model_fields.items()},
    **{
        role + suffix: annotation
        for role in NUMBERED_ROLES
        for suffix, annotation in (
            ("", str),
            *((f"_{name}", each.annotation) for name, each in _FILLER_FIELDS.items()),
        )
    },
    "other_arguments": str,
    **{name: _FIELDS[name].annotation for name in _LAST},
    "error": str,
    "meta": str,
}
COLUMNS: dict[str, type] = {
    name: next(
        (
            kind
            for kind in (bool, int, float)
            if kind is annotation or get_args(annotation) == (kind, type(None))
        ),
        str,
    )
    for name, annotation in _ANNOTATIONS.items()
}
"""Each with its type. They follow from the fields of a proposition."""
_EMPTY = dict.fromkeys(COLUMNS)


def rows(document: Document, attribution: Attribution) -> list[dict[str, Any]]:
    """Each has every column. A document that has no frame, or that failed, still has one row."""
    common = _EMPTY | {"id": document.id, "meta": document.meta}
    if found := [common | _cells(proposition) for proposition in propositions(document, attribution)]:
        return found
    whole = {
        "author": attribution.author(document),
        "date": document.date,
        "sentence": document.text,
        "flags": " | ".join(document.flags),
        "method": document.method,
        "models": as_json(document.models),
        "error": document.error and f"{document.error.code}: {document.error.detail}",
    }
    return [common | {name: value for name, value in whole.items() if name in COLUMNS}]


def table(
    documents: Iterable[Document], attribution: Attribution, fields: Iterable[str] | None
) -> tuple[dict[str, type], Iterator[list[Any]]]:
    """Our columns, then the user's `fields`. Unless given, those are what the first documents have."""
    if fields is None:
        head, documents = look_ahead(documents, lambda document: document.text)
        fields = {name: None for document in head for name in document.meta}
    own = own_columns(fields)

    def cells() -> Iterator[list[Any]]:
        for document in documents:
            meta = document.model_dump(mode="json", include={"meta"})["meta"]
            values = (meta.get(name) for name in own)
            tail = [
                as_json(meta),
                *(each if isinstance(each, str | None) else as_json(each) for each in values),
            ]
            for row in rows(document, attribution):
                yield [*row.values()][:-1] + tail

    return COLUMNS | dict.fromkeys(own.values(), str), cells()


def own_columns(fields: Iterable[str]) -> dict[str, str]:
    """The column of each of the user's fields: one that has a name of ours gets a prefix."""
    columns = {name: name for name in fields}
    for name in [name for name in columns if name in COLUMNS]:
        columns[name] = f"meta_{name}"
        while columns[name] in columns:
            columns[name] = f"meta_{columns[name]}"
    return columns


def as_json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)


def _cells(proposition: Proposition) -> dict[str, Any]:
    cells = proposition.model_dump(mode="json", exclude={"meta"})
    arguments = cells.pop("arguments")
    cells |= {f"governor_{field}": value for field, value in (cells.pop("governor") or {}).items()}
    for role in NUMBERED_ROLES:
        if filler := arguments.pop(role, None):
            cells |= {role: filler["text"]} | {
                f"{role}_{field}": filler.get(field) for field in _FILLER_FIELDS
            }
    cells |= {
        "other_arguments": as_json(arguments) if arguments else None,
        "models": as_json(cells["models"]),
    }
    return {name: " | ".join(value) if isinstance(value, list) else value for name, value in cells.items()}
