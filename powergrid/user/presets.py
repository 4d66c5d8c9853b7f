"""House rules kept under a name. A broken preset, or a broken rule in one, costs only itself."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from msgspec import Struct

from powergrid import files
from powergrid.jsontext import quote, typed
from powergrid.message import BadInput, Message
from powergrid.notation.rules import read_house_rules, write_house_rules
from powergrid.rules import Clause
from powergrid.text import plain
from powergrid.user.documents import UserFile

FORMAT = "powergrid-house-rules/1"
LONGEST_NAME = 40
#: Far more than there are. Finding what each unknown one was meant to be takes a while.
_MOST_RULES = 200
_MOST_PRESETS = 200


class Preset(NamedTuple):
    name: str
    house: tuple[Clause, ...]
    #: Of the rules in it that could not be read.
    faults: tuple[Message, ...] = ()


class _Entry(Struct):
    name: str
    rules: dict[str, Any]


class _Document(Struct):
    presets: list[Any]


FILE = UserFile("house-rules.json", {"format": FORMAT, "presets": []}, _Document)


def load_presets() -> tuple[list[Preset], list[Message]]:
    """The presets, and what is wrong with those left out. Never raises, and writes nothing."""
    try:
        entries = FILE.read()["presets"]
    except BadInput as fault:
        return [], [files.about(FILE.path, fault.messages[0])]
    presets: dict[str, Preset] = {}
    faults = [_too_many()] if len(entries) > _MOST_PRESETS else []
    for number, entry in enumerate(entries[:_MOST_PRESETS], 1):
        try:
            preset = _preset(typed(entry, _Entry))
            if presets.setdefault(preset.name.casefold(), preset) is not preset:
                raise BadInput("The name {name} is taken.", name=quote(preset.name))
        except BadInput as fault:
            faults.append(Message("Preset {n} is left out. {why}", n=number, why=fault.messages[0]))
    return list(presets.values()), [files.about(FILE.path, fault) for fault in faults]


def save_preset(name: str, house: tuple[Clause, ...]) -> None:
    """It takes the place of one of the same name. Raises `BadInput`."""
    _rewrite(name, {"name": _tidy(name), "rules": write_house_rules(house)})


def delete_preset(name: str) -> None:
    """Raises `BadInput`."""
    _rewrite(name, None)


def readable_rules(given: Mapping[str, object]) -> tuple[tuple[Clause, ...], tuple[Message, ...]]:
    """The house rules that can be read, and the faults of the others."""
    if len(given) > _MOST_RULES:
        return (), (Message("There are more rules than the limit of {n}.", n=_MOST_RULES),)
    good, faults = {}, list[Message]()
    for name, value in given.items():
        try:
            read_house_rules({name: value})
            good[name] = value
        except BadInput as fault:
            faults += fault.messages
    return read_house_rules(good), tuple(faults)


def _preset(entry: _Entry) -> Preset:
    return Preset(_tidy(entry.name), *readable_rules(entry.rules))


def _tidy(name: str) -> str:
    if tidied := plain(name, LONGEST_NAME):
        return tidied
    raise BadInput("A preset needs a name.")


def _too_many() -> Message:
    return Message("No more than {n} presets can be kept.", n=_MOST_PRESETS)


def _rewrite(name: str, entry: dict[str, Any] | None) -> None:
    key = _tidy(name).casefold()

    def is_meant(old: Any) -> bool:
        called = old.get("name") if isinstance(old, dict) else None
        return isinstance(called, str) and plain(called, LONGEST_NAME).casefold() == key

    with FILE.changing() as data:
        entries = data["presets"]
        at = next((i for i, old in enumerate(entries) if is_meant(old)), len(entries))
        if entry and at >= _MOST_PRESETS:
            raise BadInput(_too_many())
        entries[at : at + 1] = [entry] if entry else []
