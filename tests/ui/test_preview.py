"""The preview follows a map's files, shows what is wrong with them, and starts a game."""

import math
import os

import pygame
import pytest
from pygame.event import Event

from powergrid.cli import main
from powergrid.maps.catalogue import find_map
from powergrid.maps.starter import new_map
from powergrid.ui.kit import theme
from powergrid.ui.kit.window import Window
from powergrid.ui.screens.game.scene import GameScene
from powergrid.ui.screens.menu.scene import MenuScene
from powergrid.ui.screens.preview import watch
from powergrid.ui.screens.preview.scene import PreviewScene
from tests.maps.drawn import headless, needs_tiled, random_board, small, write_image
from tests.ui.driver import Driver, new_match


def preview(path, **options):
    ui = Driver(**options)
    ui.app.preview(find_map(str(path)))
    ui.wait()
    return ui


def settle(ui, seconds=0.75):
    for _ in range(round(seconds / 0.25)):
        ui.wait(0.25)


def board_pixels(ui):
    frame = ui.scene.places.board.inset(4)
    return pygame.image.tobytes(ui.app.surface.subsurface([round(n) for n in frame]), "RGB")


def city_at(ui, city):
    return ui.scene.picture.board.city_at(ui.scene.places.board, city)


def color_at(ui, point):
    return ui.app.surface.get_at(ui.pixel(point))[:3]


def without_cost(drawn, *links):
    for link in links:
        drawn.give(drawn[link], cost=None)
    return drawn


def with_many_faults():
    drawn = random_board(1, 6, 6, 3)
    return without_cost(drawn, *[name for name in drawn.objects if isinstance(name, tuple)][:30])


@pytest.fixture
def drawn():
    return small()


@pytest.fixture
def ui(drawn, tmp_path):
    return preview(drawn.save(tmp_path))


def test_it_says_what_the_map_is(ui):
    assert ui.sees("21 Cities 3 Regions")
    assert ui.sees("20 Links 0–10 Link costs 2, 3, 4, 5, 6 Players")
    assert ui.sees("7 A 7 B 7 C")
    assert {"NO FAULTS", "A1", "C7", "map.tmx"} <= set(ui.texts())


@pytest.mark.parametrize("name", ["germany", "usa"])
def test_the_board_has_the_room_that_a_game_gives_it(name):
    game = Driver(new_match(4, name)).game.display.places
    frame = preview(name).scene.places.board
    assert frame[:3] == game.board[:3]
    assert frame.bottom in (game.board.bottom, game.log.bottom)


def test_a_save_is_shown(ui, drawn, tmp_path):
    drawn.set(drawn["B4"], name="Zürich")
    drawn.save(tmp_path)
    settle(ui)
    assert "Zürich" in ui.texts() and "B4" not in ui.texts()


def test_a_save_of_the_same_size_and_time_is_noticed(ui, drawn, tmp_path):
    path, before = tmp_path / "map.tmx", (tmp_path / "map.tmx").stat()
    drawn.set(drawn["B4"], name="Z9")
    beside = drawn.save(tmp_path, "map.tmx.new")
    os.utime(beside, ns=(before.st_atime_ns, before.st_mtime_ns))
    beside.replace(path)
    settle(ui)
    assert "Z9" in ui.texts()


def test_nothing_is_read_or_drawn_while_nothing_is_saved(ui):
    report = ui.scene.report
    assert not any(ui.app.frame([], 0.25) for _ in range(20))
    assert ui.scene.report is report


def test_a_save_is_read_beside_the_window_when_it_is_not_patient(drawn, tmp_path):
    ui = Driver()
    ui.app.patient = False
    ui.app.preview(find_map(str(drawn.save(tmp_path))))
    drawn.set(drawn["B4"], name="Later")
    drawn.save(tmp_path)
    ui.until(lambda: "Later" in ui.texts())
    assert not ui.control("main").off


