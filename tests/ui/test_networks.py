"""Houses and networks on the board, its lettering, and the scales of the fuel market."""

from itertools import combinations
from pathlib import Path

import pygame
import pytest

from powergrid.history.record import read_record
from powergrid.host.replay import Replay
from powergrid.maps.catalogue import load_map
from powergrid.rules import Ask, Build, Fuel, Fuels
from powergrid.ui.board.backdrop import Backdrop
from powergrid.ui.board.view import Overlay
from powergrid.ui.kit import theme
from powergrid.ui.kit.controls import Control
from powergrid.ui.kit.geometry import Box
from powergrid.ui.kit.paint.canvas import Canvas
from powergrid.ui.pieces.tokens import player_house
from powergrid.ui.table.fuel_tracks import lanes
from powergrid.ui.table.networks import position_overlay
from powergrid.ui.table.view import View
from powergrid.user.settings import Settings
from tests.ui.audit import faults, is_fresh
from tests.ui.driver import Driver, new_match
from tests.ui.positions import window_at

BOARDS = Path(__file__).parents[1] / "history" / "samples" / "boards"


def on_link(ui, a, b):
    """The colour of a link a third of the way from one end of it."""
    board, frame = ui.game.display.board, ui.game.display.places.board
    (ax, ay), (bx, by) = board.city_at(frame, a), board.city_at(frame, b)
    return ui.app.surface.get_at(ui.pixel(((2 * ax + bx) / 3, (2 * ay + by) / 3)))


def two_networks():
    rivals = {1: ((), None, ("Bremen", "Hannover"))}
    return window_at(Ask.POWER, cities=("Kassel", "Trier", "Osnabrück"), rivals=rivals)


def test_a_network_follows_the_ways_that_were_paid_for_in_its_colour():
    ui = two_networks()
    assert position_overlay(ui.game.view()).networks[0].ways == (
        ("Kassel", ()),
        ("Trier", ("Kassel", "Frankfurt (Main)", "Wiesbaden", "Trier")),
        ("Osnabrück", ("Kassel", "Osnabrück")),
    )
    assert on_link(ui, "Osnabrück", "Kassel") == pygame.Color(theme.PLAYER_COLORS[0])
    assert on_link(ui, "Hannover", "Bremen") == pygame.Color(theme.PLAYER_COLORS[1])


def test_pointing_at_a_player_or_giving_the_focus_darkens_all_other_networks():
    ui = two_networks()
    own, other = (
        sum(on_link(ui, *ends)) for ends in (("Hannover", "Bremen"), ("Osnabrück", "Kassel"))
    )
    ui.point((ui.control("player:1").box.cx, ui.control("player:1").box.y + 10))
    assert sum(on_link(ui, "Hannover", "Bremen")) >= own
    assert sum(on_link(ui, "Osnabrück", "Kassel")) < other * 0.8
    assert is_fresh(ui)
    ui.point("main")
    assert sum(on_link(ui, "Osnabrück", "Kassel")) == other
    ui.app.input.focus = "player:0"
    ui.press("tab")
    assert sum(on_link(ui, "Osnabrück", "Kassel")) < other * 0.8


def test_a_second_network_is_joined_to_nothing():
    replay = Replay(read_record(BOARDS / "japan.json"))
    networks = position_overlay(View(replay.view(), Settings())).networks
    starts = [sum(not way for _city, way in network.ways) for network in networks]
    seconds = replay.timeline.table.second_networks
    assert seconds
    assert starts == [1 + (seat in seconds) for seat in range(len(networks))]


def test_the_houses_differ_without_their_colours():
    def dark_pixels(color):
        canvas = Canvas(pygame.Surface((19, 19), depth=32), 1)
        player_house(canvas, color, (9.5, 9.5), 19)
        places = ((x, y) for x in range(19) for y in range(19))
        return {at for at in places if max(canvas.surface.get_at(at)[:3]) < 128}

    assert all(len(a ^ b) >= 8 for a, b in combinations(map(dark_pixels, range(6)), 2))


