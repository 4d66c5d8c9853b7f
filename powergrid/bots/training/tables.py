"""The tables that the network learns at: on every board, and now and then with house rules."""

from collections.abc import Sequence
from random import Random

from powergrid.bots.heuristic import Heuristic
from powergrid.bots.heuristic.ending import QUICK
from powergrid.bots.heuristic.sales import settle_auction
from powergrid.bots.heuristic.style import UNTUNED, Style, table_kind, tuned, varied
from powergrid.notation.rules import read_house_rules
from powergrid.rules import Ask, Board, Game, Rules, deal, player_counts, rules_for
from powergrid.rules.feasibility import why_unplayable

_EDITIONS = ("classic",) * 29 + ("recharged",) * 10 + ("beginner",)
_PLAYERS = (2,) * 3 + (3,) * 4 + (4,) * 16 + (5, 5, 6)
#: The share of games with house rules, and the values that are drawn from.
_WITH_HOUSE_RULES = 0.1
HOUSE_RULES: dict[str, Sequence[object]] = {
    "start_money": (40, 60, 80),
    "plant_limit": (3, 4),
    "step2_cities": (5, 6, 9),
    "end_cities": (12, 15, 19),
    "house_prices": ("8,12,16", "10,20,30"),
    "discount": (True, False),
    "refill_coal": ("3,4,3", "7,8,6"),
    "refill_oil": ("2,2,3", "5,6,7"),
}
#: The share of games that other players begin, and the last round that they play.
_BEGUN, _LAST_BEGUN = 0.12, 9


def random_rules(boards: Sequence[Board], rng: Random) -> Rules:
    while True:
        board, edition, players = rng.choice(boards), rng.choice(_EDITIONS), rng.choice(_PLAYERS)
        names = rng.sample(list(HOUSE_RULES), 2) if rng.random() < _WITH_HOUSE_RULES else []
        house = read_house_rules({name: rng.choice(HOUSE_RULES[name]) for name in names})
        if players in player_counts(board, edition):
            rules = rules_for(board, players, edition, house)
            if not (house and why_unplayable(rules)):
                return rules


def new_games(rules: Rules, count: int, rng: Random) -> list[Game]:
    """On the same regions. Some are begun by rules of thumb, for positions that others leave."""
    board = rules.source.board
    regions = deal(board, rules, rng.getrandbits(32)).regions
    games = [Game.start(deal(board, rules, rng.getrandbits(32), regions)) for _ in range(count)]
    for game in games[: round(_BEGUN * count)]:
        table, last = game.table, rng.randint(1, _LAST_BEGUN)
        vectors = rng.choices([UNTUNED, tuned(table_kind(rules))], k=rules.players)
        players = [Heuristic(Style(varied(vector, rng, 1)), 0, QUICK) for vector in vectors]
        while table.round <= last and not table.over:
            if table.ask is Ask.BID:
                settle_auction(game, players)
            else:
                game.apply(players[table.seat].move(table))
    return games
