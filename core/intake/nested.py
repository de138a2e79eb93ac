"""Nested JSON: where a reply or an export keeps its records, and where a record keeps its values."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from itertools import islice
from typing import Any

from .fields import ENVELOPES, VALUE_KEYS, columns_by_field, may_hold_a_field, simplified
from .limits import MAX_RECORD_DEPTH, MAX_RECORD_FIELDS, MAX_TEXT_CHARACTERS, refuse_past_records
from .markup import clean

Columns = Mapping[str, list[Any]]  # by field

_LIST_NAMES = ("articles", "items", "records", "results", "data", "entries", "dispatches", "docs", "hits", "news")
_SAMPLE = 20
_MOST_PATHS = 200
# Keys that mark the members of a list as forms of one value, and the marks of the form to take.
_MARKS = frozenset({"role", "rel", "contenttype", "href"})
_BEST_FORM = re.compile(r"\b(?:main|full|alternate|canonical|originator|text/(?:plain|html))\b")


def records_in(document: Any, chosen: Mapping[str, str]) -> list[Any]:
    """The document itself, or the lists whose members have the most of a dispatch's fields."""
    own = _rows_of_table(document, chosen) or _members(document) or ([] if document == [] else [document])
    lists: dict[tuple[str, ...], list[Any]] = defaultdict(list)
    _gather_lists(own, (), lists)
    columns = {path: _columns(members, chosen) for path, members in {(): own, **lists}.items()}
    best: tuple[str, ...] = ()
    most = _richness(columns[best])
    has_text = most[0]
    for path, members in lists.items():
        is_named, richness = path[-1].lower() in _LIST_NAMES, _richness(columns[path])
        if richness == (True, 1) and most[1] and not is_named:
            continue  # a record's paragraphs
        # A wrapper may have a title and a description, and an article may list related ones.
        if (not best and is_named and (richness >= most or (not has_text and (richness[1] or not members)))) or (
            richness > most and (best or not most[1] or richness[1] >= 3)
        ):
            best, most = path, richness
    # A reply may have a list for each of its sections.
    alike = (path for path in lists if len(path) == len(best) and _is_alike(columns[path], columns[best]))
    records = [record for path in alike for record in lists[path]] if best else own
    refuse_past_records(len(records))
    return records


def _is_alike(one: Columns, other: Columns) -> bool:
    return all(one[field][:1] == other[field][:1] for field in ("title", "url", "published"))


def _rows_of_table(document: Any, chosen: Mapping[str, str]) -> list[dict[Any, Any]]:
    """A data frame, saved as its names and its rows, or column by column."""
    if not isinstance(document, dict):
        return []
    names, rows = document.get("columns"), document.get("data")
    if isinstance(names, list) and isinstance(rows, list) and all(isinstance(row, list) for row in rows):
        return [dict(zip(map(str, names), row, strict=False)) for row in rows]
    columns = [
        list(one.values()) if isinstance(one, dict) and all(map(str.isdigit, one)) else one for one in document.values()
    ]
    if not all(isinstance(one, list) and len(one) == len(columns[0]) for one in columns):
        return []
    found = columns_by_field(document, chosen)
    first = {name: column[0] for name, column in zip(document, columns, strict=True) if column}
    if not any(isinstance(first.get(name), str) for name in (*found["title"], *found["text"])):
        return []
    refuse_past_records(len(columns[0]))
    return [dict(zip(document, row, strict=True)) for row in zip(*columns, strict=True)]


def _members(value: Any) -> list[Any]:
    """Of a list, or of an object that holds records, or lists of them, under their ids or days."""
    if not isinstance(value, dict):
        return value if isinstance(value, list) else []
    if len(value) < 2 or not all(isinstance(one, dict | list) for one in value.values()):
        return []
    members = [member for one in value.values() for member in (one if isinstance(one, list) else [one])]
    if not all(isinstance(member, dict) for member in members):
        return []
    # Only fields have names such as "title", and ids that hold no digit show in the likeness of their records.
    is_keyed = any(map(str.isdigit, "".join(value))) or len({frozenset(member) for member in members}) == 1
    return members if is_keyed and not any(map(may_hold_a_field, islice(value, _SAMPLE))) else []


def _gather_lists(values: Iterable[Any], path: tuple[str, ...], lists: dict[tuple[str, ...], list[Any]]) -> None:
    if len(path) >= MAX_RECORD_DEPTH:
        return
    for value in values:
        for key, inner in value.items() if isinstance(value, dict) else ():
            if isinstance(inner, dict):
                inner = _members(inner) or [inner]
            is_list = isinstance(inner, list) and (not inner or any(isinstance(one, dict) for one in inner[:_SAMPLE]))
            if is_list and ((*path, key) in lists or len(lists) < _MOST_PATHS):
                lists[(*path, key)] += inner
                _gather_lists(inner, (*path, key), lists)


