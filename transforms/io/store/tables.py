"""The Parquet form of the store's rows."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from functools import cache
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from ....core.errors import NewsbeamError
from ....core.model import Dispatch, Extra, Reject, Sentence, Source, Summary
from .. import files

TEXT = pa.string()
INSTANT = pa.timestamp("us", "UTC")
_EXTRA = pa.map_(TEXT, TEXT)


class DamageError(NewsbeamError):
    def __init__(self, path: str, cause: str = "") -> None:
        super().__init__(f"{path} is damaged: {cause}")
        self.path = path


def schema_of(fields: Sequence[str], **types: pa.DataType) -> pa.Schema:
    """The fields in order; those not named are text."""
    return pa.schema([(name, types.get(name, TEXT)) for name in fields])


DISPATCHES = schema_of(
    Dispatch._fields,
    published=INSTANT,
    seen=INSTANT,
    utc_offset=pa.int16(),
    updated=INSTANT,
    arrived=INSTANT,
    extra=_EXTRA,
)
REJECTS = schema_of([*Reject._fields, "seen"], seen=INSTANT)
SUMMARIES = schema_of(
    Summary._fields,
    window_start=INSTANT,
    window_end=INSTANT,
    sentences=pa.list_(
        pa.struct(schema_of(Sentence._fields, position=pa.int32(), score=pa.float64(), event_date=pa.date32()))
    ),
    sources=pa.list_(pa.struct(schema_of(Source._fields, published=INSTANT, belonging=pa.float64(), extra=_EXTRA))),
    keywords=pa.list_(TEXT),
    importance=pa.float64(),
    is_update=pa.bool_(),
)
_WITH_STATISTICS = ["published", "window_start", "importance", "language"]
_NESTED_ROWS = {"sentences": Sentence, "sources": Source}


def to_table(rows: Sequence[tuple[Any, ...]], schema: pa.Schema) -> pa.Table:
    return pa.Table.from_struct_array(pa.array(rows, pa.struct(schema)))


def to_rows(table: pa.Table, row_type: Any) -> list[Any]:
    """The table as named tuples of that type."""
    columns = (_values(name, table[name].combine_chunks()) for name in row_type._fields)
    return list(map(row_type._make, zip(*columns, strict=True)))


def _values(name: str, column: pa.Array) -> list[Any]:
    if column.type == INSTANT:
        # Several times as fast as Arrow's own conversion, which looks the zone up for every value.
        naive: list[datetime | None] = np.asarray(column).tolist()
        return [instant and instant.replace(tzinfo=UTC) for instant in naive]
    if column.type == _EXTRA:
        return list(map(Extra, column.to_pylist())) if len(column.keys) else [Extra()] * len(column)
    if name in _NESTED_ROWS and pa.types.is_struct(getattr(column.type, "value_type", TEXT)):
        rows = iter(to_rows(pa.Table.from_struct_array(column.flatten()), _NESTED_ROWS[name]))
        return [[next(rows) for _ in range(length)] for length in column.value_lengths().to_pylist()]
    return list(column.to_pylist())


def among(table: pa.Table, ids: Collection[str]) -> pa.ChunkedArray:
    """By row: whether its `dispatch_id` is one of these."""
    return pc.is_in(table["dispatch_id"], pa.array(list(ids), TEXT))


def to_parquet(table: pa.Table) -> bytes:
    sink = pa.BufferOutputStream()
    pq.write_table(table, sink, use_dictionary=False, write_statistics=_WITH_STATISTICS, store_schema=False)
    return bytes(sink.getvalue())


def write_table(path: str, table: pa.Table) -> None:
    files.write(path, to_parquet(table))


def count_rows(path: str) -> int:
    with suppress(FileNotFoundError), _opened(path) as file:  # a writer may be at work
        return int(file.metadata.num_rows)
    return 0


def read_table(path: str, schema: pa.Schema, columns: Sequence[str] | None = None) -> pa.Table:
    """Empty where there is no such file."""
    wanted = list(columns or schema.names)
    with suppress(FileNotFoundError), _opened(path) as file:
        if file.schema_arrow.names == schema.names:
            return file.read(wanted, use_threads=False)
        return _with_columns_of_format_2(file.read(use_threads=False), schema).select(wanted)
    return _empty(schema).select(wanted)


def _with_columns_of_format_2(table: pa.Table, schema: pa.Schema) -> pa.Table:
    """Each story is an event of its own, each source belongs fully, and each dispatch is its first version."""
    if schema is SUMMARIES:
        lists, source = table["sources"].combine_chunks(), SUMMARIES.field("sources").type.value_type
        added = [pa.repeat(1.0, len(lists.values)), _no_extra(len(lists.values))]
        sources = pa.StructArray.from_arrays([*lists.values.flatten(), *added], type=source)
        columns = {"sources": pa.ListArray.from_arrays(lists.offsets, sources), "event_id": table["story_id"]}
    else:
        columns = {"updated": pa.nulls(len(table), INSTANT), "arrived": table["seen"], "extra": _no_extra(len(table))}
    return pa.table(dict(zip(table.column_names, table.columns, strict=True)) | columns)


def _no_extra(count: int) -> pa.Array:
    return pa.repeat(pa.scalar([], _EXTRA), count)


@cache
def _empty(schema: pa.Schema) -> pa.Table:
    return schema.empty_table()


@contextmanager
def _opened(path: str) -> Iterator[pq.ParquetFile]:
    try:
        with files.open_file(path) as file:
            yield pq.ParquetFile(file, pre_buffer=False)
    except (pa.ArrowException, KeyError, OSError) as error:
        if getattr(error, "errno", None):  # the system's own; Arrow raises a bare one for a page that it can't decode
            raise
        raise DamageError(path, str(error)) from None
