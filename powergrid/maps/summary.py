"""What is special about a map, whichever game is played on it."""

from powergrid.maps.layout import Map
from powergrid.message import Message, listed
from powergrid.rules import PLAYERS, rules_for
from powergrid.rules.catalogue import differences

_EDITIONS = ("classic", "recharged")


def special_rules(map_: Map, minor: bool = True) -> list[Message]:
    """A sentence for each of its rules, saying when it holds if that is not always.

    Without `minor`, those are left out that only change a figure which the screen shows anyway.
    """
    games: dict[Message, list[tuple[str, int]]] = {}
    for edition in _EDITIONS if map_.board.clauses else ():
        for players in PLAYERS:
            for sentence in differences(rules_for(map_.board, players, edition)):
                if minor or not sentence.minor:
                    games.setdefault(sentence.text, []).append((edition, players))
    return [_with_scope(text, when) for text, when in games.items()]


def _with_scope(text: Message, games: list[tuple[str, int]]) -> Message:
    editions, counts = ({game[part] for game in games} for part in (0, 1))
    if len(counts) < len(PLAYERS):
        text = Message("With {n} players: {rule}", n=listed(sorted(counts)), rule=text)
    if editions == {"recharged"}:
        return Message("Under Recharged: {rule}", rule=text)
    return Message("Under the classic rules: {rule}", rule=text) if len(editions) == 1 else text
