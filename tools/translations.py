"""Bring the catalogues in line with the source, and compile them. See docs/translating.md."""

import argparse
import io
import sys
from collections.abc import Iterator
from contextlib import redirect_stderr
from pathlib import Path
from string import Formatter
from xml.etree import ElementTree

from babel import UnknownLocaleError
from babel.messages import Catalog, Message
from babel.messages.extract import extract_from_dir
from babel.messages.mofile import write_mo
from babel.messages.pofile import PoFileError, read_po, write_po

ROOT = Path(__file__).resolve().parents[1]
MAPS = ROOT / "maps"
LOCALES = ROOT / "assets" / "locale"
SOURCE = ROOT / "powergrid"
#: The calls that carry text, and which of their arguments do, as Babel spells it.
KEYWORDS = {"_": (1,), "Message": (1,), "ngettext": (1, 2), "pgettext": ((1, "c"), 2), "page": (3,)}
#: These take either a text, or a finished `Message`.
FAULTS = dict.fromkeys(("BadInput", "fault", "warn"), (1,))
#: Babel takes one text from a call, so the titles of the coach's pages need a second reading.
TITLES = {"page": (2,)}
#: A comment that starts so is passed on to the catalogues.
NOTE = "Translators:"


def template(source: Path = SOURCE) -> Catalog:
    """Every text in the source, with the files that use it. Line numbers would only churn."""
    found = Catalog()
    with redirect_stderr(io.StringIO()):  # Babel warns of an f-string even as a blank's value
        texts = [
            *extract_from_dir(source, keywords=KEYWORDS | FAULTS, comment_tags=[NOTE]),
            *extract_from_dir(source, [("wording/*.py", "python")], keywords=TITLES),
        ]
    for file, _line, text, notes, context in texts:
        place = f"{source.name}/{Path(file).as_posix()}", 0
        found.add(text, locations=[place], auto_comments=notes, context=context)
    for path in sorted(MAPS.glob("*.tmx")):
        for context, text in map_texts(path):
            found.add(text, locations=[(f"{MAPS.name}/{path.name}", 0)], context=context)
    return found


def map_texts(path: Path) -> Iterator[tuple[str, str]]:
    """What a bundled map says of itself, each with its context."""
    root = ElementTree.parse(path).getroot()
    for name, context in ("title", "map"), ("description", "about a map"):
        for entry in root.iterfind(f"properties/property[@name='{name}']"):
            yield context, entry.attrib["value"]


def po_file(code: str, folder: Path = LOCALES) -> Path:
    return folder / code / "LC_MESSAGES" / "powergrid.po"


def read(path: Path) -> Catalog:
    with path.open("rb") as file:
        return read_po(file, abort_invalid=True)


def forms(text: str | tuple[str, ...] | list[str] | None) -> list[str]:
    """A text, or its singular and plurals."""
    return [text] if isinstance(text, str) else list(text or [""])


def blanks(text: str) -> set[tuple[str | None, ...]]:
    return {part[1:] for part in Formatter().parse(text) if part[1] is not None}


def fault(message: Message) -> str | None:
    """Why a translation cannot be used."""
    if not all(forms(message.string)):
        return "not translated"
    if message.fuzzy:
        return "fuzzy"
    wanted = blanks(forms(message.id)[-1])
    try:
        same = all(blanks(form) == wanted for form in forms(message.string))
    except ValueError:
        return "a brace is not closed"
    return None if same else "the blanks differ"


def compiled(catalogue: Catalog) -> bytes:
    """What cannot be used is left out, so that the window shows the English."""
    sound = Catalog(catalogue.locale)
    sound.mime_headers = catalogue.mime_headers
    for message in catalogue:
        if message.id and not fault(message):
            sound[message.id] = message
    data = io.BytesIO()
    write_mo(data, sound)
    return data.getvalue()


def _begin(code: str) -> Catalog:
    catalogue = Catalog(code, project="powergrid", version="1", fuzzy=False)
    if catalogue.locale is None:
        raise UnknownLocaleError(code)
    catalogue.header_comment = f"# Power Grid in {catalogue.locale.english_name}."
    catalogue.revision_date = catalogue.creation_date
    catalogue.msgid_bugs_address = catalogue.last_translator = catalogue.language_team = "none"
    return catalogue


def update(code: str, texts: Catalog, folder: Path = LOCALES) -> list[str]:
    """Write a language's .po and .mo, and return what is left to do in it."""
    path = po_file(code, folder)
    catalogue = read(path) if path.exists() else _begin(code)
    catalogue.update(texts, update_creation_date=False)
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("wb") as file:
        write_po(file, catalogue, width=100, ignore_obsolete=True, include_lineno=False)
    path.with_suffix(".mo").write_bytes(compiled(catalogue))
    return [f"{why}: {forms(m.id)[0]!a}" for m in catalogue if m.id and (why := fault(m))]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("new", nargs="*", metavar="CODE", help="a language to add, such as fr")
    known = {path.parents[1].name for path in LOCALES.glob("*/LC_MESSAGES/powergrid.po")}
    codes, texts, status = sorted(known.union(parser.parse_args().new)), template(), 0
    for code in codes:
        try:
            faults = update(code, texts)
        except (PoFileError, UnknownLocaleError, ValueError) as error:
            parser.error(f"{code}: {error}")
        for line in faults or ["complete"]:
            print(f"{code}: {line}")
        status |= bool(faults)
    return status


if __name__ == "__main__":
    sys.exit(main())
