"""Which of a record's columns hold which of its fields."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from ..errors import InputError

# In order of preference, in lower case and without spaces or punctuation.
_USUAL_NAMES = {
    "id": "id guid uuid articleid docid documentid",
    "title": "title headline heading articletitle titre titel 标题",
    "text": "text content body fulltext maintext articletext articlebody bodytext contenttext contenthtml article html "
    "description summary abstract snippet texte contenu 正文 内容",
    "published": "published publishedat publisheddate datepublished publicationdate publishdate datepublish pubdate "
    "publishedon publishtime publishedtime pubtime datetime date timestamp createdat created time updated updatedat "
    "datedepublication datum 发布时间 日期 时间",
    "url": "url link permalink articleurl weburl href lien 链接",
    "source": "source publisher outlet publication sourcename 来源",
    "language": "language lang languagecode langue 语言",
    "topic": "topic",
}
FIELDS = tuple(_USUAL_NAMES)
_DATE_NAME = re.compile("^(?:date(?!origin|of)|published|publié|pubdate|posted|timestamp)|date$")
NO_TEXT_ADVICE = "name the column with --column text=NAME or --column title=NAME"


def columns_by_field(names: Iterable[Any], chosen: Mapping[str, str]) -> dict[str, list[Any]]:
    """For each field, the columns that may hold it, best first. `chosen` maps a field to the user's name for it."""
    present: dict[str, list[Any]] = {}
    for name in names:
        present.setdefault(simplified(name), []).append(name)
    taken = {simplified(name) for name in chosen.values()}
    columns = {}
    for field, usual in _USUAL_NAMES.items():
        own = present.get(simplified(chosen[field])) if field in chosen else None
        columns[field] = own or [name for key in usual.split() if key not in taken for name in present.get(key, ())]
    if not columns["published"] and "published" not in chosen:
        columns["published"] = [names[0] for key, names in present.items() if _DATE_NAME.search(key)]
    return columns


def check_columns(names: Sequence[str], chosen: Mapping[str, str]) -> None:
    columns = columns_by_field(names, chosen)
    listed = ", ".join(name[:40] for name in names[:20])
    for field, name in chosen.items():
        if not columns.get(field):
            raise InputError(f"it has no column {name!r} for the {field}; its columns are: {listed}")
    if not columns["title"] and not columns["text"]:
        raise InputError(f"it has no column for a title or a text ({listed}): {NO_TEXT_ADVICE}")


def simplified(name: object) -> str:
    return re.sub(r"[\W_]+", "", str(name).casefold())
