"""A player's own maps can be chosen in set-up, and are played on the game screen."""

from itertools import combinations
from random import Random

import pygame
import pytest

from powergrid.cli import main
from powergrid.maps.catalogue import load_map
from powergrid.maps.packing import pack_map
from powergrid.maps.starter import new_map
from powergrid.rules import Ask, player_counts
from powergrid.ui.kit.dialog import Notice
from powergrid.ui.screens.game.scene import GameScene
from powergrid.ui.screens.results.scene import ResultsScene
from powergrid.ui.screens.setup.scene import SetupScene
from tests.maps.drawn import needs_tiled, random_board, saved_by_tiled, small
from tests.ui.driver import Driver, new_match
from tests.ui.moves import bot_move, by_mouse, play_until


@pytest.fixture
def folder(home):
    (home / "maps").mkdir(parents=True)
    return home / "maps"


def set_up():
    ui = Driver()
    ui.click("new")
    return ui


def tile(ui, name):
    """A map's place in the browser, once it is in view and has been read."""
    if ui.has("house"):
        ui.click("maps")
    item = ui.scene.shelf.find(name)
    ui.until(lambda: item.picture or item.faults)
    ui.press("home" if item.entry.bundled else "end")
    return f"map:{name}"


def red_map():
    drawn = small()
    drawn.give(drawn.root, title="Mars")
    for region in "ABC":
        drawn.give(drawn[region], color="#ff0000")
    return drawn


def looks_red(ui, control):
    box = ui.control(control).box
    middle = pygame.Rect(box.x + 50, box.y + 40, 40, 30)
    red, green, blue, _alpha = pygame.transform.average_color(ui.app.surface, middle)
    return red > 1.5 * max(green, blue)


def broken_map():
    drawn = small()
    drawn.give(drawn["A1", "A2"], cost="much")
    drawn.remove(("C1", "C2"))
    return drawn


@pytest.mark.parametrize("name", ["mars.tmx", "planets/mars.tmx"])
def test_a_map_in_the_users_folder_has_a_thumbnail_and_is_played(name, folder):
    (folder / "planets").mkdir()
    red_map().save(folder, name)
    ui = set_up()
    assert not looks_red(ui, tile(ui, "germany"))
    assert looks_red(ui, tile(ui, "mars")) and "Mars" in ui.texts()
    ui.click("map:mars", "main")
    assert ui.match.record().map.board.title == "Mars" and "A1" in ui.texts()


@pytest.mark.parametrize("form", ["tmx", pytest.param("json", marks=needs_tiled)])
@pytest.mark.parametrize("screen", [Driver, set_up])
def test_a_dropped_map_is_chosen_in_set_up(screen, form, tmp_path):
    path = red_map().save(tmp_path)
    path = path if form == "tmx" else saved_by_tiled(path, tmp_path, form)
    ui = screen()
    ui.drop(path)
    assert [type(scene) for scene in ui.app.scenes[1:]] == [SetupScene]
    assert ui.sees("MARS") and looks_red(ui, tile(ui, str(path)))
    ui.click("back", "main")
    assert ui.match.record().map.board.title == "Mars"


def test_a_map_that_is_dropped_again_is_read_again(tmp_path):
    ui = set_up()
    ui.drop(small().save(tmp_path))
    ui.drop(red_map().save(tmp_path))
    assert ui.scene.form.map.board.title == "Mars"
    assert sum(not item.entry.bundled for item in ui.scene.shelf.items) == 1


@pytest.mark.parametrize("dropped", [False, True])
def test_a_broken_map_shows_every_fault_and_is_not_chosen(dropped, folder, tmp_path):
    path = broken_map().save(tmp_path if dropped else folder, "bad.tmx")
    ui = set_up()
    if dropped:
        ui.drop(path)
    else:
        assert '"much"' in ui.tip(tile(ui, "bad"))
        ui.click("map:bad")
    assert isinstance(ui.scene, Notice)
    assert ui.sees('"much"') and ui.sees('"C1"') and ui.sees("cut off")
    ui.press(*["escape"] * (1 if dropped else 2))
    assert ui.scene.form.map.name == "germany"


def test_set_up_offers_only_counts_that_can_finish(tmp_path):
    drawn = random_board(1, 4, 4, 1)  # 16 cities: two, three and four players need more
    ui = set_up()
    ui.drop(drawn.save(tmp_path))
    assert [n for n in range(2, 7) if not ui.control(f"players:{n}").off] == [5, 6]
    ui.click("players:3")
    assert "too few cities" in ui.app.toast_text
    ui.click("main")
    assert len(ui.match.players) == 5


def test_set_up_starts_only_with_regions_that_can_finish(tmp_path):
    drawn = random_board(1, 13, 4, 5)  # in a row, with 8, 12, 8, 12 and 12 cities
    drawn.give(drawn.root, regions_in_play=2, end_cities=21)
    ui = set_up()
    ui.drop(drawn.save(tmp_path))
    plan, playable = ui.scene.form, []
    for pair in combinations(plan.map.board.regions, 2):
        ui.click(*(f"region:{name}" for name in sorted(set(pair) ^ set(plan.regions))))
        if not ui.control("main").off:
            playable.append(pair)
    assert playable == [("R3", "R4")]
    ui.click("region:R4", "shuffle", "main")
    assert sorted(ui.match.record().setup.regions) == ["R3", "R4"]


