"""HTML and stray characters out of publishers' text."""

import html
import re

from resiliparse.extract.html2text import extract_plain_text

# Every unwanted character has one of these bytes in UTF-8, and bytes are searched much faster.
_SUSPECT_BYTES = bytes([*range(10), *range(11, 32), 0x7F, 0xC2, 0xED, 0xEF])
_UNWANTED = re.compile("\x1b\\[[0-9;]*m|[\x00-\x09\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufeff\ufffe\uffff]")
# The upper control codes are Windows punctuation that was once read as Latin-1.
_MENDED = {chr(code): bytes([code]).decode("cp1252", "ignore") for code in range(0x80, 0xA0)}
_MENDED |= {"\t": " ", "\r": "\n", "\v": "\n", "\f": "\n"}

# A bare capital tag is not enough: on the wires, <P> and <BR> are ticker symbols.
_TAG = re.compile(r"<(?:/[a-zA-Z][a-zA-Z0-9:]*>|(?:p|br|hr|li)>|(?i:[bh]r ?/>|(?:a|p|br|div|img|span|font) +[a-z-]+=))")
_TICKER = re.compile(r"<(?=[A-Z0-9]+\.[A-Z]+>)")
_BLOCK = re.compile(r"<(?:p|br|div|li)\b", re.IGNORECASE)
_ENTITY = re.compile(r"&(?:#\d{1,8}|#[xX][0-9a-fA-F]{1,8}|[a-zA-Z][a-zA-Z0-9]{1,31});")
_PLACEHOLDER = re.compile(
    r"[\s.…_*?–—-]*|[\[(<] ?(?:(?:content|article|post) )?(?:removed|deleted|redacted|unavailable|withheld)"
    r"(?: by \w+)? ?[\])>]|[\[(](?:no (?:title|text|content)|untitled)[\])]"
    r"|(?-i:ONLY AVAILABLE IN [A-Z ,&]+|null|undefined|None|NaN|N/A)",
    re.IGNORECASE,
)
_SPACES = re.compile(r"[ \t\r\n]+")
_CAPTIONS = [
    "figcaption, figure > p, figure > span, figure > small",
    ".caption, .wp-caption, .wp-caption-text, .tr-caption, .credit, .legende, .feedflare",
    *(f'[class*="{kind}-{part}"]' for kind in ("image", "img", "photo", "media") for part in ("caption", "credit")),
]
_IMAGE = re.compile(r"<img\b[^<>]*+>", re.IGNORECASE)
_LABEL = re.compile(r"""\s(?:alt|title)=(["'])(.*?)\1""")
# Italics or small print that follow a picture and end its paragraph.
_BARE_CAPTION = re.compile(
    r"(<img\b[^<>]*+>)(?:\s|</a>|<br ?/?>){0,9}<(em|i|small)>[^<]{0,300}</\2>(?=\s{0,9}(?:</p|</div|<br|<p|\Z))"
)
# These add nothing to plain text, and left unclosed they cost the parser time in the square of their number.
_FORMATTING = re.compile(r"</?(?:a|b|big|code|em|font|i|nobr|s|small|strike|strong|tt|u)(?:\s[^<>]*+)?>", re.I)
_LIST = re.compile(r"<(/?)(?:ul|ol)(?=[\s>])", re.IGNORECASE)


def clean(text: str) -> str:
    """Without lone surrogates or control characters, but for line feeds."""
    data = text.encode("utf-8", "surrogatepass")
    if len(data.translate(None, _SUSPECT_BYTES)) < len(data):
        text = _UNWANTED.sub(lambda found: _MENDED.get(found[0], ""), text.replace("\r\n", "\n"))
    return text.strip()


def one_line(text: str) -> str:
    if text.isprintable():
        return text.strip()
    text = clean(text)
    return _SPACES.sub(" ", text) if "\n" in text else text


def is_placeholder(text: str) -> bool:
    """Whether it only stands where a text was, or would be on a paid plan."""
    return len(text) < 80 and _PLACEHOLDER.fullmatch(text) is not None


def has_markup(text: str) -> bool:
    return "<" in text and _TAG.search(text) is not None


def unescape(text: str) -> str:
    """Only whole references: `html.unescape` alone would find one in "?a=1&copy=2"."""
    return _ENTITY.sub(lambda found: html.unescape(found[0]), text)


def html_to_text(markup: str) -> str:
    """What a reader would see, less the pictures' captions, with a blank line between paragraphs."""
    markup = _TICKER.sub("&lt;", clean(markup))
    if not _BLOCK.search(markup):
        markup = markup.replace("\n\n", "<p>")
    markup = _LIST.sub(r"<\1div", _FORMATTING.sub("", _BARE_CAPTION.sub(r"\1", markup)))
    text = extract_plain_text(markup, list_bullets=False, alt_texts=False, skip_elements=_CAPTIONS)
    captions = {unescape(label).strip() for image in _IMAGE.findall(markup) for _, label in _LABEL.findall(image)}
    paragraphs = (_SPACES.sub(" ", line).strip() for line in clean(text).split("\n"))
    return "\n\n".join(paragraph for paragraph in paragraphs if paragraph and paragraph not in captions)
