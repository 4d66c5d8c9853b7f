"""The rules for a game that is asked for by name, with the house's own."""

from collections.abc import Mapping

from powergrid.maps.layout import Map
from powergrid.message import BadInput, Message
from powergrid.notation.rules import read_house_rules
from powergrid.rules import EDITIONS, PLAYERS, Clause, Rules, player_counts, rules_for
from powergrid.rules.feasibility import why_unplayable


def playable_rules(
    map_: Map,
    players: int,
    edition: str,
    house_rules: Mapping[str, object] | tuple[Clause, ...] | None = None,
) -> Rules:
    """Raises `BadInput` if there is no such edition or rule, or no such game can be finished."""
    if edition not in EDITIONS:
        known = ", ".join(EDITIONS)
        raise BadInput(
            "There are no rules called “{name}”. Choose from {known}.", name=edition, known=known
        )
    if house_rules is not None and not isinstance(house_rules, Mapping | tuple):
        raise BadInput("House rules are given as names with their values.")
    house = read_house_rules(house_rules) if isinstance(house_rules, Mapping) else house_rules or ()
    rules = rules_for(map_.board, players, edition, house) if players in PLAYERS else None
    why = None if rules is None else why_unplayable(rules)
    if rules is not None and why is None:
        return rules
    counts = player_counts(map_.board, edition)
    if why is not None and players in counts:
        raise BadInput("These house rules cannot be played. {why}", why=why)
    seats = Message(
        "The map {map} cannot seat {n} under the {rules} rules. It seats: {counts}.",
        map=map_.name,
        n=players,
        rules=edition,
        counts=", ".join(map(str, counts)) or "0",
    )
    raise BadInput(seats if why is None else Message("{fault} {why}", fault=seats, why=why))
