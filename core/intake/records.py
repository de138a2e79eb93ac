"""Records, from a file or from a Python user, as entries."""

import json
import re
from collections.abc import Iterable, Mapping, Sequence
from datetime import UTC, date, datetime
from functools import lru_cache, partial
from typing import Any, Literal, NamedTuple

from ..errors import InputError
from ..model import UNDATED, Dispatch, Extra, ReadResult, Reject
from .credit import credited
from .entries import Entry, Normaliser
from .fields import NO_TEXT_ADVICE, columns_by_field, may_hold_a_field, simplified
from .limits import MAX_RECORD_FIELDS
from .links import publisher_of
from .markup import clean, has_markup, html_to_text, is_placeholder, one_line
from .nested import flattened, kept_values, text_of, value_at
from .options import Document, ReadOptions, Subscription
from .secrets import feed_name, scrub, without_secrets

_MAX_LAYOUTS = 1024
_TEXT_FIELDS = ("id", "title", "text", "url", "source", "language", "topic")
_CLOCK_NAMES = ("time", "heure", "uhrzeit", "hora")
_BARE_TIME = re.compile(r"\d\d?:\d\d")
_BARE_DATE_AND_TIME = re.compile(r"[\d-]{10}[T ][\d:.]{5,}")
_CUT_SHORT = re.compile(r"\[\+?\d+ chars\]")
_NESTING = frozenset({dict, list})
_WITHDRAWN = ("canceled", "cancelled", "withheld")


class RecordLayout(NamedTuple):
    """Which column is which, for the records that have one set of names."""

    columns: dict[str, list[Any]]  # by field, best first
    texts: list[tuple[int, Any]]  # those of `_TEXT_FIELDS`, each with its field's position there
    may_nest: list[Any]
    dates: list[Any]  # those of publication, then those of a change
    has_whole_dates: bool  # neither another column nor their names add anything to them
    time: Any  # the column with the time of day, where the date has none
    zone: Any
    status: Any  # ninjs's


class RecordReader:
    """Works out which column is which once for each set of names."""

    def __init__(self, options: ReadOptions) -> None:
        self._chosen, self._keep = options.columns, options.keep
        self._paths = [name for name in options.columns.values() if re.search(r"[.\[]", name)]
        self._layouts: dict[tuple[Any, ...], RecordLayout] = {}

    def entry(self, record: object, place: str, written: str | None = None) -> Entry:
        raw = partial(as_json, record) if written is None else written.__str__
        if not isinstance(record, dict):
            return Entry(raw=raw, place=place, fault=("malformed", "it is not a record with named fields"))
        if len(record) > MAX_RECORD_FIELDS:
            return Entry(raw=raw, place=place, fault=("too_large", f"the limit is {MAX_RECORD_FIELDS:,} fields"))
        flat, layout = self.laid_out(record)
        if not layout.columns["title"] and not layout.columns["text"]:
            return Entry(raw=raw, place=place, fault=("empty", f"it has no title or text: {NO_TEXT_ADVICE}"))
        if layout.status and flat[layout.status] in _WITHDRAWN:
            return Entry(raw=raw, place=place, fault=("withdrawn", f"its status is {flat[layout.status]}"))
        values = [""] * len(_TEXT_FIELDS)
        for position, name in layout.texts:
            if not values[position] and (value := flat[name]) is not None:
                values[position] = (value if type(value) is str else text_of(value)).strip()
        guid, title, text, url, source, language, topic = values
        if len(text) < 400 and len(layout.columns["text"]) > 1:
            text = _best_text(text, [text_of(flat[name]).strip() for name in layout.columns["text"]])
        title = html_to_text(title) if has_markup(title) else title
        text = html_to_text(text) if has_markup(text) else text
        dates = (
            [flat[name] for name in layout.dates]
            if layout.has_whole_dates
            else [_dated(flat, name, layout) for name in layout.dates]
        )
        updated = dates[len(layout.columns["published"]) :]
        if not url and not source and "://" in guid:
            source = publisher_of(guid)
        elif "\n" in url or "\n" in source:  # the first of several
            url, source = url.partition("\n")[0], source.partition("\n")[0]
        extra = kept_values(record, self._keep) if self._keep else {}
        return Entry(guid, title, text, dates, url, source, language, topic, raw, place, None, updated, extra)

    def laid_out(self, record: dict[Any, Any]) -> tuple[dict[Any, Any], RecordLayout]:
        """The record with the values that matter at its top, and their layout."""
        layout = self._layouts.get(names := tuple(record)) or self._layout(names)
        if _NESTING.isdisjoint(map(type, record.values())) and not self._paths:
            return record, layout
        nested = {name: record[name] for name in layout.may_nest if type(record[name]) in _NESTING}
        flat = {name: value for name, value in record.items() if name not in nested} | flattened(nested)
        for name in self._chosen.values():
            if name not in flat and (value := value_at(record, name)) is not None:
                flat[name] = value
        return flat, self._layout(tuple(flat))

    def _layout(self, names: tuple[Any, ...]) -> RecordLayout:
        if layout := self._layouts.get(names):
            return layout
        if len(self._layouts) > _MAX_LAYOUTS:
            self._layouts.clear()
        columns = columns_by_field(names, self._chosen)
        texts = [(position, name) for position, field in enumerate(_TEXT_FIELDS) for name in columns[field]]
        others = {simplified(name): name for name in names if name not in columns["published"][:1]}
        zone = next((name for key, name in others.items() if key.endswith(("datetz", "datetimezone"))), None)
        may_nest = list(filter(may_hold_a_field, names))
        dates, time = columns["published"] + columns["updated"], next(filter(None, map(others.get, _CLOCK_NAMES)), None)
        are_whole = not (time or zone or any(map(_is_in_utc, dates)))
        self._layouts[names] = RecordLayout(
            columns, texts, may_nest, dates, are_whole, time, zone, others.get("pubstatus")
        )
        return self._layouts[names]


