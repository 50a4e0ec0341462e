"""A proposition as one row of plain cells, for CSV and for pandas."""

import json
from typing import Any

from rolecast_claims.attribution import Attribution
from rolecast_claims.propositions import propositions
from rolecast_claims.record import Governor, Proposition
from rolecast_core.document import Document
from rolecast_core.rolesets import NUMBERED_ROLES

_FILLER_FIELDS = ("lemma", "english", "entity", "start", "end")
COLUMNS = (
    *("id", "sentence_index", "frame_index", "sentence", "english", "speaker", "quoted"),
    *(
        "predicate",
        "lemma",
        "roleset",
        "english_lemma",
        "negated",
        "modality",
        "english_modality",
        "question",
    ),
    *(f"governor_{field}" for field in Governor.model_fields),
    *(column for role in NUMBERED_ROLES for column in (role, *(f"{role}_{each}" for each in _FILLER_FIELDS))),
    *("other_arguments", "confidence", "flags", "source", "method", "models", "error", "meta"),
)


def rows(document: Document, attribution: Attribution) -> list[dict[str, Any]]:
    """Each has every column. A failed document has one row, with its reason."""
    empty = dict.fromkeys(COLUMNS) | {"id": document.id, "meta": document.meta}
    if document.error:
        error = f"{document.error.code}: {document.error.detail}"
        return [empty | {"method": document.method, "error": error}]
    return [empty | _cells(proposition) for proposition in propositions(document, attribution)]


def as_json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)


def _cells(proposition: Proposition) -> dict[str, Any]:
    cells = proposition.model_dump(mode="json")
    arguments = cells.pop("arguments")
    cells |= {f"governor_{field}": value for field, value in (cells.pop("governor") or {}).items()}
    cells |= {column: " | ".join(cells[column]) for column in ("modality", "english_modality", "flags")}
    for role in NUMBERED_ROLES:
        if filler := arguments.pop(role, None):
            cells |= {role: filler["text"]} | {f"{role}_{field}": filler[field] for field in _FILLER_FIELDS}
    return cells | {
        "other_arguments": as_json(arguments) if arguments else None,
        "models": as_json(cells["models"]),
    }
