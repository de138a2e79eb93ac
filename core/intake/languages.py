"""Language codes, and the language of a text."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import takewhile
from typing import Any

_OTHER_NAMES = {
    "ar": "ara arabic العربية",
    "cs": "ces cze cz czech čeština",
    "da": "dan dk danish dansk",
    "de": "deu ger german deutsch allemand",
    "el": "ell gre gr greek",
    "en": "eng us english anglais englisch inglés 英文 英语",
    "es": "spa spanish español espanol espagnol",
    "fa": "fas per persian farsi",
    "fi": "fin finnish suomi",
    "fr": "fra fre french français francais französisch 法语",
    "he": "heb iw hebrew",
    "hi": "hin hindi",
    "hu": "hun hungarian magyar",
    "id": "ind in indonesian",
    "it": "ita italian italiano",
    "ja": "jpn jp japanese 日本語",
    "ko": "kor kr korean 한국어",
    "nl": "nld dut dutch nederlands",
    "no": "nor nob nb nn norwegian norsk",
    "pl": "pol polish polski",
    "pt": "por portuguese português",
    "ro": "ron rum romanian",
    "ru": "rus russian русский",
    "sv": "swe swedish svenska",
    "th": "tha thai",
    "tr": "tur turkish türkçe",
    "uk": "ukr ua ukrainian українська",
    "vi": "vie vietnamese",
    "zh": "zho chi cmn cn chinese mandarin chinois 中文 汉语 简体中文 繁體中文",
}
_CODES = {name: code for code, names in _OTHER_NAMES.items() for name in names.split()}
_NOT_LANGUAGES = frozenset({"und", "mul", "mis", "zxx", "unk", "nan", "xx", "all", "any"})
# The model knows dialects and dead languages too, which win only on headlines that it has misjudged.
_UNLIKELY = frozenset({"an", "la", "nn", "oc", "vo", "wa"})
LANGUAGE_VOTERS = 50  # the first entries of a feed
_SAMPLE_CHARACTERS = 160  # on 19,000 teasers in five languages, 600 made no fewer mistakes
# Head starts, in the model's log-likelihood. A sentence outweighs them; a few words or names don't.
_HEAD_STARTS = dict.fromkeys(_OTHER_NAMES, 4.0) | {"en": 10.0, "fr": 8.0, "zh": 8.0, "es": 7.0, "de": 7.0}
_DECLARED_HEAD_START = 14.0
_USUAL_HEAD_START = 30.0
_NOT_PROSE = re.compile(r"https?://\S+")


@lru_cache(maxsize=1024)
def language_code(name: str) -> str | None:
    """ISO 639 for "en-US", "FR", "zh_Hans", "deu" or "English"; None for what names no language."""
    first = re.split(r"[-_,;( ]", name.strip().lower())[0]
    code = _CODES.get(first, first)
    return code if re.fullmatch("[a-z]{2,3}", code) and code not in _NOT_LANGUAGES else None


def sample_of(title: str, text: str) -> str:
    opening = f"{title[: _SAMPLE_CHARACTERS - 40]}\n{text[: 2 * _SAMPLE_CHARACTERS]}"
    return _NOT_PROSE.sub("", opening)[:_SAMPLE_CHARACTERS]


def detect(sample: str, usual: str | None = None, head_start: float = _USUAL_HEAD_START) -> str:
    """`usual` is the feed's language, which only clear evidence overrules."""
    scores = {
        code: score + (head_start if code == usual else _HEAD_STARTS.get(code, 0)) for code, score in _likeliest(sample)
    }
    return max(scores, key=scores.__getitem__)


@lru_cache(maxsize=4 * LANGUAGE_VOTERS)  # each is asked again, once its feed's language is known
def _likeliest(sample: str) -> list[tuple[str, float]]:
    """The languages that a head start could make the winner, and how far each is behind."""
    known = _languages()
    ranking = (one for one in _model().rank(sample.lower()) if one[0] in known)
    first, best = next(ranking)
    behind = ((code, score - best) for code, score in ranking)
    return [(first, 0), *takewhile(lambda one: one[1] >= -_USUAL_HEAD_START, behind)]


def usual_language(samples: Sequence[str], declared: str | None) -> str | None:
    """What most of a feed is written in. Many feeds declare the language of their software instead."""
    if declared and declared not in _languages():
        return declared
    votes = Counter(detect(sample, declared, _DECLARED_HEAD_START) for sample in samples)
    return min(votes, key=lambda code: (-votes[code], code != declared, code), default=declared)


@cache
def _model() -> Any:
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    return LanguageIdentifier.from_model_file(MODEL_FILE)


@cache
def _languages() -> frozenset[str]:
    """The model's own `set_languages` lays its table out so that each text takes twice as long."""
    return frozenset(code for code in _model().labels if len(code) == 2 and code not in _UNLIKELY)