def _best_text(first: str, texts: list[str]) -> str:
    """A free plan of a news API gives a notice or a stump in place of the content, beside a real description."""
    if is_placeholder(first):
        return next((text for text in texts if not is_placeholder(text)), first)
    return max(texts, key=len) if _CUT_SHORT.search(first[-20:]) else first


def _dated(record: dict[Any, Any], name: Any, layout: RecordLayout) -> object:
    """A date with what other columns, or its own name, say of its time of day and its zone."""
    value = record[name]
    if layout.time and name != layout.time and _BARE_TIME.match(clock := str(record[layout.time])):
        value = f"{value} {clock}" if value and not _BARE_TIME.search(str(value)) else value
    zone = record[layout.zone] if layout.zone else "UTC" if _is_in_utc(name) else None
    return f"{value} {zone}" if zone and _BARE_DATE_AND_TIME.fullmatch(str(value)) else value


@lru_cache(maxsize=256)
def _is_in_utc(name: Any) -> bool:
    return simplified(name).endswith(("gmt", "utc"))


def adopt(rows: Sequence[Any], options: ReadOptions) -> ReadResult:
    """A user's own rows as complete dispatches. Each row's result depends on that row alone."""
    reader = RecordReader(options)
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
    address = record.get("feed") if isinstance(record, dict) else None
    feed = one_line(text_of(address)) if address and not isinstance(address, dict) else ""
    row = _normalised(record, reader, normaliser)
    if isinstance(row, Reject):
        return row._replace(feed=feed_name(feed), raw=scrub(row.raw, feed))
    kept: dict[str, Any] = {"feed": feed} if feed else {}
    for name in ("dispatch_id", "folder"):
        if value := record.get(name):
            kept[name] = one_line(text_of(value))
    if row.date_origin == "entry" and record.get("date_origin") in ("feed", "seen"):
        kept["date_origin"] = record["date_origin"]
    if row.topic and record.get("topic_origin") in ("named", "folder", "none"):
        kept["topic_origin"] = record["topic_origin"]
    if isinstance(arrived := record.get("arrived"), datetime) and arrived.tzinfo:
        kept["arrived"] = arrived.astimezone(UTC)
    if isinstance(extra := record.get("extra"), Mapping) and extra:
        kept["extra"] = Extra(
            {clean(str(name)): clean(text_of(value)) for name, value in extra.items()} | dict(row.extra)
        )
    if record.get("feed_kind") == "feed":
        kept["feed_kind"] = "feed"
    if record.get("text_origin") == "page":
        kept["text_origin"] = "page"
    if isinstance(offset := record.get("utc_offset"), int) and abs(offset) < 24 * 60:
        kept["utc_offset"] = offset
    return without_secrets(row._replace(**kept)) if kept else row


def _normalised(record: Any, reader: RecordReader, normaliser: Normaliser) -> Dispatch | Reject:
    entry = reader.entry(record, "row")
    if entry.fault:
        return normaliser.reject(entry, *entry.fault)
    if "date_origin" not in record:  # a dispatch has been through this
        entry = credited(entry)
    try:
        seen = normaliser.dates.read(record.get("seen"))
        return normaliser.normalise(entry, seen.astimezone(UTC) if seen and seen != UNDATED else None)
    except (InputError, ValueError) as error:
        return normaliser.reject(entry._replace(place=""), "ambiguous_date", str(error))
