import pytest

from powergrid.rules import Ask, Build, Fuels, Pass, Power
from powergrid.rules import refusals as no
from tests.rules.positions import chain, finish_phase, play, position, refusal, towns


def ended(cities, plants, **given):
    """The result when seats with so many cities, and these plants, build no more."""
    networks = {seat: towns(count) for seat, count in enumerate(cities)}
    game = position(Ask.BUILD, step=3, cities=networks, plants=dict(enumerate(plants)), **given)
    finish_phase(game)
    return game.result


@pytest.mark.parametrize(("players", "end"), [(2, 21), (3, 17), (4, 17), (5, 15), (6, 14)])
def test_the_game_ends_after_the_building_phase_that_reaches_the_end_count(players, end):
    assert ended([end - 1], [], players=players) is None
    assert ended([end], [], players=players) is not None


def test_the_others_still_build_in_that_phase():
    game = position(Ask.BUILD, step=3, cities=towns(16), money=999)
    play(game, Build(towns(1, 16)), Build(towns(1, 30)))
    assert game.result is None
    play(game, Build())
    assert game.result.cities == (17, 1, 0)


def test_the_winner_powers_most_cities_and_need_not_own_most():
    assert ended([17, 6, 5], [(44,), (50,), (13,)]).ranking == (1, 0, 2)


def test_only_own_cities_and_the_fuel_held_count():
    result = ended([17, 3, 9], [(36,), (50,), (25, 31)], fuel={0: Fuels(2), 2: Fuels(4)})
    assert result.powered == (0, 3, 6)


def test_hybrids_are_fed_in_the_best_way():
    result = ended([15, 17], [(20, 29, 42)], fuel=Fuels(5, 2))
    assert result.powered[0] == 15


def test_of_two_who_power_13_the_richer_wins():
    result = ended([17, 13], [(33, 37, 44), (22, 46, 29)], fuel={1: Fuels(4)}, money={0: 7, 1: 8})
    assert (result.powered[:2], result.winners) == ((13, 13), (1,))


def test_there_is_no_last_payout():
    assert ended([17], [(50,)]).money == (50, 50, 50)


def test_after_money_most_cities_win():
    assert ended([16, 17], [(33,), (37,)]).ranking == (1, 0, 2)


def test_after_that_the_rank_is_shared():
    result = ended([1, 17, 17], [(), (33,), (37,)])
    assert (result.ranking, result.places, result.winners) == ((1, 2, 0), (3, 1, 1), (1, 2))


@pytest.mark.parametrize(("players", "step", "over"), [(3, 3, True), (2, 3, True), (2, 2, False)])
def test_any_game_ends_when_every_slot_is_taken_in_its_last_step(players, step, over):
    full = dict.fromkeys(range(players), ("0", "1"))
    game = position(Ask.BUILD, players, board=chain(2), step=step, cities=full)
    finish_phase(game)
    assert game.table.over is over


@pytest.mark.parametrize("action", [Pass(), Build(), Power()])
def test_nothing_can_be_done_afterwards(action):
    game = position(Ask.BUILD, step=3, cities=towns(17))
    finish_phase(game)
    assert refusal(game, action) == no.GameIsOver()
