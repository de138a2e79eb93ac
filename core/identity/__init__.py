"""Which dispatch an entry is a version of, and which version is current.

Every version is kept, so a wrong guess here destroys no text.
"""

from .history import History
from .matching import identify
from .versions import Fingerprint, Version, family_of, fingerprint_of, versions_of

__all__ = ["Fingerprint", "History", "Version", "family_of", "fingerprint_of", "identify", "versions_of"]
