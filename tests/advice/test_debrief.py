"""What a player is told to do differently."""

import pytest

from powergrid.advice.debrief import Habit, debrief, habit_of
from powergrid.host.review.findings import Comparison, Forecast, Review, Transcript
from powergrid.rules import NO_FUEL, Bid, Build, Buy, Fuels, Offer, Pass, Power, Scrap
from tests.bots.tables import late_game
from tests.host.review_games import sample


@pytest.mark.parametrize(
    ("at", "better", "habit"),
    [
        (58, Pass(), Habit.BUY_FEWER_PLANTS),
        (122, "offer", Habit.BUY_PLANTS),
        (141, Scrap(13), Habit.SCRAP_WEAKEST),
        (82, Buy(Fuels(coal=2, garbage=3)), Habit.FUEL_MORE_CITIES),
        (82, Buy(Fuels(garbage=4)), Habit.STOCK_UP),
        (82, Buy(), Habit.BUY_LESS_FUEL),
        (67, Build(("Dortmund",)), Habit.BUILD_MORE),
        (51, Build(), Habit.BUILD_LESS),
        (51, Build(("Bremen",)), Habit.BUILD_ELSEWHERE),
        (56, Power(), Habit.BURN_LESS),
    ],
)
def test_a_mistake_is_put_down_to_what_the_better_move_does_differently(at, better, habit):
    game = sample("lost-early")[1]
    table = game.tables[at]
    better = Offer(table.offer[0], table.offer[0]) if better == "offer" else better
    assert habit_of(table, game.actions[at], better) is habit


def test_a_bid_that_went_too_far_or_not_far_enough():
    game = sample("lost-early")[1]
    at = next(at for at, move in enumerate(game.actions) if isinstance(move, Bid))
    assert habit_of(game.tables[at], game.actions[at], Pass()) is Habit.PAY_LESS
    assert habit_of(game.tables[at], Pass(), game.actions[at]) is Habit.BID_ON


def test_the_two_costliest_habits_come_first_with_their_rounds():
    def mistake(at, better, cost):
        return Comparison(at, 0, better, (Forecast(0, 2, 0),), (Forecast(cost, 2, 0),))

    mistakes = (
        mistake(41, Build(("Dortmund",)), 0.05),
        mistake(56, Power(), 0.04),
        mistake(58, Pass(), 0.08),
        mistake(67, Build(("Dortmund",)), 0.05),
    )
    assert debrief(sample("lost-early")[1], Review((), mistakes), 0) == [
        "Put your money into cities sooner (rounds 3 and 5).",
        "Pass more often in the auction, and wait for a plant that lasts (round 5).",
        "Grow plants and network faster: they powered 13 at the end, and the winner’s 15.",
    ]


@pytest.mark.parametrize(
    ("seat", "words"),
    [
        ((17, (33, 44, 50), NO_FUEL, 99), "enough to win: cities 17, capacity 15, powered 15"),
        ((17, (33, 44, 50), NO_FUEL, 8), "the tie was lost by 12 Elektro"),
        ((15, (33, 44, 50), NO_FUEL, 20), "Own more cities"),
        ((17, (36, 44, 50), NO_FUEL, 99), "fuel: it was enough for only 11"),
        ((17, (13, 44, 50), NO_FUEL, 99), "capacity was 12, and the winner powered 15"),
        ((12, (33, 44, 50), NO_FUEL, 99), "the network had 12 with capacity 15"),
    ],
)
def test_the_last_sentence_says_what_the_final_position_lacked(seat, words):
    table = late_game(seat, (17, (20, 37, 39), Fuels(3, 0, 0, 1), 20)).table
    nothing, ending = debrief(Transcript((table,), ()), Review(()), 0)
    assert nothing.startswith("No move") and words in ending
