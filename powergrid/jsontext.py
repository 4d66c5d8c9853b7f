"""JSON as people and their editors leave it, with faults told in plain words."""

import json
import re
from contextlib import suppress
from typing import Any, TypeVar

import msgspec

from powergrid.message import BadInput, Message
from powergrid.text import decode, plain

MOST_NESTING = 100
#: Lists and objects take many times their length in memory, so they are counted before parsing.
MOST_BRACKETS = 1_000_000
_QUOTED = 60
_ESCAPED_SURROGATE = re.compile(r"\\u[dD][89a-fA-F]")
# What is left of a number, a word or an escape when a file ends in the middle of it.
_STUMP = re.compile(r"[-+.\w\\]{0,6}\s*\Z")

T = TypeVar("T")


def parse(content: bytes) -> Any:
    """The value in a file, whatever its encoding and line ends."""
    text = decode(content)
    if not text or text.isspace():
        raise BadInput("The file is empty.")
    too_deep = Message("The file is nested deeper than the limit of {n} levels.", n=MOST_NESTING)
    try:
        _check_brackets(text)
        value = json.loads(text, object_pairs_hook=_without_doubles)
        if _too_deep(value):
            raise BadInput(too_deep)
        if _ESCAPED_SURROGATE.search(text):
            json.dumps(value, ensure_ascii=False).encode()
    except RecursionError:
        raise BadInput(too_deep) from None
    except json.JSONDecodeError as error:
        raise BadInput(_syntax_fault(error)) from None
    except UnicodeError:
        raise BadInput("The file holds half of a Unicode character.") from None
    except BadInput:
        raise
    except ValueError:
        raise BadInput("The file holds a number that is far too long.") from None
    return value


def typed(value: Any, kind: type[T]) -> T:
    """A parsed value as `kind`. No number is taken from a string, a fraction or a boolean."""
    try:
        return msgspec.convert(value, kind)
    except msgspec.ValidationError as error:
        raise BadInput(_type_fault(str(error), value)) from None


def quote(value: object) -> str:
    """A value from a file, short and safe enough to print."""
    text = plain(json.dumps(value, ensure_ascii=False))
    return text if len(text) <= _QUOTED else text[:_QUOTED] + "…"


def _check_brackets(text: str) -> None:
    if text.count("[") + text.count("{") > MOST_BRACKETS:
        with suppress(json.JSONDecodeError):
            json.loads(text[:MOST_BRACKETS])  # if they are nested, that is the better reason
        raise BadInput(
            "The file has more lists and objects than the limit of {n}.", n=MOST_BRACKETS
        )


def _without_doubles(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    fields = dict(pairs)
    if len(fields) < len(pairs):
        for name, value in pairs:
            if value is not fields[name] and value != fields[name]:
                raise BadInput("The field {field} is given twice, differently.", field=quote(name))
    return fields


def _too_deep(value: Any) -> bool:
    level = [value] if type(value) in (list, dict) else []
    for _ in range(MOST_NESTING):
        level = [
            item
            for group in level
            for item in (group.values() if type(group) is dict else group)
            if type(item) in (list, dict)
        ]
    return bool(level)


def _syntax_fault(error: json.JSONDecodeError) -> Message:
    text = error.doc
    if not text.lstrip().startswith(("{", "[", "/")):
        return Message("This is not a JSON file.")
    unfinished = error.msg.startswith("Unterminated") or _STUMP.match(text, error.pos)
    if unfinished and error.msg != "Extra data":
        return Message("The file is cut off: its JSON ends too early.")
    before = text[: error.pos].replace("\r\n", "\n").replace("\r", "\n")
    return Message(
        "The JSON is broken at line {line}, column {column}, before {text}.",
        line=before.count("\n") + 1,
        column=len(before) - before.rfind("\n"),
        text=quote(text[error.pos : error.pos + 20]),
    )


def _type_fault(complaint: str, value: Any) -> Message:
    """Put one of msgspec's complaints, such as "Expected `int` - at `$.a[0]`", into our words."""
    detail, found, where = complaint.rpartition(" - at `$")
    detail, where = (detail, where.strip(".`")) if found else (complaint, "")
    if named := re.fullmatch(r"Object (missing required|contains unknown) field `(.*)`", detail):
        field = plain(f"{where}.{named[2]}".lstrip("."))
        if named[1] == "missing required":
            return Message("The field “{field}” is missing.", field=field)
        return Message("The field “{field}” is not known.", field=field)
    for key, index in re.findall(r"(\w+)|\[(\d+)\]", where):
        value = value[key or int(index)]
    if not where:
        return Message("{value} is not valid ({detail}).", value=quote(value), detail=plain(detail))
    return Message(
        "“{field}” cannot be {value} ({detail}).",
        field=where,
        value=quote(value),
        detail=plain(detail),
    )
