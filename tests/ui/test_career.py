from concurrent.futures import Future
from datetime import date

import pytest
from msgspec.structs import replace

from powergrid.bots import LEVELS
from powergrid.bots.cast import CAST
from powergrid.career.ledger import career_path
from powergrid.career.people import Household
from powergrid.career.ratings import LEVEL_RATINGS
from powergrid.history.record import write_record
from powergrid.history.schema import Player
from powergrid.host.daily import DailyDeal
from powergrid.host.match import Match
from powergrid.ui.kit.paint.shapes import sprite
from powergrid.ui.screens.replay.scene import ReplayScene
from powergrid.wording.cast import style_of
from powergrid.wording.language import LANGUAGES
from tests.career.games import finished, person, table
from tests.history.games import random_game
from tests.ui.audit import covered, faults
from tests.ui.driver import Driver

LONG = "Maximiliane Wolf"
NOTES = {
    "rewinds": [{"seat": 0, "from": 9, "to": 5}],
    "hints": [{"seat": 0, "at": 5}],
    "handovers": [{"seat": 0, "at": 5}],
    "branched_at": 3,
}


@pytest.fixture(autouse=True)
def same_day(monkeypatch, no_ink):
    monkeypatch.setattr(DailyDeal, "today", lambda: DailyDeal(date(2026, 1, 18)))


def tab_to(ui, name):
    for _ in range(60):
        if ui.app.input.focus == name:
            return
        ui.press("tab")
    raise AssertionError(f"Tab never reaches {name}")


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize(("size", "larger"), [((1152, 640), False), ((1280, 720), True)], ids=str)
def test_every_page_of_the_career_fits(language, size, larger):
    ui, found = Driver(size=size, language=language, larger_text=larger), []

    def visit(*names):
        for name in names:
            ui.click(name)
            found.extend(f"{name}: {fault}" for fault in faults(ui) + covered(ui))

    visit("career", "back")
    for n in range(12):
        finished(LONG, f"Wilhelmina Wu {n}", LEVELS[-1], map="baden-wuerttemberg")
    finished(LONG, "expert", "expert", "expert", seed=20260118)
    finished("exec:bot", LONG, map="germany-recharged")
    finished(*LEVELS[:4], LONG, "Spieler 6", map="germany-recharged", **NOTES)
    visit("career", "tab:record", "tab:tour", "tab:games", "rename", "close", "remove", "back")
    visit("daily", "who", "person:0", "close", "back", "games", "back")
    visit("new", "players:5", f"seat4:{LEVELS[-1]}", "even")
    assert [fault for fault in found if "saves" not in fault] == []


def test_the_career_is_worked_by_keyboard_alone():
    for n in range(15):
        finished(*["easy"] * (n % 5), f"P{n}", "normal")
    ui = Driver(size=(1152, 640))
    tab_to(ui, "career")
    ui.press("enter")
    tab_to(ui, next(c.id for c in ui.app.input.controls if c.id.startswith("person:")))
    ui.press(*["up"] * int(ui.app.input.focus.removeprefix("person:")))
    assert ui.scene.person is ui.scene.household.people[0]
    ui.press(*["down"] * 14)
    last = ui.scene.household.people[-1]
    assert (ui.scene.person, ui.app.input.focus) == (last, "person:14")
    ui.press("3")
    tab_to(ui, "tour:usa")
    ui.press("enter")
    form = ui.scene.form
    assert (form.map.name, form.players[0].name) == ("usa", last.name)
    assert [player.bot for player in form.players] == [None, "easy", "easy", "easy"]


def test_the_tour_offers_the_next_level_by_the_boards_own_rules():
    finished("Ann", "normal", map="usa-recharged")
    ui = Driver(house_rules={"start_money": 99})
    ui.click("career", "tab:tour")
    assert ui.sees("Boards won: 1 of 24")
    ui.click("tour:usa-recharged")
    form = ui.scene.form
    assert (form.edition, form.house, form.players[1].bot) == ("recharged", (), "hard")


def test_opponents_at_my_level_follow_the_name_in_the_seat():
    for _ in range(6):
        finished("Ann", "expert", "expert")
    finished("easy", "easy", "easy", "Bob")
    finished("easy", "Bob")
    assert person("Ann").rating > LEVEL_RATINGS["expert"]
    ui = Driver()
    ui.click("career", "main")
    assert [(p.name, p.bot) for p in ui.scene.form.players[:2]] == [("Bob", None), ("Volt", "easy")]
    ui.click("who0", "person:1")
    ui.press("l")
    ann, *bots = ui.scene.form.players
    assert ann.name == "Ann" and {bot.bot for bot in bots} <= set(LEVELS[3:])
    ui.click("seat0:guest", "even")
    assert "rating of 1000" in ui.app.toast_text and not ui.has("who0")
    ui.click("seat0:easy")
    assert ui.control("even").off


