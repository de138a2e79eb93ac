"""An edition, a timeline or a search's results as one document."""

from .formats import FORMATS, RESULT_FORMATS, TIMELINE_FORMATS, render_edition, render_results, render_timeline

__all__ = ["FORMATS", "RESULT_FORMATS", "TIMELINE_FORMATS", "render_edition", "render_results", "render_timeline"]
