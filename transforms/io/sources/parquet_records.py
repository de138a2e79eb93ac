"""Parquet files: a user's records, or another store's dispatches."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq

from ....core.errors import InputError
from ....core.intake.fields import columns_by_field, may_hold_a_field, simplified
from ....core.intake.limits import MAX_ROW_GROUP_BYTES
from ....core.intake.options import ReadOptions
from ....core.intake.record_files import Record
from ....core.intake.secrets import without_secrets
from ....core.model import Dispatch, Reject
from ..store import DISPATCHES, SUMMARIES, to_rows
from .streams import opened

_BATCH_ROWS = 2048
_BESIDE_A_DATE = re.compile("date(?:tz|timezone)$|^(?:pubstatus|heure|uhrzeit|hora|year|month|day)$")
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


def parquet_records(path: str, options: ReadOptions) -> Iterator[Record]:
    with _parquet(path) as file:
        # Spark and Hive write instants as INT96, which names no zone.
        in_utc = {column.path for column in file.schema if column.physical_type == "INT96"}
        batches = file.iter_batches(_BATCH_ROWS, columns=_wanted(file.schema_arrow, options), use_threads=False)
        numbers = count(1)
        for batch in batches:
            names = batch.schema.names
            for values in zip(
                *(_values(column, name in in_utc) for name, column in zip(names, batch.columns, strict=True)),
                strict=True,
            ):
                yield Record(dict(zip(names, values, strict=True)), f"row {next(numbers)}")


def _wanted(schema: pa.Schema, options: ReadOptions) -> list[str]:
    """Where the text or the date is not found, also the columns in which it may have been missed."""
    columns = columns_by_field(schema.names, options.columns)
    named = (*options.columns.values(), *options.keep)
    heads = {simplified(spelling) for name in named for spelling in (name, re.split(r"[.\[]", name)[0])}
    used = {name for names in columns.values() for name in names}
    is_complete = columns["text"] and columns["published"]
    return [
        field.name
        for field in schema
        if field.name in used
        or may_hold_a_field(field.name)
        or simplified(field.name) in heads
        or _BESIDE_A_DATE.search(simplified(field.name))
        or (not is_complete and str(field.type).startswith(("string", "large_string", "timestamp", "date", "int64")))
    ] or schema.names[:1]


def _values(column: pa.Array, is_utc: bool) -> Any:
    if pa.types.is_timestamp(column.type):
        # As text: Python has no nanoseconds, and no years past 9999.
        column = column.cast(pa.timestamp("us", "UTC" if is_utc else column.type.tz), safe=False).cast(pa.string())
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
            file = pq.ParquetFile(stream, coerce_int96_timestamp_unit="us")
            groups = map(file.metadata.row_group, range(file.num_row_groups))
            if any(group.total_byte_size > MAX_ROW_GROUP_BYTES for group in groups):
                raise InputError(f"a row group is larger than the limit of {MAX_ROW_GROUP_BYTES // 2**30} GB")
            yield file
        except (pa.ArrowException, ValueError, OverflowError) as error:
            raise InputError(f"it is not a readable Parquet file: {error}") from None
