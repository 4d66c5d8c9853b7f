"""Images and tiles are scenery: drawn where Tiled draws them, and no reason to refuse a map."""

import base64
import gzip
import json
import struct
import zlib
from xml.etree.ElementTree import SubElement

import pygame
import pytest

from powergrid.maps import inspect_map
from powergrid.maps.tiled.decoding import image_size
from powergrid.maps.tiled.pictures import zstd
from powergrid.ui.board.terrain.painter import paint_terrain
from tests.maps.drawn import headless, needs_tiled, saved_by_tiled, texts, write_image

COLORS = ("red", "green", "blue", "yellow")
GIDS = [1, 0, 2, 4 | 1 << 31]
SHEET = (
    'name="t" tilewidth="10" tileheight="10"><image source="{}" width="20" height="20"/></tileset>'
)


@pytest.fixture
def tiled(drawn, tmp_path):
    write_image(tmp_path / "sheet.png", (20, 20), *COLORS)
    drawn.insert('<tileset firstgid="1" ' + SHEET.format("sheet.png"))
    return drawn


def add_tiles(drawn, form="csv", gids=GIDS):
    data = SubElement(drawn.layer("tiles", "layer", width=2, height=len(gids) // 2), "data")
    packers = {"": bytes, "zlib": zlib.compress, "gzip": gzip.compress, "zstd": zstd.compress}
    if form == "csv":
        drawn.set(data, encoding="csv").text = "\n" + ",\n".join(map(str, gids)) + "\n"
    elif form == "xml":
        for gid in gids:
            SubElement(data, "tile", {"gid": str(gid)} if gid else {})
    else:
        packed = packers[form](struct.pack(f"<{len(gids)}I", *gids))
        drawn.set(data, encoding="base64", compression=form).text = base64.b64encode(
            packed
        ).decode()
    return data


def crops(mosaic):
    return [(mosaic.stamps[i].crop[:2], x, y) for i, x, y in mosaic.cells]


EXPECTED = [((0, 0), 0, 0), ((10, 0), 0, 10), ((10, 10), 10, 10)]


@pytest.mark.parametrize("form", ["csv", "xml", "", "zlib", "gzip", "zstd"])
def test_tile_data_in_every_form(form, tiled, tmp_path):
    add_tiles(tiled, form)
    (mosaic,) = tiled.load(tmp_path).layout.scenery
    assert crops(mosaic) == EXPECTED
    assert (mosaic.stamps[2].at, mosaic.stamps[2].across) == ((10, 0), (-10, 0))


@pytest.mark.parametrize("name", ["t.tsx", "t.tsj"])
def test_an_external_tileset_finds_its_image_beside_it(name, drawn, tmp_path):
    (tmp_path / "sets").mkdir()
    image = write_image(tmp_path / "sets" / "sheet.png", (20, 20), *COLORS)
    as_json = json.dumps(
        {"type": "tileset", "tilewidth": 10, "tileheight": 10, "image": "sheet.png"}
    )
    (tmp_path / "sets" / name).write_text(
        as_json if name == "t.tsj" else "<tileset " + SHEET.format("sheet.png")
    )
    drawn.insert(f'<tileset firstgid="1" source="sets/{name}"/>')
    add_tiles(drawn)
    report = drawn.inspect(tmp_path)
    assert crops(report.map.layout.scenery[0]) == EXPECTED
    assert report.files == [tmp_path / "map.tmx", tmp_path / "sets" / name, image]


def test_the_chunks_of_an_infinite_map(tiled, tmp_path):
    tiled.root.set("infinite", "1")
    data = add_tiles(tiled)
    SubElement(data, "chunk", x="-16", y="16", width="2", height="2").text = data.text
    (mosaic,) = tiled.load(tmp_path).layout.scenery
    assert crops(mosaic) == [(crop, x - 160, y + 160) for crop, x, y in EXPECTED]


@pytest.mark.parametrize(
    ("alignment", "position"),
    [
        ("unspecified", {"x": 90, "y": 120}),
        ("center", {"x": 100, "y": 100, "rotation": 33}),
        ("topright", {"x": 110, "y": 80}),
        ("unspecified", {"x": 80, "y": 90, "rotation": 90}),
    ],
)
def test_a_city_may_be_a_tile_object(alignment, position, tiled, plain, tmp_path):
    tiled.root.find("tileset").set("objectalignment", alignment)
    tiled.set(tiled["A1"], gid=2, width=20, height=40, **position)[:] = []
    assert tiled.load(tmp_path) == plain
    (tmp_path / "sheet.png").unlink()
    assert tiled.inspect(tmp_path).map == plain


def test_a_tile_object_has_the_class_and_properties_of_its_tile(tiled, tmp_path):
    tiled.give(SubElement(tiled.root.find("tileset"), "tile", id="0", type="city"), region="C")
    tiled.add(tiled.layer("things"), "Port", 395, 205, gid=1)
    tiled.link("A4", "Port")
    map = tiled.load(tmp_path)
    assert (map.board.cities[-1], map.layout.sites["Port"].at) == (("Port", "C"), (400, 200))


def scan(drawn, source="scan.png", **attributes):
    SubElement(drawn.layer("scan", "imagelayer", **attributes), "image", source=source)


def huge_image(drawn, folder):
    header = b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + struct.pack(">II", 30_000, 30_000) + bytes(9)
    (folder / "scan.png").write_bytes(header)
    scan(drawn)


UNREADABLE = {
    "no such file": lambda drawn, folder: scan(drawn),
    "not a PNG": lambda drawn, folder: scan(drawn, "map.tmx"),
    "30000 by 30000": huge_image,
    "gone.tsx": lambda drawn, folder: (
        drawn.insert('<tileset firstgid="9" source="gone.tsx"/>'),
        add_tiles(drawn, gids=[9, 10]),
    ),
    "does not have": lambda drawn, folder: add_tiles(drawn, gids=[77, 78]),
    "damaged": lambda drawn, folder: add_tiles(drawn).set("encoding", "base64"),
    "is damaged": lambda drawn, folder: (
        add_tiles(drawn, "zlib", [1] * 9999),
        drawn.root[-1].set("height", "1"),
    ),
    "tiles, the limit": lambda drawn, folder: (
        add_tiles(drawn),
        drawn.root[-1].set("height", "9999999"),
    ),
    "orthogonal": lambda drawn, folder: (
        add_tiles(drawn),
        drawn.root.set("orientation", "hexagonal"),
    ),
    '"nan"': lambda drawn, folder: drawn.add(drawn.layer("land"), "", "nan", 0),
}


@pytest.mark.parametrize("cause", UNREADABLE)
def test_scenery_that_cannot_be_read_is_a_warning(cause, tiled, plain, tmp_path):
    UNREADABLE[cause](tiled, tmp_path)
    report = tiled.inspect(tmp_path)
    (warning,) = texts(report.warnings)
    assert cause in warning
    assert (report.map.board, report.map.layout.scenery) == (plain.board, ())


def test_a_hidden_image_layer_is_not_even_read(drawn, plain, tmp_path):
    scan(drawn, visible=0)
    assert drawn.load(tmp_path) == plain


@pytest.mark.parametrize("suffix", ["png", "jpg", "bmp"])
def test_the_size_of_an_image_is_read_from_its_header(suffix, tmp_path):
    assert image_size(write_image(tmp_path / f"a.{suffix}", (30, 14), "red").read_bytes()) == (
        30,
        14,
    )


@pytest.mark.parametrize(
    "header",
    [
        b"GIF89a\x1e\0\x0e\0",
        b"RIFF....WEBPVP8X" + bytes(8) + b"\x1d\0\0\x0d\0\0",
        b"RIFF....WEBPVP8L....\x2f" + struct.pack("<I", 29 | 13 << 14),
        b"RIFF....WEBPVP8 " + bytes(10) + b"\x1e\0\x0e\0",
    ],
)
def test_the_size_of_a_gif_or_webp(header):
    assert image_size(header) == (30, 14)


def collage(drawn, folder):
    """Every way to flip, turn, stretch and shift a picture, over black."""
    write_image(folder / "scan.png", (800, 600), "black")
    write_image(folder / "square.png", (40, 40), *COLORS)
    write_image(folder / "wide.png", (80, 40), *COLORS)
    drawn.set(drawn.root, width=8, height=6, tilewidth=100, tileheight=100)
    drawn.insert(
        '<tileset firstgid="1" name="a" tilewidth="80" tileheight="40"><tileoffset x="6" y="-8"/>'
        '<tile id="0"><image source="wide.png"/></tile></tileset>'
    )
    drawn.insert(
        '<tileset firstgid="2" name="b" tilewidth="40" tileheight="40" objectalignment="center">'
        '<image source="square.png" trans="0000ff" width="40" height="40"/></tileset>',
        1,
    )
    scan(drawn)
    flips = [flip << 29 | gid for gid in (1, 2) for flip in range(8)] + [0] * 32
    data = SubElement(
        drawn.layer("tiles", "layer", width=8, height=6, offsetx=3), "data", encoding="csv"
    )
    data.text = ",".join(map(str, flips))
    objects = drawn.layer("objects", offsety=10)
    for i, (gid, turn) in enumerate([(1, 0), (1 | 1 << 31, 30), (2 | 1 << 30, 90), (2, -120)]):
        drawn.add(objects, "", 60 + 190 * i, 330, gid=gid, width=120, height=70, rotation=turn)
    scan(drawn, "wide.png", offsetx=20, offsety=520, repeatx=1, opacity=0.5, tintcolor="#ff80ff")


@needs_tiled
@pytest.mark.parametrize("form", ["tmx", "json"])
def test_pictures_are_drawn_where_tiled_draws_them(form, drawn, tmp_path):
    collage(drawn, tmp_path)
    path = drawn.save(tmp_path)
    headless(tmp_path, "tmxrasterizer", path, tmp_path / "tiled.png")
    theirs = pygame.image.load(tmp_path / "tiled.png")
    report = inspect_map(saved_by_tiled(path, tmp_path, form))
    assert texts(report.warnings) == []
    ours = paint_terrain(report.map, "ABC", (800, 600), (0, 0), 1, 1)
    spots = [(x, y) for x in range(2, 780, 5) for y in range(3, 580, 5)]
    colored = [spot for spot in spots if max(theirs.get_at(spot)[:3]) > 60]
    wrong = [
        s
        for s in spots
        if max(abs(a - b) for a, b in zip(ours.get_at(s), theirs.get_at(s), strict=True)) > 40
    ]
    assert len(colored) > 3000
    assert len(wrong) < len(colored) / 25
