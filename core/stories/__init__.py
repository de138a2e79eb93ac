"""Finding the stories of a window, and following them from one window to the next."""

from .linking import Placement, link
from .profiles import profile
from .trace import Trace

MODEL_VERSION = "stories-4"

__all__ = ["MODEL_VERSION", "Placement", "Trace", "link", "profile"]
