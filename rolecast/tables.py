"""Results as a pandas table."""

from importlib import import_module
from os import PathLike
from types import ModuleType
from typing import TYPE_CHECKING, Any, cast

from rolecast.keywords import Documents
from rolecast_claims.corpus import counted
from rolecast_claims.findings import ClaimRow, claim_filters
from rolecast_core.document import Document
from rolecast_core.errors import BadInput, RolecastError
from rolecast_formats.alias_file import Aliases, attribution_of
from rolecast_formats.proposition_table import COLUMNS, own_columns, rows

if TYPE_CHECKING:
    from pandas import DataFrame

_PANDAS_TYPES = {bool: "boolean", int: "Int64", float: "float64"}
_NULLABLE_TYPES = {name: _PANDAS_TYPES[kind] for name, kind in COLUMNS.items() if kind is not str}


def to_dataframe(
    documents: Documents, *, author_field: str | None = None, aliases: Aliases | None = None
) -> "DataFrame":
    """The `csv` format: a row for each frame or text without one, and a column for each field of `meta`.

    `aliases` is a table's path, or maps each entity to its other spellings.
    """
    pd, attribution = _pandas(), attribution_of(author_field, aliases)
    checked = attribution.checked([documents] if isinstance(documents, Document) else documents)
    cells = [row for document in checked for row in rows(document, attribution)]
    meta = pd.DataFrame([row.pop("meta") for row in cells])
    meta = meta.rename(columns=own_columns(meta.columns))
    frames = pd.DataFrame(cells, columns=[column for column in COLUMNS if column != "meta"])
    return cast("DataFrame", pd.concat([frames.astype(_NULLABLE_TYPES), meta], axis="columns"))


def claims(
    documents: Documents, *, author_field: str | None = None, aliases: Aliases | None = None, **filters: Any
) -> "DataFrame":
    """Who says that who does what to whom: a row for each claim, with its count, the commonest first.

    `filters` are those of `rolecast claims`, such as `holder="Hidalgo"` or `since="2022-03"`.
    """
    pd, attribution, wanted = _pandas(), attribution_of(author_field, aliases), claim_filters(**filters)
    if isinstance(documents, str | PathLike):
        raise BadInput("claims() takes labelled documents: stream(read(path)), or read_labelled(path).")
    checked = attribution.checked([documents] if isinstance(documents, Document) else documents)
    with counted(checked, attribution) as corpus:
        cells = [dict(row) for row in corpus.rows(wanted)]
    return cast("DataFrame", pd.DataFrame(cells, columns=list(ClaimRow.model_fields)))


def _pandas() -> ModuleType:
    try:
        return import_module("pandas")
    except ImportError as error:
        raise RolecastError("A table needs pandas: pip install pandas") from error
