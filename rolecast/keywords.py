"""Arguments that the Python API's functions and the client share. Keywords are the command line's options."""

from collections.abc import Iterable, Mapping
from typing import Any, TypedDict

from pydantic import BaseModel

from rolecast_core.document import Document, Method, TextLang
from rolecast_formats.read_options import DateOrder, InputFormat

Documents = Document | Iterable[Document]


class LabelKeywords(TypedDict, total=False):
    lang: TextLang
    method: Method
    check: bool
    min_confidence: float


class ReadKeywords(TypedDict, total=False):
    text_field: str | None
    id_field: str | None
    author_field: str | None
    date_field: str | None
    date_order: DateOrder | None
    encoding: str | None
    input_format: InputFormat | None


class JobKeywords(LabelKeywords, ReadKeywords):
    pass


def changed(keywords: Mapping[str, object], *models: type[BaseModel]) -> dict[str, Any]:
    """Those that differ from the models' defaults. A misspelt one is refused, as any function would."""
    defaults = {name: field.default for model in models for name, field in model.model_fields.items()}
    if unknown := keywords.keys() - defaults.keys():
        raise TypeError(f"There is no option {min(unknown)!r}. The options are: {', '.join(defaults)}.")
    return {name: value for name, value in keywords.items() if value != defaults[name]}