def test_a_save_during_the_reading_is_not_missed(ui, drawn, tmp_path, monkeypatch):
    inspect = watch.inspect_entry

    def overtaken(entry):
        report = inspect(entry)
        monkeypatch.setattr(watch, "inspect_entry", inspect)
        drawn.set(drawn["B4"], name="Second")
        drawn.save(tmp_path)
        return report

    monkeypatch.setattr(watch, "inspect_entry", overtaken)
    drawn.set(drawn["B4"], name="First")
    drawn.save(tmp_path)
    settle(ui, 1.5)
    assert "Second" in ui.texts()


@needs_tiled
def test_a_save_by_tiled_is_shown(ui, drawn, tmp_path):
    drawn.set(drawn["B4"], name="Αθήνα")
    edited = drawn.save(tmp_path, "edited.tmx")
    headless(tmp_path, "tiled", "--export-map", "tmx", edited, tmp_path / "map.tmx")
    settle(ui)
    assert "Αθήνα" in ui.texts()


def test_an_image_is_followed_from_before_it_exists(drawn, tmp_path):
    drawn.insert('<imagelayer name="scan"><image source="scan.png"/></imagelayer>', at=3)
    ui = preview(drawn.save(tmp_path))
    assert ui.sees("1 warning") and ui.sees("scan.png")
    for channel, color in (0, "red"), (2, "blue"):
        write_image(tmp_path / "scan.png", (800, 600), color)
        settle(ui)
        seen = color_at(ui, ui.scene.picture.to_screen(ui.scene.places.board, (350, 170)))
        assert seen[channel] > 2 * seen[2 - channel]
    assert not ui.sees("warning")


def test_a_tileset_is_followed(drawn, tmp_path):
    drawn.insert('<tileset firstgid="1" source="t.tsx"/>')
    drawn.add(drawn.layer("scenery"), "", 0, 50, gid=1, width=50, height=50)
    write_image(tmp_path / "i.png", (10, 10), "red")
    tileset = '<tileset tilewidth="10" tileheight="10"><image source="{}"/></tileset>'
    (tmp_path / "t.tsx").write_text(tileset.format("i.png"))
    ui = preview(drawn.save(tmp_path))
    settle(ui)
    assert not ui.sees("warning")
    (tmp_path / "t.tsx").write_text(tileset.format("other.png"))
    settle(ui)
    assert ui.sees("other.png")


def test_a_template_is_followed(drawn, tmp_path):
    template = '<template><object name="{}"><point/></object></template>'
    (tmp_path / "t.tx").write_text(template.format("Old"))
    del drawn.set(drawn["B4"], template="t.tx").attrib["name"]
    ui = preview(drawn.save(tmp_path))
    settle(ui)
    assert "Old" in ui.texts()
    (tmp_path / "t.tx").write_text(template.format("Newer"))
    settle(ui)
    assert "Newer" in ui.texts()


def test_a_file_that_is_gone_for_a_moment_is_no_fault(ui, drawn, tmp_path):
    (tmp_path / "map.tmx").unlink()
    settle(ui)
    assert ui.sees("NO FAULTS")
    settle(ui, 1)
    assert ui.sees("There is no such file.") and "A1" in ui.texts()
    drawn.save(tmp_path)
    settle(ui)
    assert ui.sees("NO FAULTS")


def test_a_file_that_is_still_being_written_is_not_read(ui, tmp_path):
    path = tmp_path / "map.tmx"
    whole = path.read_bytes()
    for end in (0, 500, 1000, 1500, None):
        path.write_bytes(whole[:end])
        ui.wait(0.25)
        assert ui.sees("NO FAULTS")


