import pygame
import pytest

from powergrid.maps.catalogue import load_map
from powergrid.rules import deal, rules_for
from tests.ui.setup.screens import fill, set_up


@pytest.fixture(autouse=True)
def clipboard(monkeypatch):
    texts = [""]
    monkeypatch.setattr(pygame.scrap, "put_text", texts.append)
    monkeypatch.setattr(pygame.scrap, "get_text", lambda: texts[-1])
    return texts


def dealt(ui):
    ui.click("main")
    return ui.match.record().setup


def test_a_typed_seed_deals_as_on_the_command_line_whatever_is_chosen_later():
    ui = set_up()
    fill(ui, "seed", "4711")
    ui.click("players:3", "maps", "map:usa")
    board = load_map("usa").board
    assert ui.sees("4711") and dealt(ui) == deal(board, rules_for(board, 3), 4711)


def test_a_copied_seed_gives_a_friend_the_regions_that_were_chosen_too(clipboard):
    mine = set_up("players:3")
    fill(mine, "seed", "4711")
    mine.click("shuffle", "copy-seed")
    assert clipboard[-1].count("-") == 3 and mine.sees(clipboard[-1])
    friend = set_up()
    friend.press("ctrl+v")
    assert friend.control("main").off == "This game is played in 4 regions."
    friend.click("players:3")
    assert dealt(friend) == dealt(mine)


@pytest.mark.parametrize(
    ("text", "reason"), [("seven", "A seed is a number"), ("7-1-2-9", "a map with other regions")]
)
def test_a_bad_seed_keeps_the_game_from_starting(text, reason):
    ui = set_up()
    fill(ui, "seed", text)
    ui.press("tab")
    assert reason in ui.control("main").off and ui.sees(text)
    ui.click("new-seed")
    assert not ui.control("main").off and not ui.sees(text)


def test_people_and_bots_draft_in_the_games_turn_order():
    ui = set_up("seat2:person", "draft")
    asked = []
    while draft := ui.scene.form.drafting:
        assert ui.control("main").off
        open_ = [r for r in ui.scene.form.map.board.regions if not ui.control(f"region:{r}").off]
        asked.append(draft.seat)
        if draft.seat in (0, 2):
            assert ui.sees(f"Player {draft.seat + 1} chooses a region.")
            assert open_ == list(draft.choices)
            ui.click(f"region:{open_[0]}", after=0)
        else:
            assert open_ == []
            ui.wait(1)
    taken, setup = ui.scene.form.draft.taken, dealt(ui)
    assert tuple(asked) == setup.order and sorted(taken) == list(setup.regions)


def test_a_draft_refuses_a_region_apart_and_can_be_given_up():
    ui = set_up("players:2", "seat1:person", "draft", "region:northwest")
    ui.click(ui.scene.board.city_at(ui.control("board").box, "München"))
    assert ui.scene.form.regions == ["northwest"] and "must join" in ui.app.toast_text
    ui.press("escape")
    assert not ui.control("main").off
