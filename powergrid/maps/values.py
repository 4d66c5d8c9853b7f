"""Names, numbers and colours as people type them."""

import difflib
import re
import unicodedata
from collections.abc import Iterable, Sequence

from powergrid.text import plain

_WHOLE = re.compile(r"([+-]?[0-9]{1,18})(\.0*)?")
_COLOR = re.compile(r"#?([0-9a-f]{2})?([0-9a-f]{6})", re.IGNORECASE)
_QUOTED = 60
_MOST_LISTED = 8


def tidy(name: str) -> str:
    """A name as it is shown: one line, with no outer spaces."""
    return unicodedata.normalize("NFC", plain(name, None))


def key(name: str) -> str:
    """What is compared when names are matched."""
    return tidy(name).casefold()


def quoted(value: str) -> str:
    """A bad value, safe to print and short enough to read."""
    return f'"{tidy(value[:_QUOTED])}{"…" if len(value) > _QUOTED else ""}"'


def listed(names: Sequence[str]) -> str:
    """The first few, quoted."""
    return ", ".join([*map(quoted, names[:_MOST_LISTED]), *["…"] * (len(names) > _MOST_LISTED)])


def nearest(name: str, known: Iterable[str], likeness: float = 0.65) -> str | None:
    """The known name that this one is most likely a slip for."""
    by_key = {key(candidate): candidate for candidate in known}
    found = difflib.get_close_matches(key(name[:_QUOTED]), by_key, 1, likeness)
    return by_key[found[0]] if found else None


def whole_number(text: str) -> int | None:
    """`7`, ` 7 ` and `7.0` are all seven."""
    match = _WHOLE.fullmatch(text.strip())
    return int(match[1]) if match else None


def color(text: str | None) -> str | None:
    """Tiled's `#AARRGGBB` or `#RRGGBB`, as `#RRGGBB`."""
    match = _COLOR.fullmatch((text or "").strip())
    return f"#{match[2].upper()}" if match else None


def alpha(text: str | None) -> float:
    """The opacity of one of Tiled's colours."""
    match = _COLOR.fullmatch((text or "").strip())
    return int(match[1], 16) / 255 if match and match[1] else 1.0
