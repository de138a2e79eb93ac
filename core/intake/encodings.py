"""The text of a feed, a list or a page, whose declared encoding is often not quite the true one."""

import codecs
import re

from resiliparse.parse.encoding import detect_encoding, map_encoding_to_html5

# Publishers name the national standard and write its Windows extension.
_SUPERSETS = {"gbk": "gb18030", "euc_kr": "cp949", "big5": "cp950", "shift_jis": "cp932", "iso8859-11": "cp874"}
_DECLARATION = re.compile(r"""(?:encoding|charset)\s*=\s*["']?([\w-]+)""", re.ASCII | re.IGNORECASE)


def unicode_encoding(data: bytes) -> str:
    """The encoding of a file that declares none."""
    return "utf-16" if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)) else "utf-8-sig"


def decode_markup(data: bytes, content_type: str | None = None) -> str:
    """A bad byte costs one character, never the whole document."""
    encoding = unicode_encoding(data)
    text = data.decode(encoding, "replace")
    bad = text.count("\ufffd")
    good = len(text) - len(text.encode("ascii", "ignore")) - bad
    # Other encodings seldom pass for UTF-8, so this is better evidence than any label.
    if encoding == "utf-16" or good >= 2 * bad:
        return text
    labels = _DECLARATION.findall(f"{text[:1024]} {content_type}")
    named = (map_encoding_to_html5(label, fallback_utf8=False) for label in labels)
    legacy = next((name for name in named if name and not name.startswith("utf")), None)
    encoding = legacy or detect_encoding(data) or encoding
    # Half a character before the end of a CDATA section would swallow its first bracket.
    return data.replace(b"]]>", b" ]]>").decode(_SUPERSETS.get(encoding, encoding), "replace")
