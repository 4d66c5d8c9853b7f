"""The language in use. Sentences are translated whole, with named blanks, when they are shown."""

import gettext
import locale
import os

from powergrid.folders import ASSETS
from powergrid.message import Message

#: By code, each language's name for itself.
LANGUAGES = {"en": "English", "de": "Deutsch", "nl": "Nederlands"}
DOMAIN = "powergrid"
LOCALES = ASSETS / "locale"

_code = "en"
_catalogue = gettext.NullTranslations()


def use_language(code: str | None) -> None:
    """Switch to a language; None or an unknown code means the system's."""
    global _code, _catalogue
    _code = code if code in LANGUAGES else system_language()
    _catalogue = gettext.translation(DOMAIN, LOCALES, [_code], fallback=True)


def current_language() -> str:
    return _code


def system_language() -> str:
    """The first language that the environment asks for and we have, else English."""
    chosen = next(filter(None, map(os.environ.get, ("LC_ALL", "LC_MESSAGES", "LANG"))), None)
    wishes = [*os.environ.get("LANGUAGE", "").split(":"), chosen or _desktop_language()]
    return next((wish[:2] for wish in wishes if wish[:2] in LANGUAGES), "en")


def _desktop_language() -> str:
    try:
        name = locale.getlocale()[0] or ""
    except ValueError:
        return ""
    return locale.normalize(name.partition("_")[0])  # Windows says "German_Germany"


def _(text: str) -> str:
    return _catalogue.gettext(text)


def ngettext(singular: str, plural: str, n: int) -> str:
    return _catalogue.ngettext(singular, plural, n)


def pgettext(context: str, text: str) -> str:
    return _catalogue.pgettext(context, text)


def say(message: Message) -> str:
    """A message from a lower layer, in the language in use."""
    values = {k: say(v) if isinstance(v, Message) else v for k, v in message.values.items()}
    return _catalogue.gettext(message.template).format(**values)
