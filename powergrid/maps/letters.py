"""The letters that the game's typefaces have: Latin, Greek and Cyrillic, and common signs."""

import re

_RANGES = (
    "\n -~\xa0-\u0148\u014a-\u01c3\u01c5-\u0254\u0256-\u027b\u0292-\u02a4\u02a6-\u0304"
    "\u0306-\u030a\u030c\u0323\u0326-\u0328\u0384-\u03d7\u03fc-\u0479\u0480-\u049d\u04a0-\u04ff"
    "\u1e00-\u1e9b\u1e9d-\u1fff\u2000-\u200b\u2010-\u2027\u202f-\u2055\u2074-\u208e\u20a0-\u20af"
    "\u20b1-\u20b5\u20b8-\u20ba\u20bc-\u20bf\u2116\u2122\u2150-\u217f\u2190-\u2199\u2212"
    "\u2605\u2606\u2661\u2665\u2713\u2764"
)
_MISSING = re.compile(f"[^{_RANGES}]")


def can_draw(text: str) -> bool:
    return not _MISSING.search(text)
