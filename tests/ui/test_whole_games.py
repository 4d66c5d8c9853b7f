"""Whole games from the menu to the results, through input events alone."""

import re

import pygame
import pytest

from powergrid.history.record import read_record
from powergrid.history.saves import list_saves
from powergrid.host.new_game import first_game
from powergrid.rules import Ask, Bid, Build, Buy, Fuels, Offer, Pass, Phase, Power
from powergrid.ui.kit.dialog import Question
from powergrid.ui.screens.game.scene import GameScene
from powergrid.ui.screens.results.scene import ResultsScene
from powergrid.ui.screens.setup.scene import SetupScene
from powergrid.wording.names import default_players
from powergrid.wording.phrases import plain
from tests.ui.audit import is_fresh
from tests.ui.driver import Driver, new_match
from tests.ui.moves import bot_move, by_keyboard, by_mouse, play_until, tab_to


def unordered(action):
    if isinstance(action, Build):
        return Build(tuple(sorted(action.cities)))
    return Power(tuple(sorted(action.plants)), action.fuel) if isinstance(action, Power) else action


def play_to_the_end(ui, make):
    """Returns the kinds of decision that were made."""
    asked = set()
    ui.until_asked()
    while not ui.table.over:
        before, action = ui.table, bot_move(ui.table)
        asked.add(before.ask)
        make(ui, action)
        assert unordered(ui.match.view(()).entries[before.moves].action) == unordered(action)
        ui.until_asked()
        if ui.game.display.banner:
            ui.click("banner") if make is by_mouse else ui.press("escape")
    ui.until(lambda: isinstance(ui.scene, ResultsScene))
    return asked


def choose_regions(ui, wanted):
    ui.click(*(f"region:{region}" for region in sorted(set(ui.scene.form.regions) ^ set(wanted))))


def test_a_hot_seat_game_with_the_mouse(no_ink):
    ui = Driver()
    ui.click("new", "maps", "map:usa", "players:3", "seat1:person", "seat2:person")
    choose_regions(ui, ["north", "south", "southeast"])
    ui.click("main")
    assert play_to_the_end(ui, by_mouse) == set(Ask) - {Ask.NOTHING, Ask.PLACE}
    winner = ui.match.players[ui.match.replay().timeline.result.ranking[0]]
    assert ui.sees(f"{winner.name.upper()} WINS")
    ui.match.file.wait()
    assert len(read_record(list_saves()[0].path).moves) == ui.table.moves


def test_a_game_against_bots_with_the_mouse_and_then_another(no_ink):
    ui = Driver()
    ui.click("new")
    choose_regions(ui, ["west", "east", "northwest", "southwest"])
    ui.click("main")
    assert [player.bot for player in ui.match.players] == [None, "normal", "normal", "normal"]
    play_to_the_end(ui, by_mouse)
    ui.wait(600)
    assert isinstance(ui.scene, ResultsScene)  # the results stay
    ui.click("main")
    assert isinstance(ui.scene, SetupScene)
    ui.click("main")
    assert ui.table.round == 1


def test_a_whole_game_by_keyboard(no_ink):
    ui = Driver()
    ui.press("enter")
    wanted = {"west", "east", "northwest"}
    for name in ["players:2", "seat1:person"]:
        tab_to(ui, name)
        ui.press("space")
    for region in sorted(set(ui.scene.form.regions) ^ wanted):
        tab_to(ui, f"region:{region}")
        ui.press("space")
    ui.press("enter")
    assert play_to_the_end(ui, by_keyboard) == set(Ask) - {Ask.NOTHING, Ask.PLACE}
    assert ui.clicks == 0


