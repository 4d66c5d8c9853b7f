"""The positions and the result that a record may carry, so that a replay can be checked."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, TypeAlias

from powergrid.jsontext import quote
from powergrid.message import Message
from powergrid.rules import Result, Table

#: A checkpoint or a result, as JSON.
Facts: TypeAlias = Mapping[str, Any]


def checkpoint(table: Table) -> Facts:
    return {
        "after_moves": table.moves,
        "round": table.round,
        "step": table.step,
        "order": list(table.order),
        "money": list(table.money),
        "cities": [len(cities) for cities in table.cities],
        "plants": [list(plants) for plants in table.plants],
        "fuel": [fuel._asdict() for fuel in table.fuel],
        "market": list(table.market),
        "fuel_market": table.fuel_market._asdict(),
        **table.rules.facts(table),
    }


def outcome(result: Result | None) -> Facts | None:
    if result is None:
        return None
    names = ("ranking", "powered", "money", "places")
    return {name: list(getattr(result, name)) for name in names}


def checkpoint_differences(recorded: Sequence[Facts], played: Sequence[Facts]) -> list[Message]:
    """What is wrong with the first recorded checkpoint that differs. Any may be left out."""
    by_round = {facts["round"]: facts for facts in played}
    for usual_round, claim in enumerate(recorded, 2):
        number = claim["round"] if type(claim.get("round")) is int else usual_round
        if number not in by_round:
            return [Message("The moves never reach the checkpoint of round {n}.", n=number)]
        where = Message("The checkpoint of round {n}", n=number)
        if found := list(_differences(where, claim, by_round[number])):
            return found
    return []


def result_differences(recorded: Facts | None, played: Facts | None) -> list[Message]:
    if recorded is None:
        return []
    if played is None:
        return [Message("A result is recorded, but the moves do not finish the game.")]
    return list(_differences(Message("The result"), recorded, played))


def _differences(where: Message, claim: Facts, facts: Facts, prefix: str = "") -> Iterator[Message]:
    for name in (name for name in facts if name in claim):
        ours, theirs = facts[name], claim[name]
        if isinstance(ours, dict) and isinstance(theirs, dict):
            yield from _differences(where, theirs, ours, f"{prefix}{name}.")
        elif name == "fuel" and isinstance(theirs, list) and len(theirs) == len(ours):
            seats = [f"fuel[{seat}]" for seat in range(len(ours))]
            claimed, held = (dict(zip(seats, fuel, strict=True)) for fuel in (theirs, ours))
            yield from _differences(where, claimed, held)
        elif theirs != ours:
            yield Message(
                "{where} differs: “{field}” is {recorded}, but the moves give {played}.",
                where=where,
                field=prefix + name,
                recorded=quote(theirs),
                played=quote(ours),
            )
