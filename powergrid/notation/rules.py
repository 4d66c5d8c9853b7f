"""Rules as they are written: a name such as `refill_coal_2p`, and a value such as `3,4,3`.

Both follow from the rule's declaration, and are the same in a map, a save and `--set`.
"""

import difflib
import re
from collections.abc import Iterable, Mapping
from enum import Enum
from functools import cache, reduce
from typing import Any

from msgspec import inspect

from powergrid.message import BadInput, Message
from powergrid.rules import FUELS, PLANTS, Clause
from powergrid.rules.catalogue import known_rules
from powergrid.rules.declaration import SpecialRule
from powergrid.text import excerpt

PREFIX = "rule."
#: Without the prefix, these count on a map under Recharged only.
_RECHARGED_ONLY = ("coal_store", "last_uranium_plant")
#: The names that the first release read from a map.
FIRST_NAMES = (
    *("regions_in_play", "step2_cities", "end_cities", "house_prices"),
    *(f"{number}_{fuel.key}" for number in ("start", "refill") for fuel in FUELS),
    *_RECHARGED_ONLY,
)
#: All names that a map may use without the prefix.
BARE_NAMES = (*FIRST_NAMES, "start_money", "plant_limit", "discount")

_NAME = re.compile(r"(?P<rule>.*?)(_(?P<edition>classic|recharged))?(_(?P<players>[2-6])p)?", re.S)
_WHOLE = re.compile(r"([+-]?[0-9]{1,18})(\.0*)?")
_YES, _NO = ("true", "yes", "on", "1"), ("false", "no", "off", "none", "0")
_LONGEST_VALUE, _QUOTED = 1000, 60


class UnknownRule(BadInput):
    def __init__(self, name: str, known: Iterable[str] | None = None) -> None:
        shown, parts = excerpt(name, _QUOTED), _parts(name[:_QUOTED])
        nearest = difflib.get_close_matches(parts["rule"], [*(known or known_rules())], 1, 0)[0]
        prefix = PREFIX * name.strip().lower().startswith(PREFIX)
        meant = prefix + nearest + parts[0][len(parts["rule"]) :]
        super().__init__(
            Message("There is no rule “{name}”. Did you mean “{meant}”?", name=shown, meant=meant)
        )


def bare_name(name: str) -> str:
    """A property's rule, without its prefix and its endings."""
    return _parts(name)["rule"]


def read_clause(name: str, value: object, **place: Any) -> Clause:
    """Raises `UnknownRule`, or `BadInput` with what the value should have been."""
    parts = _parts(name)
    if parts["rule"] not in known_rules():
        raise UnknownRule(name)
    scope: dict[str, Any] = {
        "edition": parts["edition"],
        "players": int(parts["players"] or 0) or None,
    }
    scope |= {key: value for key, value in place.items() if value is not None}
    return Clause(parts["rule"], _read_rule(parts["rule"], value), **scope)


def read_map_clause(name: str, value: object, **place: Any) -> Clause:
    """As `read_clause`, where two names mean less without their prefix."""
    if not name.startswith(PREFIX) and bare_name(name) in _RECHARGED_ONLY:
        place["edition"] = "recharged"
    return read_clause(name, value, **place)


def map_name(clause: Clause) -> str:
    """What a map calls a clause, apart from its number of players: as of old where it can."""
    if clause.edition == ("recharged" if clause.name in _RECHARGED_ONLY else None):
        is_old = clause.name in FIRST_NAMES and clause.rule and not (clause.city or clause.region)
        if is_old:
            return clause.name
    return PREFIX + clause.name + (f"_{clause.edition}" if clause.edition else "")


def read_house_rules(
    given: Mapping[str, object] | Iterable[tuple[str, object]],
) -> tuple[Clause, ...]:
    """From names, with or without the prefix, and their values. `BadInput` has every fault."""
    clauses, faults = {}, list[Message]()
    for name, value in given.items() if isinstance(given, Mapping) else given:
        try:
            clause = read_clause(str(name), value)
            clauses[clause.name, clause.edition, clause.players] = clause
        except UnknownRule as fault:
            faults += fault.messages
        except BadInput as fault:
            faults.append(wrong_value(str(name), value, fault))
    if faults:
        raise BadInput(*faults)
    return tuple(sorted(clauses.values(), key=lambda c: (bool(c.players), bool(c.edition), c.name)))


def write_house_rules(house: Iterable[Clause]) -> dict[str, Any]:
    return {
        clause.name
        + (f"_{clause.edition}" if clause.edition else "")
        + (f"_{clause.players}p" if clause.players else ""): value_of(clause.rule)
        for clause in house
    }


def wrong_value(name: str, value: object, fault: BadInput) -> Message:
    return Message(
        "{name} is {value}. {remedy}",
        name=excerpt(name, _QUOTED),
        value=f'"{excerpt(as_text(value), _QUOTED)}"',
        remedy=fault.messages[0],
    )


def value_of(rule: SpecialRule | None) -> Any:
    """As JSON: true or false, one number or word, or a list of them."""
    if rule is None:
        return False
    values = [getattr(rule, field.name) for field in value_fields(rule.spelt)]
    items = [item for value in values for item in (value if isinstance(value, tuple) else [value])]
    words = [item.name.lower() if isinstance(item, Enum) else item for item in items]
    return words[0] if len(words) == 1 else words or ("none" if values else True)


