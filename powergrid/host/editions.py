"""The rules for a game that is asked for by name."""

from powergrid.maps.layout import Map
from powergrid.message import BadInput, Message
from powergrid.rules import EDITIONS, Rules, player_counts, rules_for


def playable_rules(map_: Map, players: int, edition: str) -> Rules:
    """Raises `BadInput` if there is no such edition, or no such game can finish on the map."""
    if edition not in EDITIONS:
        known = ", ".join(EDITIONS)
        raise BadInput(
            Message(
                "There are no rules called “{name}”. Choose from {known}.",
                name=edition,
                known=known,
            )
        )
    if players not in (counts := player_counts(map_.board, edition)):
        raise BadInput(
            Message(
                "The map {map} cannot seat {n} under the {rules} rules. It seats: {counts}.",
                map=map_.name,
                n=players,
                rules=edition,
                counts=", ".join(map(str, counts)) or "0",
            )
        )
    return rules_for(map_.board, players, edition)
