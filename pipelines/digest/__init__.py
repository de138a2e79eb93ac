"""A store's stories for people to read: as text, Markdown, Atom, one HTML page or a static site."""

from .formats import FORMATS, render_edition, render_timeline
from .site import refresh_known_sites, refresh_site

__all__ = ["FORMATS", "refresh_known_sites", "refresh_site", "render_edition", "render_timeline"]
