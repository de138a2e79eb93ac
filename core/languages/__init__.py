"""What is known of each language, as data. The rules that read it are in `core/text`.

To add a language, add a file named after its two-letter code that defines `LANGUAGE`.
"""

import pkgutil
from collections.abc import Callable
from importlib import import_module

from ..text.patterns import any_of
from .language import Language

LANGUAGES: dict[str, Language] = {
    module.name: import_module(f".{module.name}", __name__).LANGUAGE
    for module in pkgutil.iter_modules(__path__)
    if len(module.name) == 2
}
_UNKNOWN = Language()


def lists_of(language: str) -> Language:
    """Every list is empty for a language that has no file."""
    return LANGUAGES.get(language, _UNKNOWN)


def in_any_language(field: Callable[[Language], str]) -> str:
    """One pattern from the same list of every language."""
    return any_of("|".join(filter(None, (field(language).strip() for language in LANGUAGES.values()))))
