"""Setting sentences one after another."""

from collections.abc import Sequence

_STOPS = tuple(".!?…。！？؟।۔։።;；:：")
_CLOSERS = "\"'”“’»«)]」』） \xa0\u202f"
_FULL_STOPS = {"zh": "。", "ja": "。", "th": "", "lo": "", "hi": "।"}


def join_sentences(texts: Sequence[str], language: str) -> str:
    """On one line. A sentence without a full stop, as titles are, gets one when another follows."""
    texts = [" ".join(text.split()) if "\n" in text else text for text in texts]
    closed = [with_full_stop(text, language) for text in texts[:-1]]
    return ("" if _FULL_STOPS.get(language) == "。" else " ").join([*closed, texts[-1]])


def with_full_stop(text: str, language: str) -> str:
    return text if text.rstrip(_CLOSERS).endswith(_STOPS) else text + _FULL_STOPS.get(language, ".")
