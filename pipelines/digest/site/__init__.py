"""The static site."""

from .refresh import refresh_known_sites, refresh_site

__all__ = ["refresh_known_sites", "refresh_site"]
