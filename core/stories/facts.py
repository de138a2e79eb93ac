"""Words that change what a report says, so that a version with a new one is no copy. Digits count too."""

from ..languages import LANGUAGES
from ..languages.zh import NUMERAL

NEGATIONS = frozenset(word for language in LANGUAGES.values() for word in language.negations.split())
FACT_WORDS = frozenset(word for language in LANGUAGES.values() for word in language.fact_words.split())
CHINESE_NUMBER = f"^{NUMERAL}"
