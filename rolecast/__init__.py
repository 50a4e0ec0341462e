"""Who did what to whom in French text, in English PropBank roles, and why.

Names load on first use, so that the client works where only httpx and pydantic are installed.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from rolecast_core.document import Argument, Document, Failure, Frame, Record, Sentence, Word
from rolecast_core.errors import BadInput, ModelError, RolecastError, StageUnavailable
from rolecast_core.trace import Explanation

if TYPE_CHECKING:
    from rolecast.api import dumps, explain, label, read, read_bilingual, read_labelled, stream, write
    from rolecast.client import AsyncClient, Client
    from rolecast.tables import claims, to_dataframe

__all__ = [
    "Argument",
    "AsyncClient",
    "BadInput",
    "Client",
    "Document",
    "Explanation",
    "Failure",
    "Frame",
    "ModelError",
    "Record",
    "RolecastError",
    "Sentence",
    "StageUnavailable",
    "Word",
    "claims",
    "dumps",
    "explain",
    "label",
    "read",
    "read_bilingual",
    "read_labelled",
    "stream",
    "to_dataframe",
    "write",
]

_MODULES = {"AsyncClient": "client", "Client": "client", "claims": "tables", "to_dataframe": "tables"}

if not TYPE_CHECKING:  # A type checker would otherwise accept any name.

    def __getattr__(name: str) -> Any:
        if name not in __all__:
            raise AttributeError(f"module 'rolecast' has no attribute {name!r}")
        return getattr(import_module(f"rolecast.{_MODULES.get(name, 'api')}"), name)


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})


def _drawn(document: Document) -> str:
    from rolecast_explanation.html import roles_html  # The client needs no Jinja2.

    return roles_html(document)


Document.drawn_by = _drawn
