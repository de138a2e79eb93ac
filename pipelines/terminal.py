"""Messages for the person at the terminal."""

import re
import sys

_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def printable(text: str) -> str:
    """Without the characters that move the cursor, recolour the screen or turn the text around."""
    return _CONTROLS.sub("", text)


def say(message: str) -> None:
    show_progress("")
    print(printable(message), file=sys.stderr)


def show_progress(message: str) -> None:
    """One line that each call replaces; nothing unless a person is watching."""
    if sys.stderr.isatty():
        print(f"\r\x1b[K{message}", end="", file=sys.stderr, flush=True)