def test_a_player_is_renamed_joined_and_removed_also_in_the_last_set_up():
    finished("Ann", "easy")
    finished("Spieler 1", "easy")
    ui = Driver(seats=(Player("Speler 1", 0), Player("Volt", 1, "easy")))
    ui.click("career", "rename")
    ui.write("Ann")
    ui.press("enter")
    assert ui.sees("Ann has a career already") and len(table()) == 2
    ui.press("enter")
    assert (table(), ui.app.settings.seats[0].name) == ({"Ann": (2, 2, 2)}, "Ann")
    assert ui.sees("2 games · 2 wins")
    ui.click("remove")
    ui.press("enter")
    assert "Ann" in table()
    ui.click("remove", "main")
    assert table() == {} and ui.sees("Your career begins")
    ui.click("back", "new")
    assert ui.scene.form.players[0].name == "Player 1"


@pytest.mark.parametrize("hint", [False, True])
def test_the_results_tell_what_the_game_did_to_each_rating(hint):
    game = random_game()
    match = Match.resume(replace(game, moves=game.moves[:-1]))
    if hint:
        match.view_for_hint()
    match.submit(game.moves[-1].action)
    ui = Driver(match)
    ui.game.show_results()
    ui.wait()
    assert career_path().exists()
    winner = person(game.players[game.result["ranking"][0]].name)
    if hint:
        assert (ui.texts().count("Not rated"), ui.sees("hinted"), winner.rating) == (3, True, 1000)
    else:
        assert ui.sees(f"Rating {winner.rating}? (+{winner.rating - 1000})")
    assert faults(ui) == []
    ui.app.close()


def test_a_game_of_the_career_replays_while_its_save_is_there(home):
    write_record(path := home / "saves" / "game.json", random_game())
    ui = Driver()
    ui.click("career", "tab:games", "outing:0")
    assert isinstance(ui.scene, ReplayScene)
    ui.click("back")
    path.unlink()
    ui.click("outing:0")
    assert "no longer" in ui.app.toast_text


def test_a_save_deleted_before_the_career_was_ever_opened_counts():
    finished("Ann", "hard", hints=NOTES["hints"])
    ui = Driver()
    ui.click("games")
    assert ui.sees("hinted") and ui.sees("Ann Person hard Hard")
    assert "Bids boldly" in ui.tip("game:0")
    ui.click("delete:0", "main")
    assert ui.sees("No games yet") and table() == {"Ann": (1, 1, 0)}


def test_a_damaged_career_is_told_of():
    finished("Ann", "hard")
    career_path().write_text("{")
    ui = Driver()
    ui.click("career")
    assert ui.sees("career-broken.json")
    ui.press("enter")
    assert ui.scene.person.name == "Ann"


def test_the_deal_of_the_day_ignores_the_last_set_up():
    finished("expert", "Ann", "expert", "expert")
    finished("Bob", "expert", "expert", "expert", seed=20260118, result={"ranking": [1, 0, 2, 3]})
    ui = Driver(map="usa", rules="beginner", house_rules={"start_money": 99}, hide_money=True)
    ui.click("daily")
    assert ui.sees("Bob: place 2")
    ui.click("who", "person:1", "main")
    record = ui.match.record()
    assert (record.map.name, record.setup.seed, ui.table.money[0]) == ("germany", 20260118, 50)
    assert [p.bot or p.name for p in record.players] == ["Ann", "expert", "expert", "expert"]
    ui.app.close()


def test_every_character_has_a_face_and_a_style_of_its_own():
    Driver()
    faces = [sprite(f"faces/{who.name.lower()}", 24, 24, "#FFFFFF") for who in CAST]
    assert len({bytes(face.get_buffer()) for face in faces}) == len(CAST)
    assert len({style_of(seat, "easy") for seat in range(len(CAST))}) == len(CAST)


def test_the_screen_is_there_while_the_games_are_still_being_read(monkeypatch):
    finished("Ann", "normal", "normal")
    ui, reading = Driver(), Future()
    monkeypatch.setattr("powergrid.ui.screens.career.scene.in_thread", lambda _work: reading)
    ui.app.patient = False
    ui.click("career")
    assert ui.texts() == ["CAREER", "Reading the career…", "Back"]
    reading.set_result(Household.load())
    ui.wait()
    assert ui.sees("Ann") and ui.has("main")


def test_the_names_of_close_levels_do_not_overlap_on_the_graph(monkeypatch):
    for level, rating in ("hard", 1210), ("expert", 1215):
        monkeypatch.setitem(LEVEL_RATINGS, level, rating)
    for _ in range(6):
        finished("Ann", "normal", "normal")
    ui = Driver()
    ui.click("career")
    assert ui.texts().count("1215") == 2
    assert faults(ui) == []
