from concurrent.futures import ThreadPoolExecutor

import pygame
import pytest

from powergrid.maps.catalogue import load_map
from powergrid.ui.board.terrain import sheet
from powergrid.ui.board.terrain.painter import paint_terrain
from tests.maps.drawn import small, write_image

NORTH_SEA, BOHEMIA, BAVARIA = (200, 150), (1500, 1400), (1050, 1620)


def germany(size=(600, 720), origin=(0, 0), zoom=0.36, without=""):
    map = load_map("germany")
    return paint_terrain(map, set(map.board.regions) - {without}, size, origin, zoom, 1)


def around(picture, point, zoom=0.36):
    spot = pygame.Rect(0, 0, 8, 8).move_to(center=(point[0] * zoom, point[1] * zoom))
    return pygame.Color(pygame.transform.average_color(picture, spot)[:3])


def gap(a, b):
    return max(abs(x - y) for x, y in zip(a[:3], pygame.Color(b)[:3], strict=True))


def differing(a, b, by):
    """The share of pixels in which two pictures differ by this much."""
    return 1 - pygame.mask.from_threshold(a, "black", (by, by, by, 255), b).count() / (
        a.width * a.height
    )


def test_sea_neighbours_and_regions_have_their_colours():
    picture = germany()
    assert (picture.size, picture.get_flags() & pygame.SRCALPHA) == ((600, 720), 0)
    for point, color in (NORTH_SEA, "#123A54"), (BOHEMIA, "#1D282F"), (BAVARIA, "#594672"):
        assert gap(around(picture, point), color) < 10


def test_a_region_is_lighter_towards_its_edge(tmp_path):
    picture = paint_terrain(small().load(tmp_path), "ABC", (800, 600), (0, 0), 1, 1)
    middle, edge = (pygame.transform.average_color(picture, (200, y, 400, 3)) for y in (300, 204))
    assert edge[0] > middle[0] + 8


def test_a_region_out_of_play_is_grey_and_the_others_stay():
    whole, part = germany(), germany(without="southeast")
    assert around(part, BAVARIA).hsla[1] < 15 < around(whole, BAVARIA).hsla[1]
    north = (0, 0, 600, 400)
    assert differing(whole.subsurface(north), part.subsurface(north), 8) < 0.01


def test_a_worker_thread_paints_the_very_same_picture():
    with ThreadPoolExecutor(2) as pool:
        pictures = [pool.submit(germany), pool.submit(germany)]
        assert (
            len(
                {
                    pygame.image.tobytes(p, "RGB")
                    for p in (germany(), *(f.result() for f in pictures))
                }
            )
            == 1
        )


@pytest.mark.parametrize("zoom", [0.5, 3])
def test_everything_stays_on_its_spot_as_the_view_is_panned(zoom):
    here = germany((400, 300), (700, 150), zoom, "northeast")
    there = germany((400, 300), (700 + 93 / zoom, 150 + 57 / zoom), zoom, "northeast")
    assert differing(here.subsurface(93, 57, 307, 243), there.subsurface(0, 0, 307, 243), 6) < 0.01


def test_no_seam_shows_where_a_large_picture_is_painted_in_bands(monkeypatch):
    whole = germany()
    monkeypatch.setattr(sheet, "_BAND", 50_000)
    assert differing(whole, germany(), 6) < 0.002


def test_land_goes_on_past_the_edge_of_the_map_and_fades():
    picture = germany((700, 40), (1400, 1400), 1)
    steps = [around(picture, (x, 20), 1) for x in range(200, 690, 10)]
    assert max(map(gap, steps, steps[1:])) < 10
    assert all(color.b < 0x40 for color in steps)  # no sea


@pytest.mark.parametrize(
    ("size", "origin", "zoom"),
    [
        ((1, 1), (0, 0), 1),
        ((0, 9), (0, 0), 1),
        ((50, 50), (-1e5, 1e5), 1),
        ((50, 50), (0, 0), 0.001),
        ((50, 50), (800, 900), 60),
    ],
)
def test_any_view_is_painted(size, origin, zoom):
    assert germany(size, origin, zoom, "west").size == size


def test_no_border_runs_between_two_shapes_of_one_region(tmp_path):
    drawn = small()
    drawn["B"].set("width", "400")
    drawn.add("regions", "B", 400, 200, width=400, height=200)
    picture = paint_terrain(drawn.load(tmp_path), "ABC", (800, 600), (0, 0), 1, 1)
    assert gap(picture.get_at((400, 300)), picture.get_at((380, 300))) < 20
    assert gap(picture.get_at((300, 200)), picture.get_at((300, 300))) > 40


def test_a_scanned_board_shows_through_the_regions_and_may_go_missing(tmp_path):
    scan = write_image(tmp_path / "scan.png", (800, 600), "white", "black", "white", "black")
    drawn = small()
    drawn.insert('<imagelayer><image source="scan.png"/></imagelayer>')
    first, second = drawn.load(tmp_path), drawn.load(tmp_path)
    picture = paint_terrain(first, "ABC", (800, 600), (0, 0), 1, 1)
    assert gap(around(picture, (200, 300), 1), around(picture, (600, 300), 1)) > 120
    scan.write_bytes(scan.read_bytes()[:40])
    picture = paint_terrain(second, "ABC", (800, 600), (0, 0), 1, 1)
    assert gap(around(picture, (200, 300), 1), around(picture, (600, 300), 1)) < 15


def test_a_small_picture_shows_through_a_region_and_leaves_the_rest_as_it_was(tmp_path):
    write_image(tmp_path / "badge.png", (40, 40), "white")
    drawn = small()
    before = paint_terrain(drawn.load(tmp_path), "ABC", (800, 600), (0, 0), 1, 1)
    drawn.insert('<imagelayer offsetx="380" offsety="280"><image source="badge.png"/></imagelayer>')
    after = paint_terrain(drawn.load(tmp_path), "ABC", (800, 600), (0, 0), 1, 1)
    assert gap(before.get_at((400, 300)), after.get_at((400, 300))) > 100
    assert gap(before.get_at((200, 300)), after.get_at((200, 300))) < 4


@pytest.mark.parametrize(("rotation", "box"), [(0, (400, 250, 200, 50)), (90, (350, 250, 50, 200))])
def test_text_is_drawn_in_its_box_and_black_is_made_pale(rotation, box, tmp_path):
    drawn = small()
    text = drawn.add(
        drawn.layer("notes"), "", 400, 250, "text", width=200, height=50, rotation=rotation
    )[0]
    drawn.set(text, pixelsize=30, halign="center", valign="center").text = "Море"
    picture = paint_terrain(drawn.load(tmp_path), "ABC", (800, 600), (0, 0), 1, 1)
    ink = pygame.mask.from_threshold(picture, "#B8B3A8", (14, 14, 14, 255)).get_bounding_rects()
    letters = [rect for rect in ink if min(rect.size) > 8]
    assert len(letters) >= 3
    centre = letters[0].unionall(letters).center
    assert pygame.Vector2(centre).distance_to(pygame.Rect(box).center) < 6
