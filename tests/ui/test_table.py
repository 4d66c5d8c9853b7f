"""The camera, the animations, the sounds and the reference."""

import itertools

import pygame
import pytest

from powergrid.rules import Ask, Fuels
from powergrid.ui.dialogs.reference import Reference
from powergrid.ui.kit import theme
from powergrid.ui.kit.paint import shapes
from powergrid.ui.kit.sound import Speaker
from tests.ui.driver import Driver, new_match
from tests.ui.moves import play_until, tab_to
from tests.ui.positions import window_at

# Machado, Oliveira and Fernandes (2009), at full severity, on linear RGB.
BLINDNESS = {
    "protanopia": [(0.152, 1.053, -0.205), (0.115, 0.786, 0.099), (-0.004, -0.048, 1.052)],
    "deuteranopia": [(0.367, 0.861, -0.228), (0.280, 0.673, 0.047), (-0.012, 0.043, 0.969)],
}


def as_seen(color, matrix):
    linear = [(part / 255) ** 2.2 for part in color[:3]]
    mixed = (sum(a * b for a, b in zip(row, linear, strict=True)) for row in matrix)
    return [255 * max(0, min(1, part)) ** (1 / 2.2) for part in mixed]


@pytest.mark.parametrize("matrix", BLINDNESS.values(), ids=BLINDNESS)
@pytest.mark.parametrize(
    "family",
    [
        [(f"piece-{s}", c) for s, c in zip(theme.PLAYER_SHAPES, theme.PLAYER_COLORS, strict=True)],
        [(f"token-{fuel}", theme.TEXT) for fuel in ("coal", "oil", "garbage", "uranium", "hybrid")],
    ],
    ids=["players", "fuels"],
)
def test_pieces_can_be_told_apart_with_red_green_blindness(family, matrix):
    pictures = []
    for name, color in family:
        ground = pygame.Surface((16, 16))
        ground.fill(theme.WELL)
        ground.blit(shapes.sprite(name, 16, 16, color))
        pictures.append(
            [as_seen(ground.get_at(at), matrix) for at in itertools.product(range(16), repeat=2)]
        )
    for one, other in itertools.combinations(pictures, 2):
        gaps = [
            max(abs(x - y) for x, y in zip(a, b, strict=True))
            for a, b in zip(one, other, strict=True)
        ]
        assert sum(gap > 60 for gap in gaps) >= 20


def test_the_wheel_zooms_around_the_pointer_and_a_drag_pans_without_picking():
    ui = window_at("build")
    before = ui.control("city:Kassel").box
    ui.point("city:Kassel")
    ui.wheel(4)
    ui.wait()
    ui.wait()
    zoomed = ui.control("city:Kassel").box
    assert zoomed.center == pytest.approx(before.center, abs=2)
    assert zoomed.w > before.w
    ui.down("city:Kassel")
    ui.point((zoomed.cx + 40, zoomed.cy + 30))
    ui.up((zoomed.cx + 40, zoomed.cy + 30))
    assert ui.control("city:Kassel").box.center == pytest.approx(
        (zoomed.cx + 40, zoomed.cy + 30), abs=2
    )
    assert not ui.game.prompter.basket


def test_fitting_shows_every_city_in_play_larger():
    ui = Driver(new_match(3, regions=["northwest", "west", "southwest"]))
    camera = ui.game.display.board.camera
    fitted = camera.goal
    assert fitted.zoom > 1.08
    ui.press("z")
    assert camera.goal == camera.whole
    ui.press("z")
    ui.wait()
    assert camera.now == fitted
    frame = ui.game.display.places.board
    assert all(
        frame.contains(ui.control(f"city:{city}").box.inset(-1)) for city in ui.table.area.names
    )


