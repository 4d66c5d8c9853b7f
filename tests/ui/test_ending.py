"""The ceremony, the results and the clocks."""

from functools import cache
from pathlib import Path

import pytest
from msgspec.structs import replace

from powergrid.history.record import read_record
from powergrid.history.schema import Player
from powergrid.history.statistics import PlantBought
from powergrid.history.times import Times
from powergrid.host.replay import Replay
from powergrid.rules import Offer
from powergrid.ui.screens.results.ceremony import Ceremony
from powergrid.ui.screens.results.scene import ResultsScene
from powergrid.wording.durations import on_a_clock, roughly
from powergrid.wording.phrases import as_phrase
from tests.ui.audit import covered, faults, is_fresh
from tests.ui.driver import Driver, match_at, new_match
from tests.ui.test_layout import SIZES, whole_game

SAMPLES = Path(__file__).parents[1] / "history" / "samples"


@cache
def finished():
    record = read_record(SAMPLES / "finished" / "classic-germany.json")
    seats = tuple(Player(f"Seat {seat}", seat) for seat in range(len(record.players)))
    return replace(record, players=seats)


def at_the_last_move(**settings):
    record = finished()
    ui = Driver(match_at(record, len(record.moves) - 1), **settings)
    ui.game.play(record.moves[-1].action)
    ui.wait(0)
    return ui


def results(record, size=SIZES[1], **settings):
    ui = Driver(None, size, **settings)
    ui.app.results(Replay(record))
    ui.wait()
    return ui


def test_networks_are_counted_from_the_last_to_the_winner_who_is_told_only_then():
    ui = at_the_last_move(animations=True, helps=False)
    ceremony, result, order = ui.scene, Replay(finished()).timeline.result, []
    assert isinstance(ceremony, Ceremony)
    while not ceremony.crowned:
        assert not ui.sees("WINS")
        order += [s for s in result.ranking if s not in order and ui.sees(f"Seat {s}")]
        ui.wait(0.7)
    assert order == list(reversed(result.ranking))
    assert ui.sees(f"SEAT {result.ranking[0]} WINS")
    assert [ceremony.counted(seat) for seat in range(len(order))] == list(result.cities)
    assert set(map(str, result.powered)) <= {t.text for t in ui.app.labels() if t.rect.x > 1200}
    ui.wait(10)
    assert not ui.app.frame([], 1)  # it has come to rest
    ui.click("main")
    assert isinstance(ui.scene, ResultsScene)


@pytest.mark.parametrize("skip", ["escape", "space", "enter", (300, 300)], ids=str)
def test_the_ceremony_can_be_skipped(skip):
    ui = results(finished())
    ui.scene.hold_ceremony()
    ui.wait()
    ui.press(skip) if isinstance(skip, str) else ui.click(skip)
    assert isinstance(ui.scene, ResultsScene)


def test_without_animations_there_is_no_ceremony():
    ui = at_the_last_move(helps=False)
    ui.wait(3)
    assert isinstance(ui.scene, ResultsScene)


def test_the_results_tell_what_each_plant_and_city_cost_also_by_keyboard():
    ui = results(finished())
    account = ui.scene.ending.accounts[0]
    plant, city = account.plants[0], account.built[-1]
    assert f"Bought in round 1 for {plant.price}" in ui.tip(f"bought:{plant.plant}")
    assert ui.control(f"bought:{plant.plant}").takes_focus
    if ui.has("page:cities"):
        ui.press("2")
    assert f"links {city.links} + house {city.house}" in ui.tip(f"built:0:{city.city}")
    assert ui.sees(f"{round(sum(c.price for c in account.built) / len(account.built))} per city")
    ui.press("3" if ui.has("page:cities") else "2")
    assert ui.sees("Cities by round")
    assert is_fresh(ui)


def test_the_results_tell_the_time_only_if_it_was_kept():
    assert "Time" not in results(finished()).texts()
    seats = (754,) + (0,) * (len(finished().players) - 1)
    ui = results(replace(finished(), times=Times(3900, seats)))
    assert {"Time", "12:34"} <= set(ui.texts())
    assert ui.sees("1 h 5 min")
    since = finished().checkpoints[1]["after_moves"]
    assert results(replace(finished(), times=Times(600, seats, since))).sees("10 min from round 3")


@pytest.mark.parametrize(
    ("players", "language", "larger"),
    [(6, "de", True), (6, "nl", False), (2, "en", True), (2, "de", False)],
)
def test_the_ceremony_and_every_page_of_the_results_fit(players, language, larger):
    record = replace(whole_game("usa", players), times=Times(9000, (4000,) * players, 90))
    ui = results(record, SIZES[larger], language=language, larger_text=larger)
    ui.scene.notes[0] = as_phrase("1520 (+12)")
    for page in "123":
        ui.press(page)
        assert faults(ui) + covered(ui) == []
    ui.scene.hold_ceremony()
    ui.wait(0)
    while not ui.scene.crowned:
        ui.wait(4)
        assert faults(ui) == []


@pytest.mark.parametrize("plants", [0, 12, 30])
def test_the_plants_of_a_very_long_game_fit(plants):
    ui = Driver(None, SIZES[0])
    scene = ResultsScene(ui.app, Replay(whole_game("usa", 2)))
    bought = [PlantBought(n + 1, n + 3, n + 10) for n in range(37)]
    first, second = scene.ending.accounts
    scene.ending.accounts = (
        replace(first, plants=bought[:plants]),
        replace(second, plants=bought[30:]),
    )
    ui.app.push(scene)
    ui.wait()
    assert sum(c.id.startswith("bought:") for c in ui.app.input.controls) == plants + 7
    assert faults(ui) == []


def test_a_clock_counts_down_and_nudges_once_for_each_allowance_but_never_moves():
    ui = Driver(new_match(3), clock=30)
    seat = ui.table.seat
    ui.wait(20)
    assert {"0:20", "0:10"} <= set(ui.texts())
    assert ui.app.toast_text is None
    ui.wait(12)
    assert ui.app.toast_text == "Time to decide."
    assert "+0:02" in ui.texts()
    ui.wait(10)
    assert (ui.app.toast_text, ui.table.moves) == (None, 0)
    ui.game.play(Offer(4, 4))
    ui.wait(5)
    assert "0:25" in ui.texts()
    assert "has taken 0:42 so far" in ui.tip(f"clock:{seat}")


def test_clocks_are_optional_and_stand_still_behind_the_menu():
    ui = Driver(new_match([None, "normal"]))
    ui.until_asked()
    assert not ui.has("clock:0")
    before = ui.match.stopwatch.seats[0]
    ui.click("menu", after=0)
    ui.click("settings", "allowed:60", after=100)
    assert ui.match.stopwatch.seats[0] == before
    while ui.scene is not ui.game:
        ui.press("escape")
    assert (ui.has("clock:0"), ui.has("clock:1")) == (True, False)


@pytest.mark.parametrize(("map", "language"), [("germany", "de"), ("usa", "nl"), ("benelux", "en")])
def test_six_clocks_fit(map, language):
    ui = Driver(new_match(6, map), SIZES[0], clock=15, language=language, larger_text=True)
    ui.match.stopwatch.seats[:] = [59, 600, 1800, 3599, 3600, 9000]
    ui.wait(700)
    assert faults(ui) + covered(ui) == []


def test_lengths_of_time():
    assert [on_a_clock(s) for s in (7.9, 750, 3723)] == ["0:07", "12:30", "1:02:03"]
    assert [roughly(s) for s in (30, 100, 3590)] == ["30 s", "2 min", "1 h 0 min"]
