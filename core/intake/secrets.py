"""What is private in a feed's address, and how it is kept out of everything that is stored or shown.

No list of names can be complete, so a part of an address is private unless it is plainly harmless.
"""

import re
from collections.abc import Callable, Iterator
from functools import lru_cache, partial
from hashlib import sha256
from typing import Any, NamedTuple
from urllib.parse import quote, unquote

from ..model import Dispatch, Extra

HIDDEN = re.compile("hidden-[0-9a-f]{8}")

_FILE_SCHEMES = "file|s3a?|gcs|gs|az|azfs|abfss?|hdfs|kafka"
_ADDRESS = re.compile(rf"(?!(?:{_FILE_SCHEMES})://)[a-z][a-z0-9+.:-]+://([^/?#]*)([^?#]*)\??([^#]*)#?(.*)", re.I | re.S)
# First a password typed with a bare "/", "?" or "#". Digits alone after the colon are a port.
_LOGIN = re.compile(r"(?<=://)(?:[^/?#\s\"<>]*|[^/?#\s:@\[\"<>]*:(?!\d*[/?#])[^\s@\"<>]{1,200})@")
_PAIR = re.compile(r"(?:([^&;=]*)=)?([^&;]+)")
_QUERY_PAIR = re.compile(r"(?:([^&=]*)=)?([^&]+)")

# Whatever stands under one of these names is a credential, in any link.
_CREDENTIAL = r"[\w-]{0,20}(?:token|secret|passw(?:or)?d|(?:api|access)[_-]?key|signature)|auth|pass|pwd|sig|jwt"
_CREDENTIAL_PAIR = re.compile(rf"(?<=[?&;])({_CREDENTIAL})=([^&#\s\"'<>\]\\]+)", re.IGNORECASE)
# In a feed's address these are credentials too, though an article's link may use them for its own number.
_KEY_NAME = re.compile(
    rf"{_CREDENTIAL}|.*(?:key|auth(?!or$)|pass(?!age)|token|secret).*|k|pw|pin|code|hash", re.IGNORECASE
)
_KEY_FOLDER = re.compile(r"(?:api|access|auth|pass|private)?[_-]?(?:key|token)|auth|secret", re.IGNORECASE)
_HARMLESS_NAME = re.compile(
    r"q|s|query|search|(?:keyword|tag|topic|source)s?|term|hl|gl|ceid|lang|language|locale|country|region|edition"
    r"|format|output|outputtype|type|alt|view|option|action|mode?|sort|order|orderby|page|paged|limit|count|max-results"
    r"|cat|category|section|channel|post_type|id|(?:cat|category|section)_?id|utm_\w+",
    re.IGNORECASE,
)
_PUBLIC_ID_NAME = re.compile("channel_id|playlist_id")
_HARMLESS_VALUE = re.compile(r"\d{1,3}|rss[\d._]*|atom|rdf|xml|json|true|false|yes|no", re.IGNORECASE)
_WORDS = re.compile(r"\D*|\d{1,6}")
_NUMBERED_WORD = re.compile(r"[A-Za-z]+(?:\d\d?|(?:19|20)\d\d)|(?:19|20)\d\d[a-z]+")
_RUN = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+")
_CHANGE_OF_CASE = re.compile(r"[a-z\d][A-Z](?![a-z]{3})|\d[a-z]|[A-Z]{2}[a-z]")  # other than at the start of a word
_ENDING = re.compile(r"(?:\.(?:xml|rss|atom|rdf|json|opml|txt|php|aspx?|html?|gz))*$")
_SHORTEST_HOST_TOKEN = 16  # servers' own names, such as "ec2" or "web01a", are shorter
_DIGITS = 8
_KEY_DIGITS = 2


