"""Hosting and joining in the window."""

import pytest

from powergrid.career.ledger import load_games
from powergrid.career.people import Household
from powergrid.net.match import NetMatch
from powergrid.rules import Ask, Bid, Buy, Offer
from powergrid.ui.screens.game.network.lobby import Lobby
from powergrid.ui.screens.results.scene import ResultsScene
from powergrid.wording.language import LANGUAGES
from tests.net.tables import Room, dealt, follow, play
from tests.ui.audit import covered, faults
from tests.ui.driver import Driver


@pytest.fixture
def room(monkeypatch, home, no_ink):
    with Room(monkeypatch) as room:
        yield room


def window(room, match=None, **settings):
    ui = Driver(**settings)
    room.callback(ui.app.close)
    if match:
        ui.app.go.play(lambda: match)
    ui.wait()
    return ui


def test_a_table_is_opened_from_set_up_and_joined_from_the_menu(room):
    host, guest = window(room), window(room)
    host.click("new", "players:2", "seat1:guest")
    assert host.sees("Secret")
    host.click("main")
    code = str(host.match.channel.invitation)
    assert host.sees(code)
    assert host.control("main").off == "Waiting for Player 2."

    guest.click("join")
    guest.write(code[:-1])
    guest.press("enter")
    assert guest.sees("This one has 19")
    guest.write(code[-1])
    guest.click("name")
    guest.write("Zoë")
    guest.press("enter")
    guest.until(lambda: isinstance(guest.scene, Lobby))
    assert guest.sees("The host starts the game.")

    host.until(lambda: host.sees("Connected"))
    assert host.sees("Zoë")
    host.press("enter")
    for ui in host, guest:
        ui.until(lambda ui=ui: ui.scene is ui.game)
    assert [bool(host.prompt), bool(guest.prompt)].count(True) == 1

    guest.app.go.home()
    guest.wait()
    guest.click("join", "main")  # the code and the name are still there
    guest.until(lambda: guest.app.match)
    assert guest.match.people == [1]


def test_a_saved_game_is_hosted_again_only_after_asking(room):
    server, _host, ann = room.sit("guest", "human")
    ann.close()
    server.close()
    ui = window(room)
    ui.click("continue")
    assert (ui.app.match, ui.sees("This game has guests")) == (None, True)
    ui.click("main")
    assert ui.match.channel.invitation.secret == server.invitation.secret
    assert ui.sees("Not connected")


def test_one_plans_while_waiting_and_is_called_even_from_behind_a_menu(room):
    _server, host, ann = room.sit("human", "guest")
    ui = window(room, ann)
    assert (ui.sees("Waiting for Player 1."), ui.has("skip"), ui.app.call) == (True, False, "")
    city = ui.table.area.names[0]
    ui.click(f"city:{city}")
    ui.press("escape")
    host.submit(Offer(3, 3))
    ui.until(lambda: ui.app.call)
    assert (ui.app.toast_text, ui.game.prompter.basket.cities) == ("It is your turn.", (city,))
    ui.click("main", "main")
    follow(host, lambda: host.table.moves == 2)
    assert host.table.auction.bid == 4


def test_the_table_says_whom_it_waits_for_and_a_bot_stands_in(room):
    _server, host, ann = room.sit("guest", "human")
    ui = window(room, host)
    ann.close()
    ui.until(lambda: ui.has("stand_in"))
    assert ui.sees("Ann is away.")
    ui.click("stand_in")
    ui.until_asked()
    ui.press("escape")
    ui.click("seats", "free:0", "main")
    ui.until(lambda: ui.has("seat0:guest"))


def test_a_half_made_move_outlasts_a_guests_going_but_a_question_not_an_undo(room):
    _server, host, ann, bob = room.sit("guest", "human", "guest")
    ui = window(room, host)
    ann.submit(Offer(3, 3))
    ui.until_asked()
    ui.game.draft(Bid(50))
    bob.close()
    ui.until(lambda: ui.app.toast_text == "Bob is away.")
    ui.click("main")
    assert ui.sees("ARE YOU SURE?")
    follow(ann, lambda: ann.next_undo)
    ann.undo()
    ui.until(lambda: ui.table.moves == 0)
    assert ui.scene is ui.game


