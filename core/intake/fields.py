"""Which of a record's columns hold which of its fields. A nested value's column is its dotted path."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import islice
from typing import Any

from ..errors import InputError
from .limits import MAX_RECORD_FIELDS

# In order of preference, in lower case and without spaces or punctuation.
_USUAL_NAMES = {
    "id": "id guid uuid articleid docid documentid uri",
    "title": "title headline headlines heading titre titel überschrift schlagzeile título titulo titular 标题",
    "text": "text fullcontent content body fulltext maintext articletext articlebody bodytext contenttext contenthtml "
    "bodyhtml bodyxhtml bodies article html paragraphs storycontent storytext selftext description descriptiontext "
    "descriptionhtml descriptions descriptionsummary summary abstract leadparagraph trailtext standfirst excerpt "
    "snippet openingtext texte contenu résumé inhalt texto contenido resumen 正文 内容",
    "published": "published publishedat publisheddate datepublished publicationdate webpublicationdate publishdate "
    "datepublish pubdate publishedon publishtime publishedtime timepublished pubtime firstcreated contentcreated "
    "dategmt isodate datetime date timestamp createdutc createdat created createdontime timeadded time "
    "datedepublication datum fecha 发布时间 日期 时间",
    "updated": "updated updatedat updateddate dateupdated updatedon updatetime modifiedgmt modified modifiedat "
    "modifieddate datemodified lastmodified lastupdated lastmod versioncreated",
    "url": "url link permalink canonicalurl canonical alternate href links.permalink mainentityofpage lien enlace 链接",
    "source": "source publisher outlet publication sourcename provider infosource infosources origin.title feed.title "
    "feedtitle newssite quelle fuente 来源",
    "language": "language lang languagecode inlanguage langue sprache idioma 语言",
    "topic": "topic",
}
FIELDS = tuple(_USUAL_NAMES)
_MEANINGS = {
    name.replace(".", ""): (field, rank)
    for field, names in _USUAL_NAMES.items()
    for rank, name in enumerate(names.split())
}
# Objects that only wrap a record's fields, and the keys under which an object holds one field's value.
ENVELOPES = frozenset({"fields", "attributes", "data", "item", "node", "article", "content", "_source"})
VALUE_KEYS = ("name", "displayname", "main", "basic", "title", "rendered", "text", "content", "value", "html")
_ADDRESS_KEYS = ("href", "url", "@id")
# A name with one of these before it, as in "post_title" or "meta.url", counts after all the usual ones.
_PREFIX = re.compile("^(?:article|story|news|post|item|entry|web|resolved|given|metadata|meta|details?)")
_WITH_PREFIX = ("title", "text", "published", "url")
_HEADS = {name.partition(".")[0] for names in _USUAL_NAMES.values() for name in names.split()}
_DATE_NAME = re.compile("^(?:date(?!origin|of)|published|publié|pubdate(?!tz)|posted|timestamp)|(?<!up)date$")
NO_TEXT_ADVICE = "name the column with --column text=NAME or --column title=NAME"


def columns_by_field(names: Iterable[Any], chosen: Mapping[str, str]) -> dict[str, list[Any]]:
    """For each field, the columns that may hold it, best first. `chosen` maps a field to the user's name for it."""
    names = list(islice(names, MAX_RECORD_FIELDS))
    taken = {simplified(name) for name in chosen.values()}
    free = [name for name in names if simplified(name) not in taken]
    ranked = sorted(((meaning, name) for name in free if (meaning := _meaning(str(name)))), key=lambda pair: pair[0])
    columns: dict[str, list[Any]] = {field: [] for field in FIELDS}
    for (field, _, _), name in ranked:
        columns[field].append(name)
    if not columns["published"] and "published" not in chosen:
        others = (name for name in free if name not in columns["updated"] and not re.search(r"\w\.\w", str(name)))
        columns["published"] = [name for name in others if _DATE_NAME.search(simplified(name))]
    if "versioncreated" in map(simplified, (str(name).rpartition(".")[2] for name in columns["updated"])):
        columns["title"].sort(key=lambda name: "headline" not in name.lower())  # in ninjs, a title is only a slug
    if not columns["title"] and columns["url"] and "description" in columns["text"]:
        columns["title"] = [name for name in free if name == "name"]  # as schema.org has it
    for field, wanted in chosen.items():
        columns[field] = [name for name in names if simplified(name) == simplified(wanted)] or columns.get(field, [])
    return columns


@lru_cache(maxsize=4096)
def _meaning(name: str) -> tuple[str, int, int] | None:
    """The field that a column holds, and its rank among those that do: by its name, then by the key within it."""
    spellings = list(_spellings(name.split(".")))
    for spelling, inner_rank, fields in spellings:
        field, rank = _MEANINGS.get(spelling, ("", 0))
        if field in fields:
            return field, rank, inner_rank
    for spelling, inner_rank, fields in spellings:
        field, rank = _MEANINGS.get(_PREFIX.sub("", spelling), ("", 0))
        if field in fields and field in _WITH_PREFIX:
            return field, len(_MEANINGS) + rank, inner_rank
    return None


def _spellings(path: Sequence[str]) -> Iterator[tuple[str, int, Sequence[str]]]:
    """A path without its envelopes, and also without the key of its value. Each with its rank and possible fields."""
    key, keys = path[-1].lower(), (*VALUE_KEYS, *_ADDRESS_KEYS)
    for start in range(min(len(path), 3)):
        yield simplified("".join(path[start:])), start * len(keys), FIELDS
        # A link's title is no link, a source's link is no source, and an article's title is not its text.
        if key in keys and not (key == "title" and path[start] in ENVELOPES):
            fields = [field for field in FIELDS if (field == "url") == (key in _ADDRESS_KEYS)]
            yield simplified("".join(path[start:-1])), start * len(keys) + keys.index(key), fields
        if path[start] not in ENVELOPES:
            break


@lru_cache(maxsize=4096)
def may_hold_a_field(name: Any) -> bool:
    """Of a column at the top of a record, which may be an object."""
    return name in ENVELOPES or _PREFIX.sub("", simplified(name)) in ("", *_HEADS) or simplified(name) in _HEADS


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
