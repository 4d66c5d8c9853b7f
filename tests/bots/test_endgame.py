"""Set positions with three players, who end the game at 17 cities. A city costs 12 to 22."""

import pytest

from powergrid.bots import LEVELS, decide
from powergrid.bots.reasons import Why
from powergrid.host.review.verdicts import estimate
from powergrid.rules import NO_FUEL, Ask, Buy, Fuels
from tests.bots.tables import first_table, late_game, play

FIFTEEN = (33, 44, 50), NO_FUEL
SIXTEEN = (30, 34, 35), Fuels(0, 1, 3, 1)
FAR_BEHIND = 8, (13, 27, 37), NO_FUEL, 10
SHORT = (2,) * 16


def ends(game, level):
    game.apply(decide(level, game.table, 0).action)
    return game.table.most_cities >= 17


@pytest.mark.parametrize("level", LEVELS)
class TestEveryLevel:
    def test_it_ends_a_game_that_it_wins_even_with_cities_dark(self, level):
        game = late_game((15, *FIFTEEN, 24), (13, *SIXTEEN, 20), FAR_BEHIND)
        reason = decide(level, game.table, 0).reason
        assert (reason.why, reason.n) == (Why.END_GAME, 15)
        list(play(game, [level]))
        assert game.result.winners == (0,) and game.table.round == 10

    def test_it_does_not_end_a_game_that_a_rival_already_leads(self, level):
        game = late_game((16, *FIFTEEN, 300), (16, *SIXTEEN, 0), FAR_BEHIND, waiting=(0,))
        assert not ends(game, level)

    def test_nor_one_that_a_rival_who_builds_later_would_win(self, level):
        assert not ends(
            late_game((16, *FIFTEEN, 300), (13, *SIXTEEN, 51), FAR_BEHIND, links=SHORT), level
        )

    def test_but_it_does_if_that_rival_is_an_elektro_short(self, level):
        assert ends(
            late_game((16, *FIFTEEN, 300), (13, *SIXTEEN, 50), FAR_BEHIND, links=SHORT), level
        )

    @pytest.mark.parametrize(("money", "wins"), [(51, False), (53, True)])
    def test_it_counts_the_money_that_breaks_a_tie(self, level, money, wins):
        game = late_game((16, *FIFTEEN, money), (15, *SIXTEEN, 40), FAR_BEHIND, waiting=(0,))
        assert ends(game, level) == wins

    def test_it_finds_a_win_that_the_cheapest_next_city_misses(self, level):
        links = (5, 5, *[1] * 13, 6, 0, 0, 9)
        game = late_game(
            (range(2, 16), *FIFTEEN, 36), FAR_BEHIND, (0, (11,), NO_FUEL, 0), links=links
        )
        game.table.houses = ((), (), *game.table.houses[2:])
        assert ends(game, level)

    def test_in_the_last_round_it_builds_only_what_it_can_power(self, level):
        game = late_game((13, *FIFTEEN, 200), (17, (4, 5, 6), NO_FUEL, 0), FAR_BEHIND, waiting=(0,))
        assert len(decide(level, game.table, 0).action.cities) == 2


@pytest.mark.parametrize("level", LEVELS[2:])
def test_a_search_buys_out_the_fuel_that_the_winner_would_need(level):
    ours = 16, (20, 44, 50), Fuels(coal=3), 60
    theirs = 16, (36, 38, 40), Fuels(0, 2, 3, 0), 200
    game = late_game(ours, theirs, FAR_BEHIND, ask=Ask.BUY)
    game.table.fuel_market = Fuels(5, 9, 9, 3)
    decision = decide(level, game.table, 0)
    assert (decision.action, decision.reason.why) == (Buy(Fuels(coal=3)), Why.LEAVE_RIVAL_SHORT)


def test_chances_see_who_is_about_to_win():
    game = late_game((15, *FIFTEEN, 24), (13, *SIXTEEN, 20), FAR_BEHIND)
    assert [forecast.chance for forecast in estimate(game.table)] == [1, 0, 0]
    list(play(game, ["normal"]))
    assert [forecast.chance for forecast in estimate(game.table)] == [1, 0, 0]


def test_chances_add_up_and_rise_with_money():
    table = first_table(Ask.AUCTION)
    before = [forecast.chance for forecast in estimate(table)]
    table.money[2] += 40
    assert sum(before) == pytest.approx(1, abs=0.01)
    assert estimate(table)[2].chance > before[2] + 0.1
