"""Parquet tables, a batch of rows at a time."""

from collections.abc import Iterator
from typing import IO, Any

import pyarrow as pa
from pyarrow.parquet import ParquetFile
from pydantic_core import to_jsonable_python

from rolecast_formats.rows import Row
from rolecast_formats.source import Allowance, unless_damaged

_BATCH = 512


def parquet_rows(file: IO[bytes], allowance: Allowance) -> Iterator[Row]:
    with unless_damaged("a Parquet table"):
        table = ParquetFile(file, buffer_size=1 << 20, pre_buffer=False)
        groups = map(table.metadata.row_group, range(table.num_row_groups))
        allowance.check(sum(group.total_byte_size for group in groups))
        number = 0
        for batch in table.iter_batches(_BATCH, use_threads=False):
            allowance.spend(batch.nbytes)
            for values in zip(*map(_values, batch.columns), strict=True):
                number += 1
                yield Row(f"Row {number}", dict(zip(batch.schema.names, values, strict=True)))


def _values(column: Any) -> Any:
    """As JSON would hold them."""
    if pa.types.is_timestamp(column.type):
        column = column.cast(pa.timestamp("us", column.type.tz), safe=False)
    values = column.to_pylist()
    if pa.types.is_binary(column.type) or pa.types.is_large_binary(column.type):
        return [value and value.decode(errors="backslashreplace") for value in values]
    if pa.types.is_floating(column.type):
        return [value if value == value else None for value in values]
    return to_jsonable_python(values, bytes_mode="base64", inf_nan_mode="null")
