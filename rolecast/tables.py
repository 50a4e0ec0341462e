"""Results as a pandas table."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from rolecast_core.document import Document
from rolecast_core.errors import RolecastError
from rolecast_formats.alias_file import Aliases, attribution_of
from rolecast_formats.proposition_table import COLUMNS, own_columns, rows

if TYPE_CHECKING:
    from pandas import DataFrame

_PANDAS_TYPES = {bool: "boolean", int: "Int64", float: "float64"}
_NULLABLE_TYPES = {name: _PANDAS_TYPES[kind] for name, kind in COLUMNS.items() if kind is not str}


def to_dataframe(
    documents: Document | Iterable[Document],
    *,
    author_field: str | None = None,
    aliases: Aliases | None = None,
) -> "DataFrame":
    """The `csv` format: a row for each frame or text without one, and a column for each field of `meta`.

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
    meta = meta.rename(columns=own_columns(meta.columns))
    frames = pd.DataFrame(cells, columns=[column for column in COLUMNS if column != "meta"])
    return pd.concat([frames.astype(_NULLABLE_TYPES), meta], axis="columns")