def test_the_last_good_picture_stays_while_the_file_is_broken(ui, drawn, tmp_path):
    good, path = board_pixels(ui), tmp_path / "map.tmx"
    path.write_bytes(path.read_bytes()[:900])
    settle(ui)
    assert ui.sees("damaged or cut off") and ui.sees("the last save that had no faults")
    assert board_pixels(ui) == good
    ui.press("enter")
    assert isinstance(ui.scene, PreviewScene) and "faults" in ui.app.toast_text
    drawn.save(tmp_path)
    settle(ui)
    assert not ui.control("main").off


def test_a_fault_is_marked_where_it_is_on_the_last_good_picture(ui, drawn, tmp_path):
    drawn.city("Far", -900, -700)  # which moves the draft's corner, but not the picture's
    drawn.set(drawn["B4"], name="")
    drawn.save(tmp_path)
    settle(ui)
    (note,) = (n for n in ui.scene.findings.notes if n.finding.at == (400, 300))
    x, y = city_at(ui, "B4")
    assert math.dist(ui.control(f"mark:{note.number}").box.center, (x, y)) < 50
    ring = ui.scene.picture.ring(ui.scene.places.board, (400, 300))
    assert ring.center == pytest.approx((x, y)) and ring.w > 2 * ring.h
    assert color_at(ui, (x, ring.y + 1)) == pygame.Color(theme.ALERT)[:3]
    assert ui.tip(f"mark:{note.number}") == note.text and ui.sees(note.text)
    marks = [ui.control(f"mark:{note.number}").box for note in ui.scene.findings.notes]
    assert len(marks) > 2 and all(map(ui.scene.places.board.contains, marks))
    assert not any(a.overlaps(b) for a in marks for b in marks if a is not b)


def test_a_map_that_was_never_good_shows_each_draft(drawn, tmp_path):
    ui = preview(without_cost(drawn, ("A1", "A2")).save(tmp_path))
    assert ui.sees("1 FAULT") and ui.sees("as much as could be read") and ui.has("mark:1")
    drawn.set(drawn["B4"], name="Next")
    drawn.save(tmp_path)
    settle(ui)
    assert "Next" in ui.texts() and ui.control("main").off


@pytest.mark.parametrize("damage", ["no text", "no cities", "no regions"])
def test_a_map_with_nothing_to_draw_opens_and_can_be_mended(damage, drawn, tmp_path):
    if damage != "no text":
        drawn.layers[damage.removeprefix("no ")].clear()
        drawn.add("regions", "Elsewhere", -50, -50, width=9, height=9)
    path = drawn.save(tmp_path)
    if damage == "no text":
        path.write_bytes(b"")
    ui = preview(path)
    ui.click("finding:1")
    ui.press("n", "z", "pageup", "shift+left", "enter")
    assert ui.control("main").off
    small().save(tmp_path)
    settle(ui)
    assert ui.sees("NO FAULTS") and ui.scene.picture.map is ui.scene.report.map


def test_a_warning_does_not_keep_a_map_from_being_played(drawn, tmp_path):
    drawn.give(drawn["B4"], lable="n")
    ui = preview(drawn.save(tmp_path))
    assert ui.sees("NO FAULTS 1 warning") and ui.has("mark:1") and not ui.control("main").off