class _Part(NamedTuple):
    """A private value, and where it stands in its address."""

    start: int
    value: str
    name: str = ""  # of its parameter

    @property
    def is_key(self) -> bool:
        return _KEY_NAME.fullmatch(self.name) is not None

    @property
    def hidden(self) -> str:
        """A digest tells feeds apart, but it also confirms a guess. So it says far less than its value holds."""
        if HIDDEN.fullmatch(self.value):
            digest, digits = self.value.removeprefix("hidden-"), _DIGITS
        else:
            digest, digits = sha256(ascii(self.value).encode()).hexdigest(), min(len(self.value) // 2, _DIGITS)
        return "hidden-" + digest[: _KEY_DIGITS if self.is_key else max(digits, _KEY_DIGITS)].ljust(_DIGITS, "0")


def feed_name(address: str) -> str:
    """The name to store and show, not to fetch. A name gives itself, and so does a file's path."""
    name = without_login(address)
    for part in reversed(list(_private_parts(name))):
        name = name[: part.start] + part.hidden + name[part.start + len(part.value) :]
    return name


def scrub(text: str, address: str) -> str:
    """Hides what is private in a feed's address, wherever the text repeats it."""
    for hide in _scrubbers(address):
        text = hide(text)
    return text


def has_secrets(address: str) -> bool:
    """Whether `scrub` has anything to look for."""
    return bool(_scrubbers(address))


def without_digests(name: str) -> str:
    """What stays the same when a token rotates."""
    return HIDDEN.sub("", name)


def without_secrets(dispatch: Dispatch) -> Dispatch:
    """For a dispatch that comes with its `feed`, such as a row of another store."""
    if not has_secrets(dispatch.feed):
        return dispatch
    texts = {name: getattr(dispatch, name) for name in ("guid", "url", "source", "title", "text")}
    hidden: dict[str, Any] = {name: scrub(text, dispatch.feed) for name, text in texts.items() if text}
    extra = Extra({name: scrub(text, dispatch.feed) for name, text in dispatch.extra.items()})
    return dispatch._replace(feed=feed_name(dispatch.feed), extra=extra, **hidden)


def without_login(text: str) -> str:
    return _LOGIN.sub("", text) if "@" in text else text


def without_credentials(text: str) -> str:
    """For text of unknown origin: hides what is a credential in any link."""
    return _CREDENTIAL_PAIR.sub(lambda pair: f"{pair[1]}={_Part(0, pair[2], pair[1]).hidden}", without_login(text))


def credential_pairs(address: str) -> list[str]:
    """The parameters, as NAME=VALUE, that no other server may see."""
    keys = (part for part in _private_parts(without_login(address)) if part.is_key)
    pairs = ((f"{key.name}={key.value}", key.value) for key in keys)
    return [pair for pair, value in pairs if _CREDENTIAL_PAIR.match(f"?{pair}", 1) or not _WORDS.fullmatch(value)]


def _private_parts(address: str) -> Iterator[_Part]:
    """From left to right, in an address without a login."""
    if not (found := _ADDRESS.fullmatch(address)):
        return
    for label in re.finditer(r"[^.]+(?=\.[^.]+\.)", found[1]):
        if len(label[0]) >= _SHORTEST_HOST_TOKEN and not label[0].startswith("xn--") and _is_token(label[0]):
            yield _Part(found.start(1) + label.start(), label[0])
    folder = ""
    for segment in re.finditer("[^/]+", found[2]):
        for pair in _PAIR.finditer(_ENDING.sub("", segment[0])):
            is_key = _KEY_FOLDER.fullmatch(folder) and not re.fullmatch("feeds?|rss|atom|index", pair[2])
            name = pair[1] or (folder if is_key else "")
            if _is_private(name, pair[2]):
                yield _Part(found.start(2) + segment.start() + pair.start(2), pair[2], name)
        folder = segment[0]
    for pair in _QUERY_PAIR.finditer(found[3]):
        is_empty = pair[1] is None and pair[2].endswith("=") and not _is_token(pair[2])
        if not is_empty and _is_private(pair[1] or "", pair[2]):
            yield _Part(found.start(3) + pair.start(2), pair[2], pair[1] or "")
    # Namesakes are numbered in the fragment, which no server sees.
    if (fragment := re.sub(r"(?:^|#)\d{1,5}$", "", found[4])) and not _HARMLESS_VALUE.fullmatch(fragment):
        yield _Part(found.start(4), fragment)


def _is_private(name: str, value: str) -> bool:
    if _KEY_NAME.fullmatch(name) and not _HARMLESS_NAME.fullmatch(name):
        return True
    if _HARMLESS_VALUE.fullmatch(value) or _PUBLIC_ID_NAME.fullmatch(name):
        return False
    return _is_token(value) or "=" in value or bool(name and not _HARMLESS_NAME.fullmatch(name))


def _is_token(value: str) -> bool:
    """Whether it holds anything but words, names, dates and the numbers of sections."""
    value = unquote(without_digests(value))
    return len(_CHANGE_OF_CASE.findall(value)) >= max(3, len(value) / 7) or bool(_random_pieces(value))


def _random_pieces(value: str) -> list[str]:
    return list(filter(_is_random, re.findall("[A-Za-z0-9]{6,}", value)))


def _is_random(piece: str) -> bool:
    runs = len(_RUN.findall(piece))  # "MiddleEast24" has three
    if piece.isdigit():
        return len(piece) >= 12
    if runs >= 4 and len(piece) < 3.2 * runs:
        return True
    if piece.isalpha():
        return len(piece) >= 28 or (len(piece) >= 14 and re.search("(?i)[^aeiouyhs]{5}", piece) is not None)
    is_hex = len(piece) >= 8 and re.fullmatch("(?i)[0-9a-f]+", piece) is not None
    return is_hex or len(piece) >= 20 or (len(piece) >= 9 and not _NUMBERED_WORD.fullmatch(piece))


@lru_cache(maxsize=1024)
def _scrubbers(address: str) -> list[Callable[[str], str]]:
    """A token is hidden anywhere, but a value that could be a word or a number only where it is plainly the key."""
    parts = list(_private_parts(without_login(address)))
    login = _LOGIN.search(address) if _ADDRESS.match(address) else None
    if login:
        parts.append(_Part(0, login[0][:-1].partition(":")[2] or login[0][:-1], "password"))
    # Its links may be signed with tokens of their own.
    is_private = any(part.is_key or _is_token(part.value) for part in parts)
    scrubbers: list[Callable[[str], str]] = [without_credentials] if is_private else []
    for part in sorted(parts, key=lambda part: -len(part.value)):
        plain = unquote(part.value)
        spellings = {part.value, plain, quote(plain, ""), quote(part.value, ""), plain.replace("/", "\\/")}
        spellings.update(piece for piece in _random_pieces(plain) if len(piece) >= 10)
        value = "|".join(map(re.escape, sorted(filter(None, spellings), key=len, reverse=True)))
        is_word = _WORDS.fullmatch(plain) is not None
        if HIDDEN.fullmatch(plain) or not plain:
            continue
        if _is_token(plain) or (part.is_key and len(plain) >= (14 if is_word else 6)):
            pattern = f"()(?:{value})"
        elif part.is_key or not is_word:
            name = re.escape(part.name)
            pattern = rf"((?:(?<![\w-])|(?<=%26|%3F|026)){name}(?:=|%3D|/))(?:{value})(?![\w-])"
        else:
            continue
        scrubbers.append(partial(re.compile(pattern).sub, rf"\g<1>{part.hidden}"))
    return scrubbers
