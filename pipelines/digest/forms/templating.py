"""The templates. Every value that they print is escaped, unless it is marked as markup."""

from collections.abc import Callable
from functools import cache
from hashlib import sha256
from importlib.resources import files
from typing import TYPE_CHECKING, Any

from ..labels import Labels
from . import layout
from .escaping import markdown_text, one_line, web_link

if TYPE_CHECKING:
    from jinja2 import Environment

PACKAGE = __name__.rsplit(".", 2)[0]
_RIGHT_TO_LEFT = {"ar", "ckb", "dv", "fa", "he", "ps", "sd", "ug", "ur", "yi"}


def direction(language: str) -> str:
    return "rtl" if language in _RIGHT_TO_LEFT else "auto"


def slug(story_id: str) -> str:
    """For a file's name or a place on a page. An imported id may hold anything, such as "../"."""
    return sha256(story_id.encode()).hexdigest()[:16]


_FILTERS: list[Callable[..., object]] = [
    *(layout.by_topic, layout.byline, layout.feed_news, layout.growth, layout.head_start, layout.heading),
    *(layout.is_short, layout.lay_out, layout.listed, layout.own_topics, layout.reach, layout.standfirst, layout.state),
    *(layout.latest_outlets, direction, slug, web_link),
]


def render(template: str, labels: Labels, **values: Any) -> str:
    return _environment(template.endswith(".md"), labels).get_template(template).render(values)


@cache
def static_file(name: str) -> str:
    return files(PACKAGE).joinpath("static", name).read_text("utf-8")


@cache
def _environment(for_markdown: bool, labels: Labels) -> "Environment":
    from jinja2 import Environment, PackageLoader, StrictUndefined
    from markupsafe import Markup

    plain = markdown_text if for_markdown else one_line
    environment = Environment(
        loader=PackageLoader(PACKAGE),
        autoescape=not for_markdown,
        finalize=lambda value: value if isinstance(value, Markup) else plain(str(value)),
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
        auto_reload=False,
    )
    environment.filters.update({function.__name__: function for function in _FILTERS})
    environment.globals.update(static_file=static_file, t=labels)
    return environment
