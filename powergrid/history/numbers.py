"""A record's `numbers`: all that the first format can say about rules.

They are read as house rules wherever they differ from the edition's on that board.
"""

from typing import Annotated, Any, Literal

from msgspec import UNSET, Meta, Struct, UnsetType
from msgspec.structs import asdict, replace

from powergrid.jsontext import quote
from powergrid.message import BadInput
from powergrid.notation.moves import Tokens
from powergrid.notation.rules import UnknownRule
from powergrid.rules import FUELS, Board, Clause, Fuels, Rules, rules_for
from powergrid.rules.catalogue import known_rules
from powergrid.rules.declaration import SpecialRule
from powergrid.rules.special.coal_store import CoalStore
from powergrid.rules.special.dealing import LowOnTop, OnTop
from powergrid.rules.special.discount import Discount
from powergrid.rules.special.first_game import FirstGame
from powergrid.rules.special.fuel_numbers import Refill, StartFuel
from powergrid.rules.special.no_sale import NoSale
from powergrid.rules.special.obsolete import Obsolete
from powergrid.rules.special.uranium_stop import UraniumStop

Amount = Annotated[int, Meta(ge=0, le=1_000_000_000)]
_Count = Annotated[int, Meta(ge=1, le=1_000_000_000)]
#: The first release opens no game with less.
_LEAST_MONEY = 50
#: By number, the rule that has just that value or is switched by it, where their names differ.
_RULE_OF = {
    "regions": "regions_in_play",
    "removed": "unseen",
    "removed_low": "unseen_low",
    "obsolete_plants_leave": "obsolete",
}
#: Every rule that the numbers can carry.
_CARRIED = {
    *(*_RULE_OF.values(), "plant_limit", "step2_cities", "end_cities", "most_cities"),
    *("start_money", "house_prices", "first_game", "on_top", "low_on_top", "no_sale", "discount"),
    *("skipped_step2_replaces", "coal_store", "last_uranium_plant"),
    *(f"{number}_{fuel.key}" for number in ("start", "refill") for fuel in FUELS),
}


class Numbers(Struct, kw_only=True):
    """One that is left out is the edition's, on this board."""

    last_step: Literal[1, 3] | UnsetType = UNSET
    regions: _Count | UnsetType = UNSET
    plant_limit: Annotated[int, Meta(ge=1, le=6)] | UnsetType = UNSET
    step2_cities: Amount | UnsetType = UNSET
    end_cities: _Count | UnsetType = UNSET
    refill: tuple[Tokens, Tokens, Tokens] | UnsetType = UNSET
    start_fuel: Tokens | UnsetType = UNSET
    start_money: Annotated[int, Meta(ge=1, le=1_000_000)] | UnsetType = UNSET
    house_prices: tuple[Amount, Amount, Amount] | UnsetType = UNSET
    most_cities: _Count | UnsetType = UNSET
    removed: Amount | UnsetType = UNSET
    removed_low: Amount | UnsetType = UNSET
    top_plant: _Count | UnsetType | None = UNSET
    obsolete_plants_leave: bool | UnsetType = UNSET
    discount: bool | UnsetType = UNSET
    skipped_step2_replaces: bool | UnsetType = UNSET
    #: Says no more than the edition does, as the next two are given as they are in force.
    board_specials: bool | UnsetType = UNSET
    coal_store: Amount | UnsetType | None = UNSET
    last_uranium_plant: _Count | UnsetType | None = UNSET


def refuse_unknown(numbers: Any) -> None:
    """A rule that is dropped would change the game without a word."""
    for name in numbers if isinstance(numbers, dict) else ():
        if name not in Numbers.__struct_fields__:
            raise UnknownRule(name, Numbers.__struct_fields__)


def numbers_to_json(rules: Rules) -> dict[str, Any]:
    store, stop, deck = rules.find(CoalStore), rules.find(UraniumStop), rules.deck
    return {
        "regions": rules.regions,
        "plant_limit": rules.plant_limit,
        "step2_cities": rules.step2_cities,
        "end_cities": rules.end_cities,
        "refill": [tokens._asdict() for tokens in rules.refill],
        "start_fuel": rules.start_fuel._asdict(),
        "start_money": rules.start_money,
        "house_prices": rules.house_prices,
        "most_cities": rules.most_cities,
        "last_step": rules.last_step,
        "removed": deck.unseen,
        "removed_low": deck.unseen_low,
        "top_plant": None if deck.low_on_top or not deck.on_top else deck.on_top[0],
        "obsolete_plants_leave": rules.find(Obsolete) is not None,
        "discount": rules.find(Discount) is not None,
        "skipped_step2_replaces": rules.skipped_step2_replaces,
        "board_specials": rules.name == "recharged",
        "coal_store": store and store.price,
        "last_uranium_plant": stop and stop.last,
    }


