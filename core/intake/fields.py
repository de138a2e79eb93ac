"""Which of a record's columns hold which of its fields. A nested value's column is its dotted path."""

import re
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from typing import Any

from ..errors import InputError

# In order of preference, in lower case and without spaces or punctuation.
_USUAL_NAMES = {
    "id": "id guid uuid articleid docid documentid uri",
    "title": "title headline headlines heading articletitle webtitle storytitle newstitle titre titel 标题",
    "text": "text fullcontent content body fulltext maintext articletext articlebody bodytext contenttext contenthtml "
    "bodyhtml bodyxhtml bodies article html storycontent storytext selftext description descriptiontext "
    "descriptionhtml descriptions summary abstract leadparagraph trailtext standfirst excerpt snippet texte contenu "
    "正文 内容",
    "published": "published publishedat publisheddate datepublished publicationdate webpublicationdate publishdate "
    "datepublish pubdate publishedon publishtime publishedtime pubtime firstcreated contentcreated dategmt datetime "
    "date timestamp createdutc createdat created time datedepublication datum 发布时间 日期 时间",
    "updated": "updated updatedat updateddate dateupdated updatedon updatetime modifiedgmt modified modifiedat "
    "modifieddate datemodified lastmodified lastupdated lastmod versioncreated",
    "url": "url link permalink articleurl weburl storyurl storypermalink canonicalurl canonical alternate href "
    "lien 链接",
    "source": "source publisher outlet publication sourcename provider infosource infosources origin.title feed.title "
    "feedtitle 来源",
    "language": "language lang languagecode inlanguage langue 语言",
    "topic": "topic",
}
FIELDS = tuple(_USUAL_NAMES)
_RANKS = {
    field: {name.replace(".", ""): rank for rank, name in enumerate(names.split())}
    for field, names in _USUAL_NAMES.items()
}
# Objects that only wrap a record's fields, and the keys under which an object holds one field's value.
_ENVELOPES = frozenset({"fields", "attributes", "data", "item", "node", "article", "content", "_source"})
VALUE_KEYS = ("name", "main", "title", "rendered", "text", "content", "value", "html", "href")
_HEADS = {name.partition(".")[0] for names in _USUAL_NAMES.values() for name in names.split()}
_DATE_NAME = re.compile("^(?:date(?!origin|of)|published|publié|pubdate(?!tz)|posted|timestamp)|(?<!up)date$")
NO_TEXT_ADVICE = "name the column with --column text=NAME or --column title=NAME"


def columns_by_field(names: Iterable[Any], chosen: Mapping[str, str]) -> dict[str, list[Any]]:
    """For each field, the columns that may hold it, best first. `chosen` maps a field to the user's name for it."""
    names = list(names)
    taken = {simplified(name) for name in chosen.values()}
    free = [name for name in names if simplified(name) not in taken]
    ranked = sorted(((meaning, name) for name in free if (meaning := _meaning(str(name)))), key=lambda pair: pair[0])
    columns: dict[str, list[Any]] = {field: [] for field in FIELDS}
    for (field, _, _), name in ranked:
        columns[field].append(name)
    if not columns["published"] and "published" not in chosen:
        others = (name for name in free if name not in columns["updated"] and not re.search(r"\w\.\w", str(name)))
        columns["published"] = [name for name in others if _DATE_NAME.search(simplified(name))]
    if not columns["title"] and columns["url"] and "description" in columns["text"]:
        columns["title"] = [name for name in free if name == "name"]  # as schema.org has it
    for field, wanted in chosen.items():
        columns[field] = [name for name in names if simplified(name) == simplified(wanted)] or columns.get(field, [])
    return columns


@lru_cache(maxsize=4096)
def _meaning(name: str) -> tuple[str, int, int] | None:
    """The field that a column holds, and its rank among those that do: by its name, then by the key within it."""
    path = name.split(".")
    for start in range(min(len(path), 3)):
        key = path[-1].lower()
        spellings = [(simplified("".join(path[start:])), 0)]
        if key in VALUE_KEYS:
            spellings.append((simplified("".join(path[start:-1])), VALUE_KEYS.index(key)))
        for spelling, inner_rank in spellings:
            for field, ranks in _RANKS.items():
                if spelling in ranks and _suits(field, key if inner_rank else "", path[start]):
                    return field, ranks[spelling], inner_rank + start * len(VALUE_KEYS)
        if path[start] not in _ENVELOPES:
            break
    return None


def _suits(field: str, key: str, parent: str) -> bool:
    """A link's title is no link, a source's link is no source, and an article's title is not its text."""
    return not key or ((key == "href") == (field == "url") and not (key == "title" and parent in _ENVELOPES))


@lru_cache(maxsize=4096)
def may_hold_a_field(name: Any) -> bool:
    """Of a column at the top of a record, which may be an object."""
    return name in _ENVELOPES or simplified(name) in _HEADS


def check_columns(names: Sequence[str], chosen: Mapping[str, str]) -> None:
    """A plain name may be meant for another of the inputs, so a usual column stands in for it."""
    columns = columns_by_field(names, chosen)
    listed = ", ".join(name[:40] for name in names[:20])
    for field, name in chosen.items():
        if not columns.get(field) or ("." in name and simplified(name) != simplified(columns[field][0])):
            raise InputError(f"it has no column {name!r} for the {field}; its columns are: {listed}")
    if not columns["title"] and not columns["text"]:
        raise InputError(f"it has no column for a title or a text ({listed}): {NO_TEXT_ADVICE}")


def simplified(name: object) -> str:
    return re.sub(r"[\W_]+", "", str(name).casefold())
