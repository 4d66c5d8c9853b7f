"""Text from outside: out of bytes, and fit to be stored, printed and drawn."""

import json
import re
from collections.abc import Sequence
from contextlib import suppress

_UNSEEN = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff]+")
_ESCAPE_CODES = re.compile(r"\x1b\[[0-?]*[ -/]*[@-~]|\x1b\][^\x07\x1b\n]*(?:\x07|\x1b\\)")
#: Control characters but tab and newline, other line breaks, and those that reorder text.
_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")
_PADDING = "\ufeff\0\x1a"


def decode(content: bytes, declared: str = "") -> str:
    """UTF-8, -16 or -32, as `json.loads` reads them; else as declared; else Windows-1252."""
    for encoding in json.detect_encoding(content), declared:
        with suppress(UnicodeError, LookupError):
            return content.decode(encoding).strip(_PADDING)
    return content.decode("cp1252", errors="replace").strip(_PADDING)


def plain(name: str, longest: int | None = 100) -> str:
    """A name as one line. Control characters, and bytes that were no text, become spaces."""
    return _UNSEEN.sub(" ", name.strip()[:longest]).strip()


def harmless(text: str) -> str:
    """For a terminal: no escape codes, and a question mark for any other control character."""
    return _CONTROLS.sub("?", _ESCAPE_CODES.sub("", text))


def excerpt(text: str, longest: int = 300) -> str:
    """A harmless line that shows if it was cut."""
    text = _UNSEEN.sub(" ", harmless(text.rstrip("\r\n")))
    return text if len(text) <= longest else text[:longest] + "…"


def spans(numbers: Sequence[int], dash: str = "–") -> str:
    """Rising numbers as "2–6" if none is missing, or else as "2, 5, 6"."""
    if len(numbers) > 1 and numbers[-1] - numbers[0] == len(numbers) - 1:
        return f"{numbers[0]}{dash}{numbers[-1]}"
    return ", ".join(map(str, numbers))
