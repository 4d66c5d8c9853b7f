"""What an option is expected to lead to is what the rules then make of it."""

from functools import cache

import numpy as np
import pytest

from powergrid.bots.heuristic import Heuristic
from powergrid.bots.heuristic.ending import QUICK
from powergrid.bots.heuristic.style import tuned_style
from powergrid.bots.learned.evaluation.expansion import surveyed
from powergrid.bots.learned.network import trained
from powergrid.bots.learned.policy.plants import under_way
from powergrid.bots.search.rollout import OPTIONS, Rollout
from powergrid.rules import Ask, Game, check
from tests.bots.tables import new_game, play

every_game = pytest.mark.parametrize(
    "game",
    [
        ("germany", 4, 1, "classic"),
        ("usa", 2, 1, "recharged"),
        ("korea", 3, 1, "classic"),
        ("australia", 5, 1, "classic"),
    ],
    ids=lambda game: game[0],
)


@cache
def positions(game, ask):
    """Those in which another seat acts next in the same phase."""
    games = (seen for seen, _ in play(new_game(*game), ["normal"]))
    return [seen for seen in games if seen.table.ask is ask and len(seen.table.waiting) > 1][:24]


def played(game, ask):
    """The options in all those positions, and the table after each."""
    games = positions(game, ask)
    options, tables = OPTIONS[ask](trained(), [seen.table for seen in games]), []
    for option, at in enumerate(options.table):
        after = games[at].copy()
        after.apply(options.move(option))
        tables.append(after.table)
    assert len(tables) > 2 * len(games)
    return options, surveyed(tables)


@every_game
def test_a_purchase_of_fuel(game):
    options, real = played(game, Ask.BUY)
    for name in "money", "held", "fuelled", "to_buy", "to_build":
        assert np.array_equal(getattr(options.after, name), getattr(real, name)), name
    if game[1] > 2:  # the Trust takes its own in between
        assert np.array_equal(options.after.stock, real.stock)


@every_game
def test_a_build_is_priced_no_lower_than_it_costs_and_leaves_the_same_board(game):
    options, real = played(game, Ask.BUILD)
    assert (options.after.money <= real.money).all()
    assert (options.after.money == real.money).mean() > 0.95
    for name in "cities", "to_build", *("next_step_prices", "turf") * (game[1] > 2):
        assert np.array_equal(getattr(options.after, name), getattr(real, name)), name


@every_game
def test_every_offer_is_legal_and_is_judged_alike_alone_and_among_others(game):
    tables = [seen.table for seen in positions(game, Ask.AUCTION)]
    options, alone = (OPTIONS[Ask.AUCTION](trained(), some) for some in (tables, tables[7:8]))
    assert not any(check(tables[at], options.move(n)) for n, at in enumerate(options.table))
    assert options.merits[options.table == 7] == pytest.approx(alone.merits, abs=1e-5)


@every_game
def test_an_auction_goes_to_a_bidder_who_can_pay_and_takes_the_plant_off_the_market(game):
    tables = [seen.table for seen in positions(game, Ask.BID)]
    sales = under_way(trained(), tables)
    places, prices = sales.settled()
    after = sales.sold(places, prices)
    for at, (table, place, price) in enumerate(zip(tables, places, prices, strict=True)):
        seat, auction = table.order[-1 - place], table.auction
        assert seat in auction.bidders and auction.bid <= price <= table.money[seat]
        assert price > auction.bid or seat == auction.bidders[-1]
        assert after.money[place, at] == table.money[seat] - price
        assert after.highest[place, at] >= auction.plant and not after.to_bid[place, at]
        left = [plant for plant in table.market[:8] if plant != auction.plant]
        assert after.market[: len(left), at].tolist() == left
    assert (prices > sales.bid).any()


@pytest.mark.parametrize("only", [None, 0, 2])
def test_in_a_trial_against_simple_rivals_only_one_seat_leaves_the_rules_of_thumb(only):
    habit, strayed = Heuristic(tuned_style("standard"), 0, QUICK), set()

    class Watched(Game):
        def apply(self, action, events=None):
            if self.table.ask in (Ask.BUY, Ask.BUILD) and action != habit.move(self.table):
                strayed.add(self.table.seat)
            super().apply(action, events)

    game = new_game()
    Rollout(trained(), [Watched(game.table, game.pile)], np.zeros((1, 4, 4)), only).play(6)
    assert strayed == ({0, 1, 2, 3} if only is None else {only})
