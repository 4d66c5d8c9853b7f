"""Moves as a Python bot may make them."""

from fractions import Fraction

import numpy as np
import pytest

import powergrid
from powergrid import Ask, BadInput, Bid, Build, Buy, Fuels, Offer, Power, Scrap, payout
from powergrid.history.record import read_record
from powergrid.rules import refusals as no
from tests.rules.positions import buy_plant, play, position, refusal, towns

NO_NUMBERS = [5.5, float("nan"), float("inf"), "30", None, True, np.float64(30.5), [30], 30j]


def asked(ask):
    game = position(Ask.AUCTION if ask in (Ask.BID, Ask.SCRAP) else ask, plants=(3, 4, 5))
    if ask is Ask.BID:
        play(game, Offer(23, 23))
    elif ask is Ask.SCRAP:
        buy_plant(game, 23)
    return game


@pytest.mark.parametrize("value", NO_NUMBERS, ids=repr)
@pytest.mark.parametrize(
    ("ask", "move"),
    [
        (Ask.AUCTION, lambda n: Offer(n, 30)),
        (Ask.AUCTION, lambda n: Offer(23, n)),
        (Ask.BID, Bid),
        (Ask.SCRAP, Scrap),
        (Ask.SCRAP, lambda n: Scrap(3, Fuels(n))),
        (Ask.BUY, lambda n: Buy(Fuels(0, n))),
        (Ask.BUY, Buy),
        (Ask.POWER, lambda n: Power((n,))),
        (Ask.POWER, lambda n: Power((), Fuels(0, 0, 0, n))),
    ],
)
def test_anything_but_a_whole_number_is_refused(ask, move, value):
    assert refusal(asked(ask), move(value)) == no.Malformed()


@pytest.mark.parametrize(
    "move",
    [Build("Kiel"), Build(None), Build((3,)), Build(([],)), Build({"Kiel": 1}), Build(towns(1), 5)],
    ids=repr,
)
def test_cities_are_a_sequence_of_names(move):
    assert refusal(asked(Ask.BUILD), move) == no.Malformed()


@pytest.mark.parametrize("whole", [float, np.int64, np.uint8, np.float32, Fraction])
def test_a_whole_number_of_any_type_counts_as_that_number(whole):
    game = asked(Ask.AUCTION)
    play(game, Offer(whole(23), whole(23)), Bid(whole(25)))
    assert type(game.table.auction.bid) is type(game.table.auction.plant) is int
    assert repr(Power([whole(4)], [whole(2), 0, 0, 0])) == repr(Power((4,), Fuels(2)))
    assert repr(Buy(np.array([1, 2, 0, 0]))) == repr(Buy(Fuels(1, 2)))


def test_a_game_of_numpy_moves_is_saved_and_read_again(tmp_path):
    class Scientist:
        def choose(self, table, rng):
            move = powergrid.advise("normal", table)
            return Bid(np.int64(move.bid)) if isinstance(move, Bid) else move

    powergrid.arena([Scientist(), "normal"], games=1, save=tmp_path / "games")
    assert read_record(tmp_path / "games" / "game-0001.json").result


def test_fuels_add_up_fuel_by_fuel():
    assert Fuels(1) + Fuels(2, 1) == sum([Fuels(1), Fuels(2, 1)]) == Fuels(3, 1)
    assert Fuels(3, 1) - Fuels(1) == Fuels(2, 1)
    assert 2 * Fuels(1, 2) == Fuels(1, 2) * 2 == Fuels(2, 4)


@pytest.mark.parametrize("cities", [-1, 2.5, None])
def test_only_a_number_of_cities_has_a_payout(cities):
    assert (payout(2.0), payout(np.int64(99))) == (33, 150)
    with pytest.raises(BadInput, match="not a number of cities"):
        payout(cities)