def test_the_pointer_is_read_at_the_density_of_the_screen():
    ui = window_at("auction")
    ui.app.resize(pygame.Surface((2560, 1440), depth=32), density=2)
    ui.wait()
    assert ui.pixel("plant:4")[0] < 1280
    ui.click("plant:4")
    assert ui.sees("Offer plant 4 at 4")


def test_arrow_keys_move_a_visible_focus_from_city_to_city():
    ui = window_at("build")
    tab_to(ui, "city:Essen")
    ui.press("right")
    assert ui.app.input.focus == "city:Dortmund"
    ring = ui.control("city:Dortmund").box.inset(-2)
    assert ui.app.surface.get_at(ui.pixel((ring.cx, ring.bottom - 1)))[:3] == (255, 255, 255)


def test_a_house_travels_and_can_be_skipped():
    ui = window_at("build", animations=True)
    ui.click("city:Essen", "main")
    assert ("house", 0, "Essen") in ui.game.display.motion.moving
    ui.press("space", after=0.1)
    assert not ui.game.display.motion
    assert ui.table.cities[0] == ("Essen",)


def test_with_animations_off_nothing_moves():
    ui = window_at("power", plants=(20,), fuel=Fuels(3), cities=3)
    ui.click("main")
    assert not ui.game.display.motion


@pytest.mark.parametrize(("speed", "moves"), [("slow", 1), ("fast", 4)])
def test_bot_speed_sets_how_long_each_move_stays(speed, moves):
    match = play_until(new_match(["normal"] * 6), lambda table: table.ask is Ask.BUY)
    ui, start = Driver(match, bot_speed=speed), match.table.moves
    for _ in range(12):
        ui.wait(0.125)
    assert match.table.moves - start in (moves - 1, moves)
    assert match.table.moves > start


def test_a_settled_screen_is_not_drawn_again():
    ui = window_at("build")
    ui.wait()
    assert not any(ui.app.frame([], 0.03) for _ in range(50))


def test_no_audio_device_is_no_error(monkeypatch):
    pygame.mixer.quit()
    monkeypatch.setenv("SDL_AUDIODRIVER", "none-such")
    Speaker().play("sold", 1)
    assert pygame.mixer.get_init() is None


def test_moves_sound_unless_muted(monkeypatch):
    heard = []
    monkeypatch.setattr(Speaker, "play", lambda _self, name, volume: heard.append((name, volume)))
    ui = window_at("auction", muted=False, volume=30)
    ui.click("plant:4", "main")
    ui.press("ctrl+m", "enter")
    assert heard == [("bid", 0.3), ("bid", 0)]


def test_the_rules_open_at_the_phase_in_hand_with_its_numbers():
    ui = window_at("buy", 2)
    ui.press("escape", "f1")
    assert isinstance(ui.scene, Reference)
    assert ui.sees("Step 1 3 2 1 1 Refill, Step 2 4 2 2 1")
    ui = Driver()
    ui.click("new", "players:6")
    ui.press("f1")
    assert ui.sees("when someone has 14 cities")


def test_recharged_shows_its_discount_card_back_and_special_rules():
    ui = Driver(new_match(3, "usa", "recharged"))
    assert all(map(ui.sees, ["from 1", "low on top", "Coal store: 0 at 8"]))
    assert Driver(new_match(3, "germany-recharged", "recharged")).sees("Uranium ends with plant 39")
    assert not any(map(Driver(new_match(3, "usa")).sees, ["from 1", "on top", "Coal store"]))


def test_set_up_refuses_regions_apart_and_says_why():
    ui = Driver()
    ui.click("new", "players:3")
    ui.click(*(f"region:{r}" for r in set(ui.scene.form.regions) ^ {"northwest", "northeast"}))
    assert ui.control("main").off == "This game is played in 3 regions."
    frame = ui.control("board").box
    ui.click(ui.scene.board.city_at(frame, "München"))
    assert ui.control("main").off == "The regions must form one linked block."
    ui.click("shuffle", "main")
    assert len(ui.table.area.regions) == 3
