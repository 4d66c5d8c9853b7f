"""A seat's view holds nothing that the seat may not know."""

from msgspec.structs import replace

from powergrid.history.schema import Options
from powergrid.history.timeline import Timeline
from powergrid.host.replay import Replay
from powergrid.host.views import seat_view
from tests.history.games import random_game

HIDDEN = Options(hide_money=True)


def under_way(reason="it is short of money"):
    record = random_game()
    timeline = Timeline(record.setup)
    for move in record.moves[:40]:
        timeline.play(move.action, reason)
    return timeline, record.players


def test_with_open_money_everyone_sees_all_of_it_and_the_reasons():
    timeline, players = under_way()
    view = seat_view(timeline, players, False, ())
    assert (list(view.money), view.table) == (timeline.table.money, timeline.table)
    assert view.entries[-1].reason == "it is short of money"


def test_a_view_is_the_same_whatever_the_rivals_have_and_think():
    (rich, players), (poor, _) = under_way("rich"), under_way("poor")
    rich.table.money[:], poor.table.money[:] = [200, 17, 300], [0, 17, 1]
    view = seat_view(rich, players, True, [1])
    assert view == seat_view(poor, players, True, [1])
    assert (view.money, view.table.money[1]) == ((None, 17, None), 17)
    assert rich.table.money == [200, 17, 300]


def test_a_view_names_no_command_on_the_hosts_computer():
    timeline, players = under_way()
    players = [replace(p, bot="exec:python /home/me/bot.py") for p in players]
    assert [p.bot for p in seat_view(timeline, players, False, ()).players] == ["exec"] * 3


def test_a_replay_shows_hidden_money_only_of_a_finished_game():
    whole = replace(random_game(), options=HIDDEN)
    assert Replay(whole).at(0).view().money == (50, 50, 50)
    assert Replay(replace(whole, moves=whole.moves[:-1])).at(0).view().money == (None,) * 3