def as_text(value: object) -> str:
    """A value as a map's property has it."""
    if isinstance(value, list | tuple):
        return ",".join(str(item) for item in value[:_LONGEST_VALUE])
    return str(value).lower() if isinstance(value, bool | None) else str(value)


@cache
def value_fields(name: str) -> tuple[inspect.Field, ...]:
    """The fields of a rule that its value fills, in order."""
    kind, given = known_rules()[name]
    info = inspect.type_info(kind)
    assert isinstance(info, inspect.StructType)
    return tuple(field for field in info.fields if field.name not in given)


def expected(name: str) -> Message:
    """What a rule's value must be."""
    fields = value_fields(name)
    if not fields:
        return Message("true or false")
    parts: list[Message] = [_wanted(field.type) for field in fields]
    return reduce(
        lambda first, then: Message("{first}, then {then}", first=first, then=then), parts
    )


def _parts(name: str) -> re.Match[str]:
    found = _NAME.fullmatch(name.strip().lower().removeprefix(PREFIX))
    assert found is not None
    return found


def _read_rule(name: str, value: object) -> SpecialRule | None:
    (kind, given), fields = known_rules()[name], value_fields(name)
    text = re.sub(r"\s*([-–×*])\s*(?=[0-9])|(?<=[0-9])\s*x\s*", _sign, as_text(value).lower())
    words = re.findall(r"[^\s,;/]+", text[:_LONGEST_VALUE])
    only = words[0] if len(words) == 1 else None
    if kind.optional and only in _NO and not (fields and only == "0"):
        return None
    if kind.optional and only in _YES and not (fields and only == "1"):
        words.clear()
    elif not words:
        words.append("")
    try:
        values = {f.name: _take(f.type, words) for f in fields if words or f.required}
        if words or len(text) > _LONGEST_VALUE or (values and len(values) < _least_fields(name)):
            raise ValueError
    except (ValueError, IndexError, KeyError):
        raise BadInput("Make it {value}.", value=expected(name)) from None
    return kind(**given, **values)


def _sign(found: re.Match[str]) -> str:
    """One spelling for the signs in a track, such as `1–4 × 2`. A minus keeps its distance."""
    if found[1] in ("-", "–"):
        return "-" if found.start() and found.string[found.start() - 1].isdigit() else " -"
    return "x"


def _least_fields(name: str) -> int:
    """A value is given whole, but for fields with defaults that follow some without."""
    fields = value_fields(name)
    return sum(field.required for field in fields) or len(fields)


def _take(kind: inspect.Type, words: list[str]) -> Any:
    """Use up as many words as a value of this type needs. Raises `ValueError` and its like."""
    match kind:
        case inspect.Metadata(inner):
            value = _take(inner, words)
            if _is_plant(kind) and value not in PLANTS:
                raise ValueError
            return value
        case inspect.TupleType(items):
            return tuple(_take(item, words) for item in items)
        case inspect.VarTupleType(item, least, most):
            if words == ["none"]:
                words.clear()
            values = tuple(_take(item, words) for _ in words[:])
            if not (least or 0) <= len(values) <= (most or _LONGEST_VALUE):
                raise ValueError
            return values
        case inspect.IntType(ge=least, le=most) if found := _WHOLE.fullmatch(words.pop(0)):
            assert least is not None and most is not None
            if least <= int(found[1]) <= most:
                return int(found[1])
        case inspect.BoolType():
            return {**dict.fromkeys(_YES, True), **dict.fromkeys(_NO, False)}[words.pop(0)]
        case inspect.EnumType() | inspect.LiteralType():
            return _choices(kind)[words.pop(0)]
        case inspect.StrType(pattern=pattern) if re.match(pattern or "", words[0]):
            return words.pop(0)
    raise ValueError


def _choices(kind: inspect.EnumType | inspect.LiteralType) -> dict[str, Any]:
    if isinstance(kind, inspect.EnumType):
        return {member.name.lower(): member for member in kind.cls}
    return {str(value): value for value in kind.values}


def _is_plant(kind: inspect.Type) -> bool:
    return (
        isinstance(kind, inspect.Metadata)
        and (kind.extra_json_schema or {}).get("title") == "plant"
    )


def _wanted(kind: inspect.Type) -> Message:
    match kind:
        case _ if _is_plant(kind):
            return Message("the number of a plant")
        case inspect.IntType(ge=least, le=most):
            return Message("a whole number from {least} to {most}", least=least, most=most)
        case inspect.TupleType(items):
            return Message(
                "{n} values with commas, each {value}", n=len(items), value=_wanted(items[0])
            )
        case inspect.VarTupleType(item):
            return Message("a list with commas, each item {value}", value=_wanted(item))
        case inspect.EnumType() | inspect.LiteralType():
            return Message("one of {names}", names=" / ".join(_choices(kind)))
        case inspect.BoolType():
            return Message("true or false")
    return Message("a price or a run of prices, with the spaces at each, such as 1-8x3")
