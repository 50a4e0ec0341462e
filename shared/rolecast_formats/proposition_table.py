"""Propositions as rows of plain cells, for CSV, xlsx, Parquet and pandas."""

import json
from collections.abc import Iterable, Iterator
from typing import Any

from rolecast_claims.attribution import Attribution
from rolecast_claims.propositions import propositions
from rolecast_claims.record import Filler, Governor, Proposition
from rolecast_core.document import Document, Frozen
from rolecast_core.rolesets import NUMBERED_ROLES
from rolecast_formats.source import look_ahead

_KINDS: dict[object, type] = {each: kind for kind in (bool, int, float) for each in (kind, kind | None)}


def _columns(model: type[Frozen], *left_out: str, prefix: str = "") -> dict[str, type]:
    fields = ((name, field) for name, field in model.model_fields.items() if name not in left_out)
    return {prefix + name: _KINDS.get(field.annotation, str) for name, field in fields}


_LAST = {"confidence": float, "flags": str, "source": str, "method": str, "models": str, "error": str}
_OF_FILLER = _columns(Filler, "text", "pronoun")
COLUMNS = _columns(Proposition, *_LAST, "meta", "arguments", "governor")
"""Each with its type. They follow from the fields of a proposition."""
COLUMNS |= _columns(Governor, prefix="governor_")
for _role in NUMBERED_ROLES:
    COLUMNS |= {_role: str, **{f"{_role}_{name}": kind for name, kind in _OF_FILLER.items()}}
COLUMNS |= {"other_arguments": str, **_LAST, "meta": str}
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
        "models": _as_json(document.models),
        "error": document.error and f"{document.error.code}: {document.error.detail}",
    }
    return [common | whole]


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
            values = (meta, *(meta.get(name) for name in own))
            tail = [each if isinstance(each, str | None) else _as_json(each) for each in values]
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


def _as_json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)


def _cells(proposition: Proposition) -> dict[str, Any]:
    cells = proposition.model_dump(mode="json", exclude={"meta"})
    arguments = cells.pop("arguments")
    cells |= {f"governor_{field}": value for field, value in (cells.pop("governor") or {}).items()}
    for role in NUMBERED_ROLES:
        if filler := arguments.pop(role, None):
            cells |= {role: filler["text"], **{f"{role}_{name}": filler[name] for name in _OF_FILLER}}
    cells["other_arguments"] = _as_json(arguments) if arguments else None
    cells["models"] = _as_json(cells["models"])
    return {name: " | ".join(value) if isinstance(value, list) else value for name, value in cells.items()}
