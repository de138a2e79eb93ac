"""Finding the stories of a window, and following them from one window to the next."""

from .decision import MODEL_FILE
from .frequencies import TABLE_FILE
from .mixed import Placement, Trace, link, profile, remember
from .models import packaged_version

MODEL_VERSION = f"stories-{packaged_version(MODEL_FILE, TABLE_FILE)}"

__all__ = ["MODEL_VERSION", "Placement", "Trace", "link", "profile", "remember"]