def test_a_typical_round_takes_no_more_than_seven_clicks():
    def third_round(table):
        return table.round == 3

    match = play_until(new_match(2), third_round)
    me = match.table.seat
    match.table.money[me] = 150
    ui = Driver(match)

    def rival(*answers):
        """The other seat's moves, which are not this player's clicks."""
        answers = list(answers)
        while ui.table.seat != me and ui.table.round == 3:
            other = Pass() if ui.table.phase is Phase.AUCTION else bot_move(ui.table)
            match.submit(answers.pop(0) if answers else other)
        ui.wait()

    plant = ui.table.offer[0]
    ui.click(f"plant:{plant}", "main")
    rival(Bid(plant + 1))
    ui.click("main")
    rival()
    ui.click("main")
    rival()
    ui.click("cheapest:2", "main")
    rival()
    ui.click("main")
    mine = [entry.action for entry in match.view(()).entries if entry.seat == me][-5:]
    assert [type(action) for action in mine] == [Offer, Bid, Buy, Build, Power]
    assert mine[2].fuel != Fuels()
    assert len(mine[3].cities) == 2
    assert ui.clicks == 7


@pytest.mark.parametrize("seed", [1, 2])
def test_the_first_game_can_be_finished_by_doing_what_the_coach_says(seed, no_ink):
    ui = Driver(first_game(default_players([None, "easy", "easy"]), seed))
    learnt = {}

    def read():
        while page := ui.game.coach.page:
            assert ui.sees(page.title.upper())
            for ask in {ui.table.ask, Ask.AUCTION if "may pass" in plain(page.text) else None}:
                learnt[ask] = learnt.get(ask, "") + plain(page.text)
            ui.click("coach:next")

    ui.until(lambda: read() or ui.prompt)
    while not ui.table.over:
        table = ui.table
        advice, cities = learnt[table.ask], len(table.cities[table.seat])  # nothing comes untaught
        if (
            table.ask is Ask.AUCTION
            and table.capacity(table.seat) > cities
            and "may pass" in advice
        ):
            ui.click("quiet")
        elif table.ask is Ask.AUCTION:
            assert "Click a plant in the top row" in advice
            affordable = [plant for plant in table.offer if plant <= table.money[table.seat]]
            ui.click(f"plant:{affordable[-1]}", "main")
        elif table.ask is Ask.BID:
            assert re.search("“(.+?)” leaves this auction", advice)[1] in ui.texts()
            ui.click("quiet")
        elif table.ask is Ask.BUILD:
            for _ in range(table.capacity(table.seat) - cities):
                basket = ui.game.prompter.basket
                gold = [
                    c
                    for c, n in basket.prices.items()
                    if basket.total + n <= table.money[table.seat]
                ]
                ui.click(*(f"city:{city}" for city in sorted(gold, key=basket.prices.get)[:1]))
            ui.click("main")
        else:
            assert "amber button" in advice
            ui.click("main")
        if isinstance(ui.scene, Question):
            ui.click("main")
        assert ui.table.moves > table.moves
        ui.until(lambda: read() or ui.prompt or ui.table.over)
    assert ui.match.replay().timeline.result.powered[0] >= 3
    assert ui.table.rules.name == "beginner"


def test_learn_to_play_starts_the_first_game_against_easy_bots():
    ui = Driver()
    ui.click("learn", "main")
    assert isinstance(ui.scene, GameScene)
    assert [player.bot for player in ui.match.players] == [None, "easy", "easy"]
    assert ui.sees("WELCOME")


@pytest.mark.parametrize(
    ("map", "edition"), [("germany-recharged", "recharged"), ("usa", "classic")]
)
def test_no_part_of_the_screen_is_ever_stale(map, edition):
    ui = Driver(new_match([None, "normal", "normal"], map, edition), animations=True)
    ui.until_asked()
    while ui.table.round < 4:
        by_mouse(ui, bot_move(ui.table))
        ui.wait(0.3)
        assert is_fresh(ui), f"at move {ui.table.moves}"
        ui.until_asked()


def test_a_window_that_spreads_its_drawing_over_frames_ends_up_with_the_same_picture():
    ui = Driver(new_match(3, regions=["west", "east", "southwest"]))
    ui.app.patient = ui.game.display.board.patient = False
    while ui.table.round < 3:
        by_mouse(ui, bot_move(ui.table))
        ui.until_asked()
    hurried = pygame.image.tobytes(ui.app.surface, "RGB")
    ui.game.display.board.patient = True
    ui.app.repaint()
    ui.app.draw()
    assert hurried == pygame.image.tobytes(ui.app.surface, "RGB")