@pytest.mark.parametrize("map", ["germany", "usa", "korea", "bremen"])
def test_larger_text_enlarges_most_names_and_costs(map):
    map = load_map(map)
    lettering = Backdrop(map, frozenset(map.board.regions), larger=True).lettering
    costs = [cost.growth for cost in lettering.costs.values()] or [*lettering.tolls.values()]
    for growths in [name.growth for name in lettering.names.values()], costs:
        assert growths.count(1.25) > 0.7 * len(growths)


def test_the_setting_enlarges_the_map_at_once_and_no_name_lies_over_a_cost():
    ui = Driver(new_match(6))

    def height():
        return next(label.rect.h for label in ui.app.labels() if label.text == "Flensburg")

    before = height()
    ui.app.change_settings(larger_text=True)
    ui.wait()
    assert height() >= before * 1.2
    assert faults(ui) == []
    board, frame, boxes = ui.game.display.board, ui.game.display.places.board, []
    everywhere = Overlay(frozenset(board.map.board.regions))
    canvas = Canvas(ui.app.surface, ui.app.scale, larger=True)
    board.draw(canvas, frame, everywhere, lambda city, box: boxes.append(box) or Control(city, box))
    lens, across = board.camera.lens(frame), 13 * board.marker(frame)
    for at, growth in board.backdrop(everywhere.in_play).lettering.costs.values():
        cost = Box.around(lens.to_screen(at), across * growth, across * growth)
        assert not any(box.inset(2).overlaps(cost) for box in boxes)


def test_the_prices_of_uranium_lie_below_it_away_from_the_garbage():
    rows = {lane.fuel: lane for lane in lanes(Box(0, 0, 384, 154), new_match(3).table.rules)}
    uranium, garbage = rows[Fuel.URANIUM], rows[Fuel.GARBAGE]
    assert garbage.box.bottom < uranium.band.y < uranium.box.bottom < uranium.prices_y
    assert uranium.prices_y + 5 < uranium.band.bottom < 154


def test_on_korea_the_buttons_keep_off_the_land_and_a_short_refill_off_the_track():
    match = new_match(6, "korea")
    match.table.fuel[0] = Fuels(coal=match.table.supply.coal)
    ui = Driver(match)
    frame, board = ui.game.display.places.board, ui.game.display.board
    lens = board.camera.lens(frame)
    coast = [
        lens.to_screen(at)
        for region in ui.table.area.regions
        for line in board.map.layout.regions[region].outlines
        for at in line
    ]
    for name in "undo", "hint", "zoom:in", "zoom:out":
        assert not any(map(ui.control(name).box.holds, coast))
    spaces = [
        s.box for lane in lanes(ui.game.display.places.fuel, ui.table.rules) for s in lane.spaces
    ]
    refills = [label.rect for label in ui.app.labels() if label.text == "+0"]
    assert len(refills) == 2
    assert not any(Box(*rect).inset(-2).overlaps(space) for rect in refills for space in spaces)


def test_a_house_that_is_taken_back_takes_its_way_with_it():
    ui = window_at(Ask.BUILD, cities=("Kassel",))
    bare = on_link(ui, "Osnabrück", "Kassel")
    ui.match.submit(Build(("Osnabrück",)))
    ui.wait()
    assert on_link(ui, "Osnabrück", "Kassel") == pygame.Color(theme.PLAYER_COLORS[0]) != bare
    ui.press("ctrl+z", "backspace")
    assert on_link(ui, "Osnabrück", "Kassel") == bare


@pytest.mark.parametrize("language", ["en", "de", "nl"])
def test_a_new_step_is_announced_clear_of_the_map_and_the_sheet_while_building(language):
    ui = window_at(Ask.BUILD, step=3, language=language, larger_text=True)
    ui.game.display.banner = 3, 9
    ui.app.repaint()
    ui.wait()
    places, banner = ui.game.display.places, ui.control("banner").box
    assert not any(map(banner.overlaps, (places.board, places.decision)))
    assert [fault for fault in faults(ui) if not fault.startswith("overlap")] == []