def _columns(records: list[Any], chosen: Mapping[str, str]) -> Columns:
    """Those in which the first few records have a value."""
    flat = (flattened(_without_inner_records(record)) for record in records[:_SAMPLE] if isinstance(record, dict))
    names = {name: None for record in flat for name, value in record.items() if value not in (None, "", [])}
    names |= {path: None for path in chosen.values() if any(value_at(one, path) for one in records[:_SAMPLE])}
    return columns_by_field(names, chosen)


def _richness(columns: Columns) -> tuple[bool, int]:
    """Whether there is a text, and how many fields. Without a title or a text there are none."""
    return bool(columns["text"]), sum(map(bool, columns.values())) if columns["title"] or columns["text"] else 0


def _without_inner_records(record: dict[Any, Any]) -> dict[Any, Any]:
    """A list under a name such as "content" may be a reply's records, whose fields are not the reply's own."""

    def are_records(value: Any) -> object:
        return (
            value and isinstance(value, list) and isinstance(value[0], dict) and columns_by_field(value[0], {})["title"]
        )

    return {key: value for key, value in record.items() if key not in ENVELOPES or not are_records(value)}


def flattened(record: Mapping[Any, Any], prefix: str = "", depth: int = 0) -> dict[Any, Any]:
    """Plain values and lists of them, by their dotted paths."""
    flat: dict[Any, Any] = {}
    for key, value in record.items():
        if len(flat) >= MAX_RECORD_FIELDS:
            break
        name = f"{prefix}{key}" if prefix else key
        if isinstance(value, list) and value and isinstance(value[0], dict):
            value = _as_one([member for member in value if isinstance(member, dict)])
        if not isinstance(value, dict):
            flat[name] = value[0] if isinstance(value, list) and len(value) == 1 else value
        elif depth < MAX_RECORD_DEPTH:
            flat |= flattened(value, f"{name}.", depth + 1)
    return flat


def _as_one(members: list[dict[Any, Any]]) -> dict[Any, Any]:
    """The best of several forms of one value; else all of them, such as a text's paragraphs."""
    if any(str(key).lower() in _MARKS for key in members[0]):
        return max(members, key=_rank_as_form)
    merged = defaultdict(list)
    for member in members:
        for key, value in member.items():
            merged[key].append(value)
    return merged


def _rank_as_form(member: dict[Any, Any]) -> int:
    marks = (value for key, value in member.items() if str(key).lower() in ("role", "rel", "contenttype", "type"))
    return sum(_BEST_FORM.search(value) is not None for value in marks if isinstance(value, str))


def value_at(record: Any, path: str) -> Any:
    """For "a.b", "a.0.b" or "a[0].b". A key in a list is taken from each member. None where there is nothing."""
    for step in re.findall(r"[^.\[\]]+", path)[: 2 * MAX_RECORD_DEPTH]:
        if isinstance(record, list) and step.isdecimal():
            record = next(iter(record[int(step) :]), None)
        elif isinstance(record, list):
            record = [found for member in record if (found := _under(member, step)) is not None] or None
        else:
            record = _under(record, step)
    return record


def _under(record: Any, key: str) -> Any:
    if not isinstance(record, dict):
        return None
    return (
        record[key]
        if key in record
        else next((record[one] for one in record if simplified(one) == simplified(key)), None)
    )


def text_of(value: object, separator: str = "\n\n", depth: int = 0) -> str:
    """News APIs wrap a name in an object, and some give a text as a list of paragraphs."""
    if isinstance(value, bytes):
        return value.decode(errors="replace")
    if isinstance(value, float):
        return "" if value != value else str(value).removesuffix(".0")  # NaN is how data frames say "none"
    if isinstance(value, dict | list | tuple) and depth > 2:
        return ""
    if isinstance(value, dict):
        return text_of(next(filter(None, map(value.get, VALUE_KEYS)), None), separator, depth + 1)
    if isinstance(value, list | tuple):
        return separator.join(filter(None, (text_of(part, separator, depth + 1) for part in value)))
    return "" if value is None or isinstance(value, bool) else str(value)


def kept_values(record: Any, names: Iterable[str]) -> dict[str, str]:
    """The columns that `--keep` names, as text."""
    found = (
        (name, _under(record, name) if _under(record, name) is not None else value_at(record, name)) for name in names
    )
    texts = ((name, str(value).lower() if isinstance(value, bool) else text_of(value, ", ")) for name, value in found)
    return {name: clean(text[:MAX_TEXT_CHARACTERS]) for name, text in texts if text}
