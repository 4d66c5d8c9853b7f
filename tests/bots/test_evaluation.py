"""The estimates of how every seat will finish."""

from functools import cache
from random import Random

import numpy as np
import pytest

from powergrid.bots.learned.evaluation import BEATEN, CHANCE, LEAD, MERIT, estimates
from powergrid.bots.learned.network import trained
from powergrid.rules import NO_FUEL
from tests.bots.audit import outclasses
from tests.bots.tables import late_game, new_game, play

GAMES = (
    ("germany", 4, "classic"),
    ("usa", 3, "recharged"),
    ("korea", 5, "classic"),
    ("japan", 2, "classic"),
    ("italy", 4, "recharged"),
)
#: What an estimate may lose to the network's roughness: a point of the chance to win.
ROUGHNESS = 0.01


@cache
def starts(name, players, edition):
    """Of every round but the first; and the end."""
    game = new_game(name, players, 7, edition)
    by_round = {}
    for seen, _ in play(game, ["normal"]):
        by_round.setdefault(seen.table.round, seen.table)
    return [*by_round.values()][1:], game.table


def changes(tables, improve):
    """In the seat's chance and merit, for each position and seat that can be improved."""
    pairs = [(t, s, t.copy()) for t in tables for s in range(t.players)]
    before, seats, after = zip(*(p for p in pairs if improve(p[2], p[1])), strict=True)
    change = estimates(trained(), after) - estimates(trained(), before)
    own = change[np.arange(len(seats)), seats]
    return own[:, CHANCE], own @ MERIT


@pytest.mark.parametrize("game", GAMES, ids=lambda game: game[0])
class TestMoreIsNotWorse:
    def test_more_money(self, game):
        rng = Random(1)

        def richer(table, seat):
            table.money[seat] += rng.choice([1, 2, 5, 10, 30])
            return True

        for change in changes(starts(*game)[0], richer):
            assert change.min() > -ROUGHNESS and change.mean() > ROUGHNESS

    def test_a_better_plant(self, game):
        rng = Random(2)

        def better_equipped(table, seat):
            cards, owned = table.rules.cards, table.plants[seat]
            away = [*table.unseen, *table.gone]
            swaps = [(a, b) for a in owned for b in away if outclasses(cards[b], cards[a])]
            if swaps:
                old, new = rng.choice(swaps)
                table.plants[seat] = tuple(sorted({*owned, new} - {old}))
            return swaps

        for change in changes(starts(*game)[0], better_equipped):
            assert change.min() > -ROUGHNESS and change.mean() > ROUGHNESS


@pytest.mark.parametrize("game", GAMES, ids=lambda game: game[0])
def test_estimates_add_up_and_are_the_same_alone_as_among_others(game):
    tables, end = starts(*game)
    together = estimates(trained(), [*tables, end])
    assert together[..., CHANCE].sum(1) == pytest.approx(1, abs=1e-4)
    assert together[..., BEATEN].mean(1) == pytest.approx(0.5, abs=1e-4)
    assert together[..., LEAD].sum(1) == pytest.approx(0, abs=1e-4)
    assert together[4] == pytest.approx(estimates(trained(), tables[4:5])[0], abs=1e-5)


def test_a_game_that_is_over_is_judged_by_its_result():
    game = late_game(
        (17, (33, 44, 50), NO_FUEL, 60), (15, (33, 44, 50), NO_FUEL, 0), (9, (44,), NO_FUEL, 0)
    )
    game.table.waiting = ()
    found = estimates(trained(), [game.table])[0]
    assert found[:, CHANCE].tolist() == [1, 0, 0] and found[:, BEATEN].tolist() == [1, 0.5, 0]
    assert found[:, LEAD] == pytest.approx(np.array([15.5, 15, 5]) - 35.5 / 3)