def show_whole_game(ui, every):
    """Bots' moves, with the screen drawn now and then and for each kind of decision."""
    asked = set()
    while not ui.table.over:
        if ui.table.moves % every == 0 or ui.table.ask not in asked:
            asked.add(ui.table.ask)
            ui.wait()
            assert isinstance(ui.scene, GameScene) and ui.has("main")
        assert ui.table.round < 60
        ui.match.submit(bot_move(ui.table))
    ui.wait()
    ui.click("main")
    assert isinstance(ui.scene, ResultsScene)


@pytest.mark.parametrize(
    ("seed", "regions", "rows", "aspect"),
    [(0, 10, 2, 3), (5, 1, 12, 0.5), (7, 6, 4, 1), (1, 7, 8, 2.5)],
    ids=["flat and crowded", "tall", "usual", "large"],
)
def test_a_random_board_is_drawn_through_a_game_to_its_results(
    tmp_path, monkeypatch, seed, regions, rows, aspect
):
    columns = regions * -(-24 // (rows * min(3, regions)))
    path = random_board(seed, columns, rows, regions, aspect).save(tmp_path)
    map_ = load_map(str(path))
    monkeypatch.setattr("tests.ui.driver.load_map", lambda _path: map_)  # it is slow to lay out
    players = Random(seed).choice(player_counts(map_.board))
    ui = Driver(new_match(players, path, seed=seed))
    cities, frame = ui.table.area.names, ui.game.display.places.board
    assert all(frame.contains(ui.control(f"city:{city}").box) for city in cities)
    show_whole_game(ui, every=40)
    assert all(ui.sees(player.name) for player in ui.match.players)
    ui.app.close()


def test_bots_play_the_starter_in_the_window_to_its_results(tmp_path):
    ui = Driver(new_match(["easy", "normal", "normal"], new_map(tmp_path / "isle.tmx")))
    ui.until(lambda: isinstance(ui.scene, ResultsScene))
    assert max(map(len, ui.table.cities)) >= ui.table.rules.end_cities
    ui.app.close()


def test_420_cities_are_dots_until_the_board_is_zoomed(tmp_path):
    match = new_match(4, random_board(3, 21, 20, 7).save(tmp_path))
    ui = Driver(play_until(match, lambda table: table.ask == Ask.BUILD and table.round == 2))
    board, frame = ui.game.display.board, ui.game.display.places.board
    names = set(board.map.layout.sites)

    def written_at(point, reach):
        near = pygame.Rect(point[0] - reach, point[1] - 4, 2 * reach, 8)
        return [label.text for label in ui.app.labels() if near.collidepoint(label.rect.center)]

    on_board = {label.text for label in ui.app.labels() if frame.holds(label.rect.center)}
    assert len(names) == 420 and not names & on_board
    assert all(ui.control(f"city:{city}").box.w < 20 for city in ui.table.area.names)
    move, prices = bot_move(ui.table), ui.game.prompter.marks(ui.game.view()).basket.prices
    city = move.cities[0]
    ui.point(f"city:{city}")
    ui.wheel(8)
    ui.wait()
    ui.wait()
    assert city in ui.texts()
    assert str(prices[city]) in written_at(board.city_at(frame, city), 30)
    lens, live = board.camera.lens(frame), set(ui.table.area.names)
    costs = [
        (link.cost, at)
        for link, track in zip(board.map.board.links, board.map.layout.tracks, strict=True)
        if {link.a, link.b} <= live and frame.holds(at := lens.to_screen(track.badge))
    ]
    assert len(costs) > 10 and all(str(cost) in written_at(at, 4) for cost, at in costs)
    seat = ui.table.seat
    by_mouse(ui, type(move)((city,)))
    assert ui.table.houses[ui.table.area.index[city]] == (seat,)


def test_a_copy_is_told_from_its_original(folder):
    drawn = small()
    drawn.give(drawn.root, title="Germany")
    for place in "one", "two":
        (folder / place).mkdir()
        drawn.save(folder / place, "mine.tmx")
    ui = set_up()
    tile(ui, "mine")
    assert ui.sees("one/mine.tmx") and ui.sees("two/mine.tmx")
    ui.click("map:mine")
    assert ui.sees("GERMANY one/mine.tmx")


def test_a_dropped_pack_opens_and_says_who_made_it(tmp_path):
    pack = pack_map(small().save(tmp_path), tmp_path / "gift.zip", "Ada", "Three rows")
    ui = Driver()
    ui.drop(pack.path)
    ui.until(lambda: ui.scene.form.map.board.title == "map")
    tip = ui.tip("map")
    assert "By Ada" in tip and "Three rows" in tip
    ui.click("main")
    assert ui.table.area.board.regions == ("A", "B", "C")


def test_a_name_that_cannot_be_drawn_is_warned_of():
    ui = set_up()
    ui.click("name0")
    ui.write("Ἀθηνᾶ")
    assert not ui.sees("cannot be drawn")
    ui.write("東京")
    assert ui.sees("cannot be drawn")
    ui.click("main")
    assert "cannot be drawn" in ui.app.toast_text


@pytest.mark.parametrize("command", ["open", "replay"])
def test_a_map_given_as_a_game_is_said_to_be_a_map(command, tmp_path, capsys):
    path = small().save(tmp_path)
    for file in path, pack_map(path, tmp_path / "p.zip").path:
        assert main([command, str(file)]) == 2
        assert "This is a map" in capsys.readouterr().err
