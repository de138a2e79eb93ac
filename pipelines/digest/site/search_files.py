"""What the site's search reads: a script for each day, since a page on a disk may load nothing else."""

from ....core.model import remains_of
from ..editions import Edition
from ..forms.escaping import one_line, web_link
from ..forms.export import safe_json
from ..forms.templating import slug
from ..members import Member
from .pages import Period

# A site may be public, and whole articles are their publishers' to publish.
OPENING = 1000  # characters


def search_file(day: Period, edition: Edition, with_pages: set[str]) -> str:
    stories = [
        {
            "id": story.story_id,
            "slug": slug(story.story_id),
            "hasPage": story.story_id in with_pages,
            "headline": one_line(story.headline),
            "language": story.language,
            "articles": list(map(_article, story.members)),
        }
        for item in edition.items
        for story in item.stories
    ]
    found = safe_json({"page": day.name, "stories": stories})
    return f"// Written by newsbeam, which replaces this file.\nnewsbeam.addDay({found});\n"


def _article(member: Member) -> dict[str, object]:
    source, text = member.source, member.dispatch.text
    if len(text) > OPENING:
        opening = text[:OPENING].rpartition(" ")[0] or text[:OPENING]
        quoted = remains_of(member.row, source).text.split("\n\n")
        text = "\n\n".join([opening, *(sentence for sentence in quoted if sentence not in opening)])
    return {
        "title": source.title,
        "text": text,
        "source": one_line(source.source),
        "url": web_link(source.url),
        "time": source.published,
        "sure": source.is_sure,
    }
