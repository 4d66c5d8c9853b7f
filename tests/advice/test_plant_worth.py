from powergrid.advice.plant_worth import Worth, plant_worth
from powergrid.rules import Ask, Bidding, Fuels
from tests.rules.positions import position


def test_a_run_is_priced_without_the_fuel_held_and_a_hybrid_s_in_its_cheapest_mix():
    table = position(Ask.AUCTION, plants=(4,), fuel=Fuels(4), fuel_market=Fuels(16, 19, 2)).table
    assert plant_worth(table, 0, 20) == Worth(3 + 4 + 4, 5, None, 0, 1)
    assert plant_worth(table, 0, 46).running == 2 + 3 + 3
    assert plant_worth(table, 0, 30).running is None
    assert plant_worth(table, 0, 33).running == 0


def test_a_fourth_plant_adds_what_it_powers_beyond_the_weakest():
    table = position(Ask.AUCTION, plants=(20, 15, 25)).table
    assert [plant_worth(table, 0, plant)[1:3] for plant in (36, 22)] == [(4, 15), (-1, 15)]


def test_a_plant_that_is_about_to_be_scrapped_counts_for_nothing():
    table = position(Ask.SCRAP, plants=(3, 10, 19, 30), auction=Bidding(30, 30, (0,))).table
    assert plant_worth(table, 0, 31)[1:] == (4, 10, 0, 11)


def test_the_cheaper_of_two_markets_counts():
    markets = {"fuel_market": Fuels(2), "other_markets": (Fuels(12),)}
    table = position(Ask.AUCTION, board="korea", **markets).table
    south = table.rules.markets[1].tracks[0]
    assert plant_worth(table, 0, 25).running == south[11] + south[10] < 16
