"""Topics that a user names by phrases, as in `Rates=interest rate,central bank,-river bank`."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from .errors import UsageError
from .model import OTHER_TOPIC, Dispatch
from .query import Query, matches, parse_phrases, searchable

if TYPE_CHECKING:
    import pyarrow as pa


class NamedTopic(NamedTuple):
    name: str
    query: Query


def parse_topic(rule: str) -> NamedTopic:
    name, equals, phrases = rule.partition("=")
    if not equals or not name.strip():
        raise UsageError(f"{rule!r} is not of the form NAME=PHRASE,PHRASE,-EXCLUSION")
    return NamedTopic(name.strip(), parse_phrases(phrases))


def mentions(query: Query, dispatches: Sequence[Dispatch]) -> list[bool]:
    return list(matches(query, searchable_texts(dispatches)).tolist())


def named_topics(dispatches: Sequence[Dispatch], rules: Sequence[str]) -> list[list[str]]:
    """For each dispatch, all those that it mentions, in the rules' order."""
    names: list[list[str]] = [[] for _ in dispatches]
    if rules and dispatches:
        texts = searchable_texts(dispatches)
        for topic in map(parse_topic, rules):
            for row in matches(topic.query, texts).nonzero()[0]:
                names[row].append(topic.name)
    return names


def assign_topics(dispatches: Sequence[Dispatch], rules: Sequence[str]) -> list[Dispatch]:
    """A record's own topic, else the first named one that it mentions, else its feed's folder, else Other."""
    assigned = list(dispatches)
    open_rows = [row for row, one in enumerate(assigned) if not (one.topic and one.topic_origin == "record")]
    for row, names in zip(open_rows, named_topics([assigned[row] for row in open_rows], rules), strict=True):
        dispatch = assigned[row]
        if names:
            name, origin = names[0], "named"
        else:
            name, origin = (dispatch.folder, "folder") if dispatch.folder else (OTHER_TOPIC, "none")
        if (name, origin) != (dispatch.topic, dispatch.topic_origin):
            assigned[row] = dispatch._replace(topic=name, topic_origin=origin)
    return assigned


def searchable_texts(dispatches: Sequence[Dispatch]) -> "pa.Array":
    import pyarrow as pa

    return pa.array([searchable(one.title, one.text) for one in dispatches], pa.large_string())