@pytest.mark.parametrize("target", ["finding:2", "mark:2"])
def test_clicking_a_fault_goes_there(target, tmp_path):
    drawn = random_board(2, 16, 12, 4)
    links = [name for name in drawn.objects if isinstance(name, tuple)]
    ui = preview(without_cost(drawn, links[0], links[len(links) // 2 + 10]).save(tmp_path))
    ui.click(target)
    settle(ui)
    scene, frame = ui.scene, ui.scene.places.board
    at = scene.picture.to_screen(frame, scene.report.faults[1].at)
    assert frame.inset(frame.w / 3, frame.h / 3).holds(at)
    assert scene.picture.board.marker(frame) >= 1 and not ui.has("mark:1")


@pytest.mark.parametrize(
    ("size", "larger"), [((1152, 640), True), ((1280, 720), False), ((3840, 2160), False)]
)
def test_every_fault_can_be_read_in_full_by_keyboard(size, larger, tmp_path):
    ui = preview(with_many_faults().save(tmp_path), size=size, larger_text=larger)
    notes = ui.scene.findings.notes
    assert len(notes) == 30 and not ui.has("finding:30")
    for note in [notes[-1], *notes[:14]] if size[0] < 2000 else [notes[-1]]:
        ui.press("shift+n" if note is notes[-1] else "n", after=0)
        assert ui.scene.findings.chosen == note
        assert ui.sees(f"{note.number} {note.text}")
    ui.press("z")
    settle(ui, 0.5)
    assert [label.text for label in ui.app.labels() if label.cut] == []


def test_the_view_survives_a_save_that_changes_the_size_of_the_map(ui, drawn, tmp_path):
    ui.press("pageup", "pageup")
    ui.wait()
    start = ui.scene.places.board.center
    ui.down(start)
    before = city_at(ui, "B4")
    ui.send(Event(pygame.MOUSEMOTION, pos=ui.pixel((start[0] + 40, start[1] + 30))))
    ui.up(start)
    places = [city_at(ui, city) for city in ("B3", "B4")]
    assert places[1] == pytest.approx((before[0] + 40, before[1] + 30), abs=1)
    drawn.set(drawn["A"], x=-150, width=950)
    drawn.save(tmp_path)
    settle(ui)
    assert ui.scene.report.corner[0] < -100
    assert [city_at(ui, city) for city in ("B3", "B4")] == [pytest.approx(at) for at in places]


def test_one_click_starts_a_game_and_leaving_it_leads_back(tmp_path):
    path = new_map(tmp_path / "isle.tmx")
    ui = preview(path)
    ui.click("main")
    assert isinstance(ui.scene, GameScene) and ui.match.record().map.board.title == "isle"
    people = [player.bot is None for player in ui.match.players]
    assert people[0] and not any(people[1:])
    path.write_text(path.read_text("utf-8").replace('"isle"', '"Atoll"'), "utf-8")
    ui.press("escape")
    ui.click("leave")
    settle(ui)
    assert isinstance(ui.scene, PreviewScene) and "ATOLL" in ui.texts()
    ui.click("menu")
    assert [type(scene) for scene in ui.app.scenes] == [MenuScene] and ui.has("continue")


def test_the_game_is_one_that_the_map_can_seat(ui, drawn, tmp_path):
    ui.click("players:2", "edition:recharged")
    drawn.remove("A7", ("A6", "A7"))
    drawn.remove("C1", ("C1", "C2"))
    drawn.remove("C2", ("C2", "C3"))
    drawn.remove("C3", ("C3", "C4"))
    drawn.save(tmp_path)
    settle(ui)
    assert ui.control("players:2").off
    ui.press("enter")
    assert (len(ui.match.players), ui.table.rules.name) == (3, "recharged")


def test_a_map_that_names_its_edition_is_tried_with_it():
    ui = preview("germany-recharged")
    ui.press("enter")
    assert ui.table.rules.name == "recharged"


def test_the_keys_that_work_everywhere_work_here(ui):
    ui.press("f2")
    assert ui.scene.overlay
    ui.press("f2")
    assert isinstance(ui.scene, PreviewScene)


@pytest.mark.parametrize("name", ["missing.tmx", ""])
def test_what_is_no_file_is_bad_input(name, tmp_path, capsys):
    assert main(["preview", str(tmp_path / name)]) == 2
    assert ("no such map" if name else "folder") in capsys.readouterr().err


def test_the_command_opens_a_broken_map(drawn, tmp_path, monkeypatch):
    seen = []

    def one_frame(window):
        window.app.draw()
        seen.extend(label.text for label in window.app.labels())

    monkeypatch.setattr(Window, "run", one_frame)
    assert main(["preview", str(without_cost(drawn, ("A1", "A2")).save(tmp_path))]) == 0
    assert "1 FAULT" in seen
