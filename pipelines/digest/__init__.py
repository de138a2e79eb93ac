"""A store's stories for people to read: chosen here, put in `forms/`, and kept as a `site/` or sent by `delivery/`."""

from .editions import Edition, read_edition
from .forms import FORMATS, TIMELINE_FORMATS, render_edition, render_timeline
from .selection import Selection
from .site import refresh_known_sites, refresh_site

__all__ = [
    "FORMATS",
    "TIMELINE_FORMATS",
    "Edition",
    "Selection",
    "read_edition",
    "refresh_known_sites",
    "refresh_site",
    "render_edition",
    "render_timeline",
]
