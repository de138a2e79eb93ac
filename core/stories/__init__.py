"""Finding the stories of a window, following them from one window to the next, and joining them across languages."""

from .fitted import packaged_version
from .linking import Placement, link, remember, sight
from .profiles import profile
from .trace import Trace

_FORM = 2  # rises when the same networks give other traces
MODEL_VERSION = f"stories-{packaged_version()}.{_FORM}"

__all__ = ["MODEL_VERSION", "Placement", "Trace", "link", "profile", "remember", "sight"]
