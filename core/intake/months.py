"""The names of the months, in the languages that dateparser knows."""

from collections.abc import Sequence
from functools import cache

_NAMES = "january february march april may june july august september october november december"
_MONTHS = dict(enumerate(_NAMES.split(), 1))
ENGLISH_MONTHS = {spelling: number for number, name in _MONTHS.items() for spelling in (name, name[:3], name[:4])}
_COMMON_LANGUAGES = ("en", "fr", "es", "pt", "de", "it", "nl", "ru", "tr", "sv", "id")


def month_named(words: Sequence[str], language: str) -> int | None:
    """The month that one of these lower-case words names, if the languages that have the word agree."""
    if words and words[0] in ENGLISH_MONTHS:
        return ENGLISH_MONTHS[words[0]]
    # Failing that, a name cut to three letters, as a server may have it.
    for word in [*words, *(f"{word}-" for word in words[:1])]:
        meanings = _meanings().get(word, {})
        if own := meanings.get(language):
            return own
        common = {meanings[code] for code in _COMMON_LANGUAGES if code in meanings}
        if len(numbers := common or set(meanings.values())) == 1:
            return numbers.pop() or None
    return None


@cache
def _meanings() -> dict[str, dict[str, int]]:
    """By word and language. Only the names are used, as dateparser's own parser completes dates by guessing."""
    from dateparser.languages.loader import LocaleDataLoader

    meanings: dict[str, dict[str, int]] = {}
    for locale in LocaleDataLoader().get_locales():
        for number, month in _MONTHS.items():
            for name in locale.info.get(month, ()):
                name = name.lower().replace(".", "")
                meanings.setdefault(name, {})[locale.shortname] = number
                stems = meanings.setdefault(f"{name[:3]}-", {})
                stems[locale.shortname] = number if stems.get(locale.shortname, number) == number else 0
    return meanings
