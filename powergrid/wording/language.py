"""The language in use. Sentences are translated whole, with named blanks, when they are shown."""

import ctypes
import gettext
import locale
import os
import re
import struct
import subprocess
import sys
from functools import cache
from pathlib import Path

from powergrid.folders import ASSETS
from powergrid.message import Message, RegionName

DOMAIN = "powergrid"
LOCALES = ASSETS / "locale"


def find_catalogues(folder: Path) -> dict[str, gettext.NullTranslations]:
    """By code, English and every language that has a readable catalogue in this folder."""
    found = {"en": gettext.NullTranslations()}
    for path in sorted(folder.glob(f"*/LC_MESSAGES/{DOMAIN}.mo")):
        try:
            with path.open("rb") as file:
                found[path.parents[1].name] = gettext.GNUTranslations(file)
        except (OSError, ValueError, struct.error):
            continue
    return found


CATALOGUES = find_catalogues(LOCALES)
#: By code, each language's name for itself.
LANGUAGES = {
    # Translators: the name of your own language, as the settings list it.
    code: catalogue.pgettext("this language", "English")
    for code, catalogue in CATALOGUES.items()
}

_code = "en"
_catalogue = CATALOGUES[_code]


def use_language(code: str | None) -> None:
    """Switch to a language; None or an unknown code means the system's."""
    global _code, _catalogue
    _code = code if code in CATALOGUES else system_language()
    _catalogue = CATALOGUES[_code]


def current_language() -> str:
    return _code


def system_language() -> str:
    """The first language that the environment or the desktop asks for and we have, else English."""
    chosen = next(filter(None, map(os.environ.get, ("LC_ALL", "LC_MESSAGES", "LANG"))), None)
    wishes = os.environ.get("LANGUAGE", "").split(":")
    for wish in [*wishes, *([chosen] if chosen else _desktop_languages())]:
        # Such as de_AT.UTF-8, nl_BE@euro or de-CH.
        language, *rest = re.split(r"[-_.@]", wish)
        for code in ("_".join([language, *rest[:1]]), language.lower()):
            if code in CATALOGUES:
                return code
    return "en"


@cache
def _desktop_languages() -> tuple[str, ...]:
    """The languages of the menus on Windows and macOS, which set no variable for them."""
    wishes: list[str] = []
    if sys.platform == "win32":
        number = ctypes.windll.kernel32.GetUserDefaultUILanguage()
        wishes.append(locale.windows_locale.get(number & 0xFFFF, ""))
    elif sys.platform == "darwin":
        command = ["/usr/bin/defaults", "read", "-g", "AppleLanguages"]
        try:
            answer = subprocess.run(command, capture_output=True, text=True, timeout=2).stdout
        except (OSError, subprocess.SubprocessError):
            answer = ""
        wishes += re.findall(r"[\w-]+", answer)
    return tuple(wishes)


def _(text: str) -> str:
    return _catalogue.gettext(text)


def ngettext(singular: str, plural: str, n: int) -> str:
    return _catalogue.ngettext(singular, plural, n)


def pgettext(context: str, text: str) -> str:
    return _catalogue.pgettext(context, text)


def translated(text: str, context: str | None = None) -> str:
    """For a text that is written elsewhere: in a bundled map, or on a page of the coach."""
    return _catalogue.pgettext(context, text) if context else _catalogue.gettext(text)


def say(message: Message) -> str:
    """A message from a lower layer, in the language in use."""
    if isinstance(message, RegionName):
        from powergrid.wording.regions import region_name  # which is built on this module

        return region_name(str(message))
    values = {k: say(v) if isinstance(v, Message) else v for k, v in message.values.items()}
    return _catalogue.gettext(message.template).format(**values)