@pytest.mark.parametrize(("answer", "moves"), [("main", 0), ("back", 2)])
def test_a_rewind_is_put_to_the_others(room, answer, moves):
    _server, host, ann = room.sit("guest", "human")
    play([host, ann], 2)
    asker, asked = window(room, ann), window(room, host)
    asker.click("undo", "main")
    asker.until(lambda: asker.sees("Waiting for Player 2."))
    asked.until(lambda: asked.sees("Ann asks for a rewind"))
    asked.click(answer)
    for ui in asker, asked:
        ui.until(lambda ui=ui: ui.scene is ui.game and not ui.match.roster.proposal)
        assert ui.table.moves == moves


def test_a_move_made_without_a_connection_is_said_to_wait(room):
    server, _host, ann = room.sit("guest", "human")
    ui = window(room, ann)
    server.close()
    ui.until(lambda: ui.has("offline"))
    ui.click("plant:4", "main")
    assert ui.sees("Your move is sent as soon as the host answers.")


def test_a_guests_fuel_order_is_bought_a_token_at_a_time_without_asking_again(room):
    _server, host, ann = room.sit("guest", "human", deal=dealt(2, "india"))
    while ann.table.ask is not Ask.BUY or ann.table.seat != 0:
        play([host, ann], ann.table.moves + 1)
    ui = window(room, ann)
    ui.press("f")
    wanted = ui.prompt.order.fuel
    assert sum(wanted) > 1
    ui.click("main")

    def is_done():
        if follow(host, object) and host.awaits_person and host.table.ask is Ask.BUY:
            host.submit(Buy())
        assert ui.table.ask is not Ask.BUY or not ui.prompt
        return ui.table.ask is not Ask.BUY

    ui.until(is_done)
    assert ui.table.fuel[0] == wanted


def test_a_guest_gets_the_results_and_the_game_counts_in_its_own_career(room, monkeypatch, home):
    server = room.host("human", "guest", deal=dealt(2, edition="beginner"))
    monkeypatch.setenv("POWERGRID_HOME", str(home / "guest"))
    host, ann = NetMatch(server), room.join(server.invitation, "Ann")
    server.start()
    play([host, ann], 10_000)
    ui = window(room, ann)
    assert isinstance(ui.scene, ResultsScene)
    assert ui.scene.replay.record.setup.deck == server.referee.match.record().setup.deck
    assert [person.name for person in Household(load_games()[0]).people] == ["Ann"]


@pytest.mark.parametrize("language", LANGUAGES)
def test_everything_fits(room, monkeypatch, language):
    def look(ui, allowed=()):
        ui.wait()
        assert [f for f in faults(ui) + covered(ui) if not f.startswith(allowed)] == []

    ips = ["127.0.0.1", "192.168.178.123", "100.101.102.103"]  # only shown
    monkeypatch.setattr("powergrid.ui.screens.game.network.lobby.address_choices", lambda: ips)
    server = room.host("guest", "human", "guest", "guest", "easy", "guest")
    ann, bob = (room.join(server.invitation, name) for name in ("Maximiliane Wolf", "Александра"))
    settings = {"language": language, "size": (1152, 640), "larger_text": True}
    host, guest = window(room, NetMatch(server), **settings), window(room, ann, **settings)
    bob.close()
    host.until(lambda: host.has("stand_in:2"))
    look(host)
    look(guest)
    server.start()
    guest.until_asked()
    guest.match.submit(Offer(3, 3))
    host.until_asked()
    host.match.submit(Bid(4))
    host.until(lambda: host.has("stand_in"))
    look(host)
    guest.until(lambda: guest.table.moves == 2)
    guest.click("undo", "main")
    host.until(lambda: host.has("back"))
    look(host)
    guest.until(lambda: guest.has("back"))
    look(guest)
    server.close()
    guest.until(lambda: guest.has("offline"))
    look(guest, ("overlap", "log"))  # the sign lies on the log
    guest.app.go.home()
    guest.app.go.join()
    look(guest)
    guest.app.go.setup()
    guest.wait()
    guest.click("seat1:guest")
    look(guest)
