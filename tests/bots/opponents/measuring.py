"""Playing a game quickly, and noting how each seat played it."""

from collections.abc import Callable, Sequence
from functools import partial
from random import Random

from powergrid.rules import Action, Ask, Board, Game, Result, Table, deal, rules_for
from tests.bots.opponents.player import Opponent

Mover = Callable[[Table], Action]
#: By name, a measure of one seat's style in one game.
Traits = dict[str, float]

TRAITS = ("cities_round_4", "capacity_round_5", "tokens", "plant_money", "cash", "place", "rounds")
_MOST_ROUNDS = 60


def mover(opponent: Opponent) -> Mover:
    return partial(opponent.choose, rng=Random(0))


def play(
    board: Board, movers: Sequence[Mover], seed: int, edition: str = "classic"
) -> tuple[Result, list[Traits]]:
    """One game's result, and each seat's traits.

    `tokens` (after buying), `cash` (after building) and `place` (in turn order, from 1) are means
    over the rounds.
    """
    game = Game.start(deal(board, rules_for(board, len(movers), edition), seed))
    table = game.table
    traits = [dict.fromkeys(TRAITS, 0.0) for _ in movers]
    while not table.over:
        assert table.round <= _MOST_ROUNDS, "the game does not end"
        seat, ask, round_, money = table.seat, table.ask, table.round, table.money[:]
        place = table.order.index(seat) + 1
        game.apply(movers[seat](table))
        if (ask is Ask.AUCTION or ask is Ask.BID) and money != table.money:
            for buyer, own in enumerate(traits):
                own["plant_money"] += money[buyer] - table.money[buyer]
        elif ask is Ask.BUILD:
            _note_round(traits[seat], table, seat, round_, place)
    for own in traits:
        for name in ("tokens", "cash", "place"):
            own[name] /= own["rounds"]
    assert game.result is not None
    return game.result, traits


def _note_round(traits: Traits, table: Table, seat: int, round_: int, place: int) -> None:
    traits["rounds"] += 1
    traits["tokens"] += sum(table.fuel[seat])
    traits["cash"] += table.money[seat]
    traits["place"] += place
    if round_ <= 4:
        traits["cities_round_4"] = float(len(table.cities[seat]))
    if round_ <= 5:
        traits["capacity_round_5"] = float(table.capacity(seat))


def mean_traits(samples: Sequence[Traits]) -> Traits:
    return {name: sum([sample[name] for sample in samples]) / len(samples) for name in TRAITS}
