"""What a user may say about a file, where it cannot be told from the file itself."""

from typing import Annotated, Literal

from pydantic import Field

from rolecast_core.document import Frozen

InputFormat = Literal[
    "text", "paragraphs", "whole", "csv", "tsv", "xlsx", "parquet", "jsonl", "json", "conllu", "parallel",
    "iramuteq", "subtitles", "html", "docx", "pdf",
]  # fmt: skip
DateOrder = Literal["day-first", "month-first"]

_IF_SET = Field(exclude_if=lambda value: value is None)
"""So that a stored digest of older options still holds."""


class ReadOptions(Frozen):
    text_field: str | None = None
    id_field: str | None = None
    encoding: str | None = None
    """UTF-8 unless given."""
    input_format: InputFormat | None = None
    """Told from the file's content and its name, unless given."""
    author_field: Annotated[str | None, _IF_SET] = None
    date_field: Annotated[str | None, _IF_SET] = None
    date_order: Annotated[DateOrder | None, _IF_SET] = None
