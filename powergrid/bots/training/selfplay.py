"""The games that the networks learn from: on every board, and now and then with house rules."""

from collections.abc import Iterator, Sequence
from random import Random

from powergrid.bots.heuristic import Heuristic
from powergrid.bots.heuristic.ending import QUICK
from powergrid.bots.heuristic.growth import grow
from powergrid.bots.heuristic.style import table_kind, tuned_style
from powergrid.bots.learned.policy.pupil import Policy, Pupil
from powergrid.bots.search.rollout import Skill, rival, settle_auction
from powergrid.notation.rules import read_house_rules
from powergrid.planning import as_purchase, fuel_to_fill, fuel_to_run_once
from powergrid.rules import (
    Action,
    Ask,
    Board,
    Build,
    Game,
    Offer,
    Pass,
    Rules,
    Table,
    check,
    player_counts,
    rules_for,
)
from powergrid.rules.feasibility import why_unplayable

_EDITIONS = ("classic",) * 13 + ("recharged",) * 6 + ("beginner",)
_PLAYERS = (2, 2, 3, 3, 3, 4, 4, 4, 4, 4, 4, 4, 4, 4, 5, 6)
#: The share of games with house rules, and the values that are drawn from.
_WITH_HOUSE_RULES = 0.12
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
#: The share of early decisions made at random, so that a network sees what comes of those too.
_ODD_MOVES = 0.015
#: The share of rounds that a seat plays as well as it can.
_AT_BEST = 0.75


def random_rules(boards: Sequence[Board], rng: Random) -> Rules:
    while True:
        board, edition, players = rng.choice(boards), rng.choice(_EDITIONS), rng.choice(_PLAYERS)
        names = rng.sample(list(HOUSE_RULES), 2) if rng.random() < _WITH_HOUSE_RULES else []
        house = read_house_rules({name: rng.choice(HOUSE_RULES[name]) for name in names})
        if players in player_counts(board, edition):
            rules = rules_for(board, players, edition, house)
            if not (house and why_unplayable(rules)):
                return rules


def play(game: Game, policy: Policy, rng: Random) -> Iterator[Table]:
    """Play to the end, showing the table before each move.

    Players are drawn anew each round, so that a position tells nothing of who is playing it.
    """
    table, kind = game.table, table_kind(game.table.rules)
    while not table.over:
        round_ = table.round
        players: list[Heuristic] = [
            Pupil(policy, tuned_style(kind), rng.getrandbits(8), QUICK)
            if rng.random() < _AT_BEST
            else rival(kind, policy, Skill.ALL, rng)
            for _ in table.order
        ]
        odd = _ODD_MOVES if table.most_cities < table.rules.end_cities - 4 else 0.0
        while table.round == round_ and not table.over:
            yield table
            if table.ask is Ask.BID:
                seat = table.seat if rng.random() < odd else -1
                settle_auction(game, players, seat, rng.randint(0, table.money[seat]) * 2 // 3)
            else:
                action = _odd_move(table, rng) if rng.random() < odd else None
                if action is None or check(table, action):
                    action = players[table.seat].move(table)
                game.apply(action)


def _odd_move(table: Table, rng: Random) -> Action | None:
    seat = table.seat
    if table.ask is Ask.AUCTION and table.offer:
        plant = rng.choice(table.offer)
        return Pass() if rng.random() < 0.3 else Offer(plant, table.minimum_bid(plant))
    if table.ask is Ask.BUY:
        return as_purchase(table, rng.choice((fuel_to_fill, fuel_to_run_once))(table, seat))
    if table.ask is Ask.BUILD:
        first = rng.randrange(len(table.houses)) if rng.random() < 0.3 else None
        additions = grow(table, seat, rng.randrange(5), first=first)
        return Build(tuple([table.area.names[city] for city, _ in additions]))
    return None
