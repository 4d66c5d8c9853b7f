"""Every rule there is, by the name of its property; and what is special about a game, in words."""

import pkgutil
from collections.abc import Iterator, Mapping
from functools import cache
from importlib import import_module
from typing import Any, NamedTuple

from msgspec.structs import fields

from powergrid.message import Message, RegionName, listed
from powergrid.rules import special
from powergrid.rules.declaration import CityRule, Clause, SpecialRule, Topic
from powergrid.rules.editions import rules_for
from powergrid.rules.fuel import FUELS
from powergrid.rules.plants import PLANTS
from powergrid.rules.ruleset import NO_BOARD, Rules
from powergrid.rules.special.no_sale import NoSale
from powergrid.rules.special.numbers import EndCities, RegionsInPlay

_MOST_PLACES_NAMED = 8


class Known(NamedTuple):
    kind: type[SpecialRule]
    #: The field that its name fills, if any.
    given: Mapping[str, Any]


class Sentence(NamedTuple):
    text: Message
    topic: Topic
    minor: bool = False
    #: Whether the house set it, rather than the board or the edition.
    house: bool = False
    kind: type[SpecialRule] = SpecialRule


@cache
def known_rules() -> Mapping[str, Known]:
    found: dict[str, Known] = {}
    for module in pkgutil.iter_modules(special.__path__):
        for kind in vars(import_module(f"{special.__name__}.{module.name}")).values():
            if isinstance(kind, type) and issubclass(kind, SpecialRule) and hasattr(kind, "name"):
                found |= dict(_names(kind))
    return found


def differences(rules: Rules) -> list[Sentence]:
    """What the board and the house change in the edition."""
    return _sentences(rules, changed_clauses(rules))


def mechanisms(rules: Rules) -> list[Sentence]:
    """The differences, and the edition's own rules that are more than numbers."""
    changed = changed_clauses(rules)
    return _sentences(
        rules, [c for c in rules.clauses if c in changed or (c.rule and c.rule.optional)]
    )


def changed_clauses(rules: Rules) -> list[Clause]:
    """Those of board and house that are not what the edition has anyway."""
    edition = rules_for(NO_BOARD, rules.players, rules.name)
    usual: dict[str, SpecialRule | None] = {NoSale.name: NoSale(0)}
    usual |= {clause.name: clause.rule for clause in edition.clauses}

    def is_usual(clause: Clause) -> bool:
        rule = clause.rule
        if clause.name in usual or rule is None or rule.optional:
            return rule == usual.get(clause.name)
        return all(getattr(rule, field.name) == field.default for field in fields(rule))

    return [clause for clause in rules.clauses if _is_placed(clause) or not is_usual(clause)]


def in_force(rules: Rules, name: str) -> SpecialRule | None:
    """The rule of this name, with the value that really counts. None if it is off."""
    if name == EndCities.name:  # the first game cuts it short
        return EndCities(rules.end_cities)
    if name == RegionsInPlay.name:  # as does a small board
        return RegionsInPlay(rules.regions)
    for clause in rules.clauses:
        if clause.name == name and not _is_placed(clause):
            return clause.rule
    kind, given = known_rules()[name]
    return None if kind.optional else kind(**given)


def _names(kind: type[SpecialRule]) -> Iterator[tuple[str, Known]]:
    if "{fuel}" in kind.name:
        yield from ((kind.name.format(fuel=f.key), Known(kind, {"fuel": f})) for f in FUELS)
    elif "{plant}" in kind.name:
        yield from ((kind.name.format(plant=p), Known(kind, {"plant": p})) for p in PLANTS)
    else:
        yield kind.name, Known(kind, {})


def _is_placed(clause: Clause) -> bool:
    return clause.city is not None or clause.region is not None


def _sentences(rules: Rules, clauses: list[Clause]) -> list[Sentence]:
    regions, places = rules.source.regions, dict[SpecialRule, list[object]]()
    region_of = dict(rules.source.board.cities)
    for clause in clauses:
        in_play = regions is None or region_of.get(clause.city or "", clause.region) in regions
        if isinstance(clause.rule, CityRule) and in_play and _is_placed(clause):
            places.setdefault(clause.rule, []).append(
                clause.city or RegionName(clause.region or "")
            )
    found: dict[Message, Sentence] = {}
    for clause in clauses:
        kind, rule = known_rules()[clause.name].kind, clause.rule
        if rule is None:
            text = None if _is_placed(clause) else kind.absence
        elif isinstance(rule, CityRule) and _is_placed(clause):
            text = rule.describe_in(_named(places[rule])) if rule in places else None
        elif clause.region is None or clause.region in (regions or ()):
            text = rule.describe()
        elif regions is None:
            region = RegionName(clause.region)
            text = Message("With {region} in play: {rule}", region=region, rule=rule.describe())
        else:
            text = None
        if text is not None:
            found.setdefault(
                text, Sentence(text, kind.topic, kind.minor, clause in rules.house, kind)
            )
    return list(found.values())


def _named(places: list[object]) -> Message:
    if len(places) > _MOST_PLACES_NAMED:
        return Message("{n} places marked on the map", n=len(places))
    return listed(places)
