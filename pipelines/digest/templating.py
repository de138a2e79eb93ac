"""The templates. Every value that they print is escaped, unless it is marked as markup."""

from collections.abc import Callable
from functools import cache
from hashlib import sha256
from importlib.resources import files
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from ...core.model import OTHER_TOPIC
from . import dates, layout
from .escaping import markdown_text, one_line, web_link
from .language_names import language_name

_RIGHT_TO_LEFT = {"ar", "ckb", "dv", "fa", "he", "ps", "sd", "ug", "ur", "yi"}


def direction(language: str) -> str:
    return "rtl" if language in _RIGHT_TO_LEFT else "auto"


_FILTERS: list[Callable[..., object]] = [
    *(dates.long_day, dates.short_day, dates.short_time),
    *(layout.by_topic, layout.counted, layout.heading, layout.is_short),
    *(layout.lay_out, layout.listed, layout.reach, layout.standfirst),
    *(direction, language_name, web_link),
]


def render(template: str, **values: Any) -> str:
    return _environment(template.endswith(".md")).get_template(template).render(values)


@cache
def static_file(name: str) -> str:
    return files(__package__).joinpath("static", name).read_text("utf-8")


@cache
def design_version() -> str:
    """Changes with the code, templates and styles that shape a page."""
    package = files(__package__)
    parts = (part for folder in (package, package / "templates", package / "static") for part in folder.iterdir())
    return sha256(b"".join(sorted(part.read_bytes() for part in parts if part.is_file()))).hexdigest()


@cache
def _environment(for_markdown: bool) -> Environment:
    plain = markdown_text if for_markdown else one_line
    environment = Environment(
        loader=PackageLoader(__package__),
        autoescape=not for_markdown,
        finalize=lambda value: value if isinstance(value, Markup) else plain(str(value)),
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
        auto_reload=False,
    )
    environment.filters.update({function.__name__: function for function in _FILTERS})
    environment.globals.update(static_file=static_file, other_topic=OTHER_TOPIC)
    return environment
