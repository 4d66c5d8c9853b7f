"""Text from outside: out of bytes, and fit to be stored, printed and drawn."""

import json
import re

_UNSEEN = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff]+")
_PADDING = "\ufeff\0\x1a"


def decode(content: bytes) -> str:
    """UTF-8, -16 or -32, as `json.loads` reads them, or else Windows-1252."""
    try:
        return content.decode(json.detect_encoding(content)).strip(_PADDING)
    except UnicodeError:
        return content.decode("cp1252", errors="replace").strip(_PADDING)


def plain(name: str, longest: int | None = 100) -> str:
    """A name as one line. Control characters, and bytes that were no text, become spaces."""
    return _UNSEEN.sub(" ", name.strip()[:longest]).strip()
