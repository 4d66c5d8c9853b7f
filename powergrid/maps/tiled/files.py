"""Opens a map, tileset or template, in either of Tiled's formats, as XML."""

import json
import re
from pathlib import Path
from xml.etree.ElementTree import Element, ParseError, fromstring

from powergrid.maps import limits
from powergrid.maps.tiled.archive import read_file
from powergrid.maps.tiled.from_json import as_xml
from powergrid.maps.values import quoted
from powergrid.message import BadInput
from powergrid.text import decode

#: The XML parser would follow a declaration itself, but not to Shift_JIS, GBK or EUC-KR.
_DECLARED = re.compile(rb"""\s*<\?xml[^>]*encoding=["']([\w-]+)""")


def read_text(path: Path) -> str:
    content = read_file(path, limits.FILE_MEGABYTES)
    declared = _DECLARED.match(content)
    return decode(content, declared[1].decode() if declared else "").strip()


def is_json(text: str) -> bool:
    return text.lstrip().startswith("{")


def suffix_for(text: str) -> str:
    return ".tmj" if is_json(text) else ".tmx"


def read_xml(path: Path, kind: str) -> Element:
    """The root of a file that must hold a `map`, a `tileset` or a `template`."""
    text = read_text(path)
    if not text:
        raise BadInput("the file is empty. Save it again from Tiled.")
    if text[0] not in "<{":
        raise BadInput("this is not a Tiled file: it begins {text}.", text=quoted(text))
    if text.count(text[0]) + text.count("[") > limits.ELEMENTS:
        raise BadInput("the file has over {n} elements, the limit.", n=limits.ELEMENTS)
    root = _parse_xml(text) if text[0] == "<" else _parse_json(text, kind)
    if root.tag != kind:
        found = quoted(root.tag)
        raise BadInput("this is no Tiled {kind}, but {found}.", kind=kind, found=found)
    return root


def _parse_xml(text: str) -> Element:
    if "<!ENTITY" in text:
        raise BadInput("the file defines XML entities, which Tiled never does.")
    try:
        return fromstring(text)
    except (ParseError, ValueError) as error:
        raise _damaged(error) from None


def _parse_json(text: str, kind: str) -> Element:
    try:
        # Numbers stay as they were written, as they do in XML.
        return as_xml(json.loads(text, parse_float=str, parse_int=str, parse_constant=str), kind)
    except json.JSONDecodeError as error:
        raise _damaged(error) from None
    except RecursionError:
        raise too_deep() from None


def too_deep() -> BadInput:
    return BadInput("the file is nested over {n} deep, the limit.", n=limits.NESTING)


def _damaged(error: Exception) -> BadInput:
    return BadInput("the file is damaged or cut off ({why}). Save it again from Tiled.", why=error)
