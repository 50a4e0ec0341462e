"""Results as a pandas table."""

from collections.abc import Iterable, Mapping, Sequence
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING

from rolecast_core.document import Document
from rolecast_core.errors import RolecastError
from rolecast_core.stance.alias_file import read_aliases
from rolecast_core.stance.attribution import Attribution
from rolecast_core.stance.table import COLUMNS, rows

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
    aliases: Mapping[str, Sequence[str]] | str | PathLike[str] | None = None,
) -> "DataFrame":
    """A row for each frame, with the columns of the `csv` format, then one for each field of `meta`.

    `aliases` is a table's path, or maps each entity to its other spellings.
    """
    try:
        import pandas as pd
    except ImportError as error:
        raise RolecastError("A table needs pandas: pip install pandas") from error

    table = read_aliases(Path(aliases)) if isinstance(aliases, str | PathLike) else aliases
    attribution = Attribution.model_validate({"author_field": author_field, "aliases": table or {}})
    cells = []
    is_checked = False
    for document in [documents] if isinstance(documents, Document) else documents:
        if not (is_checked or document.error):
            attribution.check(document.meta)
            is_checked = True
        cells += rows(document, attribution)
    meta = pd.DataFrame([row.pop("meta") for row in cells])
    meta = meta.rename(columns=lambda field: f"meta_{field}" if field in COLUMNS else field)
    frames = pd.DataFrame(cells, columns=[column for column in COLUMNS if column != "meta"])
    return pd.concat([frames.astype(_NULLABLE_TYPES), meta], axis="columns")
