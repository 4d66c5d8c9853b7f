"""Whatever sets a game apart is said before it, during it and after it."""

from pathlib import Path

from msgspec.structs import replace

from powergrid.history.record import read_record
from powergrid.host.replay import Replay
from powergrid.host.seeds import Seed
from powergrid.rules import Ask
from powergrid.rules.sites import add_houses
from powergrid.ui.dialogs.briefing import Briefing
from powergrid.wording.differences import headlines
from tests.ui.driver import Driver, match_at, new_match
from tests.ui.moves import bot_move, play_until
from tests.ui.positions import REGIONS, window_at

SAMPLES = Path(__file__).parents[1] / "rules" / "samples"


def started(*how, **more):
    ui = Driver()
    ui.app.go.play(lambda: new_match(*how, **more))
    ui.wait()
    return ui


def test_a_plain_game_has_no_card():
    ui = started(3)
    assert ui.scene is ui.game
    assert not ui.has("differences")


def test_the_card_comes_before_the_first_move_and_can_be_opened_again():
    ui = started(["easy", "easy", None], "korea", house={"start_money": 80, "start_oil": 5})
    for _ in range(2):
        assert isinstance(ui.scene, Briefing)
        assert ui.sees("House rule Everyone starts with 80 Elektro.")
        assert ui.sees("House rule The market starts with 5 oil.")
        assert ui.sees("There are two fuel markets.")
        assert not ui.sees("The refill of")
        assert ui.table.moves == 0
        ui.app.pop()
        ui.app.draw()
        ui.app.frame([ui.key_event("d")], 0)
        ui.app.draw()


def test_the_card_waits_for_the_terrain_and_the_bots_wait_for_the_card():
    ui = Driver()
    ui.app.patient = False
    ui.app.go.play(lambda: new_match(["easy", "easy", "easy"], "korea"))
    assert ui.scene is ui.game
    ui.until(lambda: isinstance(ui.scene, Briefing))
    assert ui.game.display.board.painted
    assert ui.table.moves == 0


def test_a_long_chapter_scrolls_to_its_end_before_the_page_turns():
    ui = Driver(new_match(4, "northern-europe"), larger_text=True)
    ui.press("f1")
    seen = set()
    while ui.scene.chapter == "auction":
        seen.update(ui.texts())
        ui.press("pagedown")
    assert sum(text.startswith("Plant ") for text in seen) == 8  # two for each region in play


def test_the_status_names_the_step_that_is_about_to_begin():
    ui = Driver(match_at(read_record(SAMPLES / "refill-before-step3.json"), 18))
    assert ui.table.step == 1
    assert ui.sees("Step 3 is next")
    assert not ui.sees("Step 2")
    assert window_at("build", cities=6).sees("Step 2 at 7: 1 to go")
    assert window_at("build", cities=7).sees("Step 2 is next")


def test_the_status_follows_a_step_2_by_card_and_an_order_after_the_auction():
    match = new_match(4, house={"step2_by_card": True, "order_after_auction": True})
    add_houses(match.table, 0, match.table.area.names[:2])
    ui = Driver(match)
    assert ui.sees(f"Step 2 in {ui.table.pile} draws")
    assert ui.sees("Auction Order Fuel Build Power")


def test_a_serious_game_says_so_and_refuses_hints_and_rewinds():
    ui = started(3, serious=True)
    assert ui.sees("No hints and no rewinds.")
    ui.press("enter")
    play_until(ui.match, lambda table: table.ask is Ask.BUY)
    ui.press("h", "ctrl+z")
    assert (ui.scene, ui.table.ask, ui.game.adviser.hint) == (ui.game, Ask.BUY, None)
    assert ui.sees("Serious game")
    assert ui.control("undo").off == "A serious game has no rewinds."
    ui.click("menu", "replay")
    assert ui.control("main").off == "A serious game has no rewinds."


def test_the_results_name_the_house_rules_and_only_then_the_seed():
    match = new_match(3, seed=4711, house={"end_cities": 4}, serious=True)
    match.submit(bot_move(match.table))
    assert match.replay().seed() is None
    ui = Driver(play_until(match, lambda table: table.over))
    ui.click("main")
    assert ui.sees("Seed 4711 House rules · Serious game The game ends at city 4.")
    record = match.record()
    assert Replay(replace(record, setup=replace(record.setup, seed=0))).seed() is None
    chosen = new_match(3, seed=4711, house={"end_cities": 4}, regions=REGIONS[3])
    seed = Seed.read(play_until(chosen, lambda table: table.over).replay().seed())
    assert (seed.number, set(seed.regions_in(chosen.table.rules))) == (4711, set(REGIONS[3]))


def test_a_step_3_card_that_is_shuffled_in_is_not_promised_for_a_certain_draw():
    match = new_match(4, house={"rising_deal": "30,35"})
    match.table.step = 2
    assert Driver(match).sees("Step 3 within")


def test_the_card_names_no_city_that_is_out_of_play():
    named = 0
    for seed in range(2):
        table = new_match(2, "south-africa", seed=seed).table
        said = " ".join(str(line.text) for line in headlines(table.rules))
        cities = {city.name for city in table.area.board.cities if city.name in said}
        assert cities <= set(table.area.names)
        named += len(cities)
    assert named