def with_numbers(rules: Rules, numbers: Numbers) -> Rules:
    """These rules, with a house rule for each number that differs. Raises `BadInput`."""
    for name, value in asdict(numbers).items():
        if name == "refill" and value is not UNSET:
            value = [tokens.fuels._asdict() for tokens in value]
        elif name == "start_fuel" and value is not UNSET:
            value = value.fuels._asdict()
        if value is UNSET or name == "board_specials" or value == numbers_to_json(rules)[name]:
            continue
        changes = [clause for clause in _clauses(name, value) if clause not in rules.clauses]
        kept = [old for old in rules.house if all(old.name != new.name for new in changes)]
        if _is_negative(value):
            raise _impossible(name, value)
        rules = rules_for(rules.source.board, rules.players, rules.name, (*kept, *changes))
        # More regions than there are is left to the check of those that the record names.
        too_much = any(
            rule.conflict(rules) for rule in rules.special if isinstance(rule, StartFuel)
        )
        if too_much or (name != "regions" and numbers_to_json(rules)[name] != value):
            raise _impossible(name, value)
    return rules


def suffice_for(rules: Rules) -> bool:
    """Whether the first release plays by these very rules, given only the numbers."""
    deck, no_sale = rules.deck, rules.find(NoSale)
    return (
        all(clause.name in _CARRIED and not clause.region for clause in rules.clauses)
        and (deck.low_on_top, len(deck.on_top)) in ((0, 1), (1, 0))
        and (no_sale.plants if no_sale else 0) in ((0, 1) if rules.find(Discount) else (1,))
        and rules.start_money >= _LEAST_MONEY
        and (rules.players > 2 or rules.name != "recharged")
        and _first_release_reads(rules.source.board)
    )


def _first_release_reads(board: Board) -> bool:
    """It skips the rules of a stored board that it does not know, but checks the others."""
    printed = rules_for(replace(board, clauses=()), 4).tokens
    amounts = [
        (rule.fuel, rule.tokens if isinstance(rule, StartFuel) else max(rule.by_step))
        for rule in (clause.rule for clause in board.clauses)
        if isinstance(rule, StartFuel | Refill)
    ]
    unplaced = not any(clause.city or clause.region for clause in board.clauses)
    return unplaced and all(count <= printed[fuel] for fuel, count in amounts)


def _clauses(name: str, value: Any) -> list[Clause]:
    rules: dict[str, SpecialRule | None]
    match name:
        case "refill":
            by_step = [Fuels(**tokens) for tokens in value]
            return [
                Clause.of(Refill(f, (by_step[0][f], by_step[1][f], by_step[2][f]))) for f in FUELS
            ]
        case "start_fuel":
            return [Clause.of(StartFuel(fuel, value[fuel.key])) for fuel in FUELS]
        case "last_step":
            rules = {"first_game": FirstGame(1_000_000_000) if value == 1 else None}
        case "top_plant":
            rules = {
                "on_top": value and OnTop((value,)),
                "low_on_top": None if value else LowOnTop(),
            }
        case "discount":  # it took the place of the no-sale rule
            rules = {name: Discount()} if value else {name: None, "no_sale": NoSale(1)}
        case _:
            name = _RULE_OF.get(name, name)
            kind: Any = known_rules()[name].kind
            rules = {
                name: None if value is None or value is False else kind(*[value][value is True :])
            }
    return [Clause(name, rule) for name, rule in rules.items()]


def _is_negative(value: Any) -> bool:
    counts = value if isinstance(value, list) else [value] if isinstance(value, dict) else []
    return any(min(tokens.values()) < 0 for tokens in counts)


def _impossible(name: str, value: Any) -> BadInput:
    return BadInput("“{field}” cannot be {value}.", field=f"numbers.{name}", value=quote(value))
