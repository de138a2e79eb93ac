"""JSON and CSV, for programs and spreadsheets."""

import csv
import io
import json
import re
from collections.abc import Sequence
from typing import Any

from ....core.model import Dispatch
from ..items import Item
from .escaping import one_line, web_link

# Valid in JSON as they are, but they would drive a terminal, or end a script that the JSON is pasted into.
_UNSAFE = re.compile("[<\x7f-\x9f\u2028-\u202e\u2066-\u2069]")
_COLUMNS = "rank story_id event_id language topics headline summary outlets articles first last url sources urls"


def as_json(items: Sequence[Item]) -> str:
    """A story a line."""
    return "[" + ",\n".join(safe_json(_story(item)) for item in items) + "]\n"


def safe_json(value: object) -> str:
    text = json.dumps(value, ensure_ascii=False, default=lambda time: time.isoformat())
    return _UNSAFE.sub(lambda found: f"\\u{ord(found[0]):04x}", text)


def as_csv(items: Sequence[Item]) -> str:
    out = io.StringIO()
    # All are quoted, for the spreadsheets that take a semicolon to end a cell.
    writer = csv.DictWriter(out, _COLUMNS.split(), extrasaction="ignore", quoting=csv.QUOTE_ALL)
    writer.writeheader()
    for rank, item in enumerate(items, 1):
        sources = [source for story in item.stories for source in story.row.sources]
        row = _facts(item) | {
            "rank": rank,
            "topics": "; ".join(item.topics),
            "sources": "; ".join(dict.fromkeys(source.source for source in sources if source.source)),
            "urls": " ".join(filter(None, (web_link(source.url) for source in sources))),
        }
        writer.writerow({name: _cell(value) for name, value in row.items()})
    return out.getvalue()


def _cell(value: object) -> str:
    """A spreadsheet would run a cell that opens like a formula."""
    text = one_line(str(value))
    return "'" + text if text.startswith(tuple("=+-@＝＋－＠")) else text


def _facts(item: Item) -> dict[str, Any]:
    times = [source.published for story in item.stories for source in story.row.sources]
    return {
        "story_id": item.story_id,
        "event_id": item.row.event_id or item.story_id,
        "language": item.language,
        "headline": item.headline,
        "summary": item.row.summary,
        "url": web_link(item.origin.url),
        "outlets": item.breadth.outlets,
        "articles": item.breadth.reports,
        "first": min(times).isoformat(),
        "last": max(times).isoformat(),
    }


def _story(item: Item) -> dict[str, Any]:
    first, rise = item.first_report, item.rise
    return _facts(item) | {
        "topics": item.topics,
        "continuing": item.began_earlier,
        "sentences": [
            {"text": it.text, "dispatch_id": it.dispatch_id, "event_date": it.event_date} for it in item.row.sentences
        ],
        "sources": [source._asdict() for source in item.row.sources],
        "matches": [one.source.dispatch_id for one in item.matched],
        "key_days": [
            {
                "day": it.day,
                "text": it.sentence.text,
                "dispatch_id": it.source.dispatch_id,
                "announced": it.is_announced,
            }
            for it in item.key_days
        ],
        "first_report": first and _citation(first.first) | {"next": _citation(first.second)},
        "rising": rise
        and {
            "hours": rise.span.total_seconds() / 3600,
            "outlets": len(rise.recent),
            "outlets_before": rise.before,
            "dispatch_ids": [source.dispatch_id for source in rise.recent],
        },
        "disagreements": [
            {
                "matter": one.matter,
                "claims": [
                    {"figure": it.figure, "text": it.sentence.text} | _citation(it.dispatch) for it in one.claims
                ],
            }
            for one in item.disagreements
        ],
        "other_languages": [_story(other) for other in item.others],
    }


def _citation(dispatch: Dispatch) -> dict[str, Any]:
    return {name: getattr(dispatch, name) for name in ("dispatch_id", "source", "url", "published")}
