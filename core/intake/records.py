"""Records, from a file or from a Python user, as entries."""

import json
import re
from collections.abc import Iterable, Mapping, Sequence
from datetime import UTC, date
from functools import partial
from typing import Any, Literal

from ..errors import InputError
from ..model import UNDATED, Dispatch, ReadResult, Reject
from .entries import Entry, Normaliser
from .fields import NO_TEXT_ADVICE, columns_by_field, simplified
from .markup import has_markup, html_to_text, one_line
from .options import Document, ReadOptions, Subscription
from .secrets import feed_name, scrub, without_secrets

_MAX_LAYOUTS = 1024
_BARE_TIME = re.compile(r"\d\d?:\d\d")


class RecordReader:
    """Works out which column is which once for each set of names."""

    def __init__(self, chosen: Mapping[str, str]) -> None:
        self._chosen = chosen
        self._layouts: dict[tuple[Any, ...], tuple[list[tuple[int, Any]], list[Any], Any]] = {}

    def entry(self, record: object, place: str, written: str | None = None) -> Entry:
        raw = partial(as_json, record) if written is None else written.__str__
        if not isinstance(record, dict):
            return Entry(raw=raw, place=place, fault=("malformed", "it is not a record with named fields"))
        columns, date_columns, time_column = self._layouts.get(tuple(record)) or self._lay_out(tuple(record))
        values = [""] * 8
        for position, name in columns:
            if not values[position] and (value := record[name]) is not None:
                values[position] = (value if type(value) is str else _string(value)).strip()
        guid, title, text, _, url, source, language, topic = values
        if not title and not text and not any(position in (1, 2) for position, _ in columns):
            return Entry(raw=raw, place=place, fault=("empty", f"it has no title or text: {NO_TEXT_ADVICE}"))
        dates = [record[name] for name in date_columns]
        if time_column and dates[0] and _BARE_TIME.match(clock := str(record[time_column])):
            dates.insert(0, f"{dates[0]} {clock}")
        title = html_to_text(title) if has_markup(title) else title
        text = html_to_text(text) if has_markup(text) else text
        return Entry(guid, title, text, dates, url, source, language, topic, raw, place)

    def names_met(self) -> list[str]:
        return list(dict.fromkeys(str(name) for names in self._layouts for name in names))

    def _lay_out(self, names: tuple[Any, ...]) -> tuple[list[tuple[int, Any]], list[Any], Any]:
        if len(self._layouts) > _MAX_LAYOUTS:
            self._layouts.clear()
        by_field = columns_by_field(names, self._chosen)
        dates, by_field["published"] = by_field["published"], []
        time_column = next((name for name in names if simplified(name) == "time" and dates[:1] != [name]), None)
        columns = [(position, name) for position, found in enumerate(by_field.values()) for name in found]
        self._layouts[names] = columns, dates, time_column if dates else None
        return self._layouts[names]


def adopt(rows: Sequence[Any], options: ReadOptions) -> ReadResult:
    """A user's own rows as complete dispatches. Each row's result depends on that row alone."""
    reader = RecordReader(options.columns)
    normaliser = Normaliser(Document("", Subscription("")), options, tuple)
    return result_of("", "records", (_adopted(_as_record(row), reader, normaliser) for row in rows))


def result_of(feed: str, kind: Literal["feed", "records", "archive"], rows: Iterable[Dispatch | Reject]) -> ReadResult:
    dispatches, rejects = [], []
    for row in rows:
        if isinstance(row, Dispatch):
            dispatches.append(row)
        else:
            rejects.append(row)
    return ReadResult(feed, kind, dispatches, rejects)


def as_json(record: object) -> str:
    """The same on every reading, which an object's own `repr` need not be."""
    try:
        return json.dumps(
            record,
            ensure_ascii=False,
            skipkeys=True,
            default=lambda value: str(value) if isinstance(value, date | bytes) else type(value).__name__,
        )
    except (RecursionError, ValueError):
        return type(record).__name__


def _as_record(row: Any) -> Any:
    if isinstance(row, Mapping):
        return dict(row)
    return row._asdict() if hasattr(row, "_asdict") else dict(getattr(row, "__dict__", ())) or row


def _adopted(record: Any, reader: RecordReader, normaliser: Normaliser) -> Dispatch | Reject:
    entry = reader.entry(record, "row")
    if entry.fault:
        return normaliser.reject(entry, *entry.fault)
    try:
        seen = normaliser.dates.read(record.get("seen"))
        row = normaliser.normalise(entry, seen.astimezone(UTC) if seen and seen != UNDATED else None)
    except (InputError, ValueError) as error:
        return normaliser.reject(entry._replace(place=""), "ambiguous_date", str(error))
    kept: dict[str, Any] = {}
    if feed := record.get("feed"):
        kept["feed"] = one_line(_string(feed))
    if isinstance(row, Reject):
        return row._replace(feed=feed_name(feed := kept.get("feed", "")), raw=scrub(row.raw, feed))
    for name in ("dispatch_id", "folder"):
        if value := record.get(name):
            kept[name] = one_line(_string(value))
    if row.date_origin == "entry" and record.get("date_origin") in ("feed", "seen"):
        kept["date_origin"] = record["date_origin"]
    if row.topic and record.get("topic_origin") in ("named", "folder", "none"):
        kept["topic_origin"] = record["topic_origin"]
    if record.get("feed_kind") == "feed":
        kept["feed_kind"] = "feed"
    if record.get("text_origin") == "page":
        kept["text_origin"] = "page"
    if isinstance(offset := record.get("utc_offset"), int) and abs(offset) < 24 * 60:
        kept["utc_offset"] = offset
    return without_secrets(row._replace(**kept)) if kept else row


def _string(value: object, depth: int = 0) -> str:
    """News APIs wrap a name in an object, and some give a text as a list of paragraphs."""
    if isinstance(value, bytes):
        return value.decode(errors="replace")
    if isinstance(value, float):
        return "" if value != value else str(value).removesuffix(".0")  # NaN is how data frames say "none"
    if isinstance(value, dict | list | tuple) and depth > 2:
        return ""
    if isinstance(value, dict):
        return _string(next(filter(None, map(value.get, ("name", "title", "rendered", "text"))), None), depth + 1)
    if isinstance(value, list | tuple):
        return "\n\n".join(filter(None, (_string(part, depth + 1) for part in value)))
    return "" if value is None or isinstance(value, bool) else str(value)
