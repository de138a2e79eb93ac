"""Parquet files: a user's records, or another store's dispatches."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq

from ....core.errors import InputError
from ....core.intake.entries import Entry
from ....core.intake.fields import check_columns, columns_by_field
from ....core.intake.limits import MAX_ROW_GROUP_BYTES
from ....core.intake.records import RecordReader
from ....core.intake.secrets import without_secrets
from ....core.model import Dispatch, Reject
from ..store import DISPATCHES, SUMMARIES, to_rows
from .streams import opened

_BATCH_ROWS = 2048
_ARCHIVE_COLUMNS = frozenset(Dispatch._fields[: Dispatch._fields.index("seen") + 1])  # the rest are optional
_SUMMARY_COLUMNS = frozenset(SUMMARIES.names) - {"event_id"}  # those of every format


def is_archive(path: str) -> bool:
    with _parquet(path) as file:
        names = set(file.schema_arrow.names)
    if names >= _SUMMARY_COLUMNS or names >= set(Reject._fields):
        raise InputError("it holds a store's summaries or rejects: name the store, or its dispatches folder")
    return names >= _ARCHIVE_COLUMNS


def archived_dispatches(path: str) -> Iterator[Dispatch]:
    with _parquet(path) as file:
        for batch in file.iter_batches(_BATCH_ROWS, use_threads=False):
            columns = [_archive_column(batch, field) for field in DISPATCHES]
            yield from map(without_secrets, to_rows(pa.table(columns, schema=DISPATCHES), Dispatch))


def parquet_entries(path: str, chosen: Mapping[str, str]) -> Iterator[Entry]:
    reader = RecordReader(chosen)
    with _parquet(path) as file:
        check_columns(file.schema_arrow.names, chosen)
        wanted = {name for names in columns_by_field(file.schema_arrow.names, chosen).values() for name in names}
        for number, record in enumerate(_records(file, sorted(wanted)), 1):
            yield reader.entry(record, f"row {number}")


def _records(file: pq.ParquetFile, names: Sequence[str]) -> Iterator[dict[str, Any]]:
    for batch in file.iter_batches(_BATCH_ROWS, columns=names, use_threads=False):
        for values in zip(*map(_values, batch.columns), strict=True):
            yield dict(zip(batch.schema.names, values, strict=True))


def _values(column: pa.Array) -> Any:
    if pa.types.is_timestamp(column.type):
        # As text: Python has no nanoseconds, and no years past 9999.
        column = column.cast(pa.timestamp("us", column.type.tz), safe=False).cast(pa.string())
    return column.to_pylist()


def _archive_column(batch: pa.RecordBatch, field: pa.Field) -> pa.Array:
    default = Dispatch._field_defaults[field.name]
    if field.name == "arrived" and field.name not in batch.schema.names:
        return _archive_column(batch, DISPATCHES.field("seen"))
    if field.name not in batch.schema.names:
        return pa.repeat(pa.scalar(default, field.type), len(batch))
    column = batch[field.name].cast(field.type)
    if column.null_count and field.name in ("dispatch_id", "published", "seen"):
        raise InputError(f"it has a store's columns, but some rows have no {field.name}")
    return column.fill_null(default) if column.null_count and default is not None else column


@contextmanager
def _parquet(path: str) -> Iterator[pq.ParquetFile]:
    with opened(path) as (stream, _):
        try:
            file = pq.ParquetFile(stream)
            groups = map(file.metadata.row_group, range(file.num_row_groups))
            if any(group.total_byte_size > MAX_ROW_GROUP_BYTES for group in groups):
                raise InputError(f"a row group is larger than the limit of {MAX_ROW_GROUP_BYTES // 2**30} GB")
            yield file
        except pa.ArrowException as error:
            raise InputError(f"it is not a readable Parquet file: {error}") from None
