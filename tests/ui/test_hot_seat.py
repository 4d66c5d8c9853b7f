import pygame

from powergrid.rules import Ask
from powergrid.ui.kit import theme
from tests.ui.driver import Driver
from tests.ui.positions import window_at


def test_money_shows_only_while_the_acting_player_holds_the_button_or_key():
    ui = window_at("build", money=43, cities=["Essen"], hide_money=True)
    ui.down("peek")
    assert ui.sees("You have 43")
    assert "50" not in ui.texts()
    ui.up("peek")
    assert not ui.sees("43")
    ui.send(ui.key_event("k"))
    assert ui.sees("You have 43")
    ui.send(ui.key_event("k", pygame.KEYUP))
    assert not ui.sees("43")


def test_a_peek_does_not_carry_over_to_the_next_player():
    ui = window_at("build", hide_money=True)
    ui.send(ui.key_event("k"))
    ui.press("enter")
    ui.send(ui.key_event("k"))  # the key repeats
    assert ui.table.seat == 1
    assert "50" not in ui.texts()


def test_the_acting_player_s_colour_fills_the_header_and_their_panel_alone():
    ui = window_at("build")
    ui.click("main")
    places = ui.game.display.places

    def is_blue(box):
        seen = ui.app.surface.get_at(ui.pixel((box.cx, box.y + 4)))
        return all(
            abs(a - b) < 40 for a, b in zip(seen, pygame.Color(theme.PLAYER_COLORS[1]), strict=True)
        )

    assert ui.sees("YOUR TURN, PLAYER 2")
    assert [is_blue(box) for box in (places.decision, *places.players)] == [
        True,
        False,
        True,
        False,
    ]


def test_a_seat_can_be_handed_to_a_bot_and_taken_back():
    ui = window_at("build", 2, plants=(18,), waiting=(0, 1))
    ui.click("menu", "seats", "seat0:normal", "main")
    ui.until(lambda: ui.table.seat == 1)
    assert ui.table.cities[0]
    ui.click("menu", "seats", "seat0:person", "main", "main")
    ui.wait(5)
    assert (ui.table.ask, ui.table.seat) == (Ask.POWER, 0)
    assert ui.prompt


def test_skipping_ahead_is_nowhere_near_a_button_that_spends():
    ui = window_at("build", [None, "normal"], plants=(18,), cities=1, bot_speed="slow")
    spending = [ui.control(name).box for name in ("main", "quiet")]
    ui.click("main")
    assert not any(ui.control("skip").box.overlaps(box) for box in spending)


def test_two_players_never_get_the_same_name():
    ui = Driver()
    ui.click("new", "name0")
    ui.write("volt")
    ui.click("main")
    assert [player.name for player in ui.match.players[:2]] == ["volt", "Volt 2"]
