"""What a user may say about a file, where it cannot be told from the file itself."""

from typing import Literal

from rolecast_core.document import Frozen

InputFormat = Literal["text", "csv", "tsv", "xlsx", "jsonl", "json", "conllu", "parallel"]


class ReadOptions(Frozen):
    text_field: str | None = None
    id_field: str | None = None
    encoding: str | None = None
    """UTF-8 unless given."""
    input_format: InputFormat | None = None
    """Told from the file's name, or failing that from its content, unless given."""
