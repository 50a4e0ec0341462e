"""Results as a pandas table."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from rolecast_core.document import Document
from rolecast_core.errors import RolecastError
from rolecast_formats.alias_file import Aliases, attribution_of
from rolecast_formats.proposition_table import COLUMNS, rows

if TYPE_CHECKING:
    from pandas import DataFrame

_NULLABLE_TYPES = {
    **dict.fromkeys(("quoted", "negated", "question", "governor_negated"), "boolean"),
    **{column: "Int64" for column in COLUMNS if column.endswith(("_index", "_start", "_end"))},
    "confidence": "float64",
}


def to_dataframe(
    documents: Document | Iterable[Document],
    *,
    author_field: str | None = None,
    aliases: Aliases | None = None,
) -> "DataFrame":
    """A row for each frame, with the columns of the `csv` format, then one for each field of `meta`.

    `aliases` is a table's path, or maps each entity to its other spellings.
    """
    try:
        import pandas as pd
    except ImportError as error:
        raise RolecastError("A table needs pandas: pip install pandas") from error

    attribution = attribution_of(author_field, aliases)
    checked = attribution.checked([documents] if isinstance(documents, Document) else documents)
    cells = [row for document in checked for row in rows(document, attribution)]
    meta = pd.DataFrame([row.pop("meta") for row in cells])
    meta = meta.rename(columns=lambda field: f"meta_{field}" if field in COLUMNS else field)
    frames = pd.DataFrame(cells, columns=[column for column in COLUMNS if column != "meta"])
    return pd.concat([frames.astype(_NULLABLE_TYPES), meta], axis="columns")
