"""One zip file holds a map and all that it uses, and is a map wherever one is taken."""

import json
import shutil
import struct
import zipfile
import zlib

import pygame
import pytest
from msgspec.structs import replace

from powergrid import folders
from powergrid.cli import main
from powergrid.maps import inspect_map, limits
from powergrid.maps.catalogue import load_map, with_pictures
from powergrid.maps.metadata import without_metadata
from powergrid.maps.packing import pack_map
from powergrid.maps.repricing import copy_with_costs
from powergrid.maps.starter import new_map
from powergrid.maps.stored import map_from_json, map_to_json
from powergrid.maps.tiled.decoding import decode_image
from powergrid.message import BadInput
from powergrid.ui.board.terrain.painter import paint_terrain
from tests.maps.drawn import needs_tiled, saved_by_tiled, texts, write_image

SECRET = "Private Folder"


def picture(map):
    return pygame.image.tobytes(paint_terrain(map, (), (80, 60), (0, 0), 0.1, 1), "RGB")


def zipped(path, files, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(path, "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return path


@pytest.fixture
def source(drawn, tmp_path):
    """A map whose files lie all over its maker's disk, two of them under one name."""
    home, art = tmp_path / SECRET / "maps", tmp_path / SECRET / "art"
    for folder in home, art / "tiles":
        folder.mkdir(parents=True)
    write_image(art / "a.png", (800, 600), "red", "blue", "green", "white")
    write_image(art / "tiles" / "a.png", (90, 90), "yellow")
    (art / "t.tsx").write_text(
        '<tileset name="t" tilewidth="90" tileheight="90"><image source="tiles/a.png"/></tileset>'
    )
    (art / "sun.tx").write_text(
        '<template><tileset firstgid="1" source="t.tsx"/>'
        '<object gid="1" width="90" height="90"/></template>'
    )
    member = {"name": "cost", "type": "int", "value": 77}
    project = {
        "commands": [{"command": f"/{SECRET}/run"}],
        "propertyTypes": [{"name": "ferry", "type": "class", "members": [member]}],
    }
    (home / "mine.tiled-project").write_text(json.dumps(project))
    drawn.give(drawn.set(drawn["A1", "B1"], type="ferry"), cost=None)
    drawn.insert(f'<imagelayer name="scan"><image source="{art / "a.png"}"/></imagelayer>')
    drawn.insert(f'<editorsettings><export target="/{SECRET}/x" format="json"/></editorsettings>')
    drawn.insert(f'<properties><property name="n" type="file" value="/{SECRET}/n"/></properties>')
    drawn.add(drawn.layer("art"), "", 200, 200, template="../art/sun.tx")
    return drawn.save(home, "isle.tmx")


@pytest.mark.parametrize("form", ["tmx", pytest.param("json", marks=needs_tiled)])
def test_a_pack_is_the_whole_map_and_names_no_folder(form, source, tmp_path):
    source = source if form == "tmx" else saved_by_tiled(source, source.parent, form)
    original = inspect_map(source).playable()
    before = picture(original)
    pack = pack_map(source, tmp_path / "out", "Ada", "Three rows")
    shutil.rmtree(tmp_path / SECRET)
    report = inspect_map(tmp_path / "out.zip")
    assert (pack.warnings, report.warnings) == ((), [])
    assert (report.author, report.description) == ("Ada", "Three rows")
    assert report.map.board == original.board and ("A1", "B1", 77) in report.map.board.links
    assert picture(report.map) == before
    with zipfile.ZipFile(pack.path) as archive:
        assert not [name for name in archive.namelist() if SECRET.encode() in archive.read(name)]
    assert [path.name for path in tmp_path.iterdir() if path.name != "home"] == ["out.zip"]


def test_a_pack_in_the_maps_folder_plays_and_resumes_with_its_pictures(source, capsys):
    assert main(["pack-map", str(source), "-o", str(folders.user_maps() / "gift.zip")]) == 0
    capsys.readouterr()
    assert main(["check-map", "gift", "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["title"] == "isle"
    map = load_map("gift")
    saved = map_from_json(map_to_json(map))
    assert picture(with_pictures(saved)) == picture(map) != picture(saved)


@pytest.mark.parametrize("packed", [True, False])
def test_a_copy_keeps_pictures_and_class_defaults(packed, source, tmp_path):
    original = inspect_map(source).map
    source = pack_map(source, tmp_path / "p.zip").path if packed else source
    copy = inspect_map(new_map(tmp_path / "far" / "copy.tmx", source)).playable()
    assert (copy.board.links, picture(copy)) == (original.board.links, picture(original))
    dearer = replace(original.board, links=tuple(k._replace(cost=9) for k in original.board.links))
    tuned = inspect_map(copy_with_costs(source, dearer, tmp_path / "other" / "tuned.tmx")).map
    assert (tuned.board.links, picture(tuned)) == (dearer.links, picture(original))


def test_a_folder_zipped_by_hand_opens(drawn, tmp_path):
    drawn.insert('<imagelayer><image source="Art\\Küste.png"/></imagelayer>')
    image = write_image(tmp_path / "a.png", (8, 8), "red").read_bytes()
    files = {"Isle/map.tmx": drawn.save(tmp_path).read_bytes(), "Isle/art/Ku\u0308ste.png": image}
    report = inspect_map(zipped(tmp_path / "Isle.ZIP", files | {"__MACOSX/._map.tmx": b"?"}))
    assert (len(report.map.layout.scenery), report.warnings) == (1, [])


@pytest.mark.parametrize("way", ["../a.png", "..\\a.png", "{}/a.png", "x/../../a.png", "C:/a.png"])
def test_a_pack_reads_nothing_outside_it(way, drawn, tmp_path):
    write_image(tmp_path / "a.png", (8, 8), "red")
    drawn.insert(f'<imagelayer><image source="{way.format(tmp_path)}"/></imagelayer>')
    pack = zipped(tmp_path / "p.zip", {"m.tmx": drawn.save(tmp_path).read_bytes()})
    report = inspect_map(pack)
    assert report.map.layout.scenery == () and "outside the pack" in texts(report.warnings)[0]
    assert pack_map(pack, tmp_path / "again.zip").files == ("p.tmx",)


def test_only_images_are_packed_as_images(drawn, tmp_path):
    (tmp_path / "diary.txt").write_text("Dear diary")
    drawn.insert('<imagelayer visible="0"><image source="diary.txt"/></imagelayer>')
    pack = pack_map(drawn.save(tmp_path), tmp_path / "p.zip")
    assert pack.files == ("map.tmx",) and "diary.txt" in str(pack.warnings[0])


@pytest.mark.parametrize(
    ("files", "method", "cause"),
    [
        ({"a.txt": "x"}, zipfile.ZIP_STORED, "no map"),
        ({"../m.tmx": "x"}, zipfile.ZIP_STORED, "no map"),
        ({"a.tmx": "x", "b.tmj": "x"}, zipfile.ZIP_STORED, '"a.tmx", "b.tmj"'),
        ({"a.tmx": "x"}, zipfile.ZIP_BZIP2, "unusual compression"),
        ({"a.tmx": "x", "b": bytes(1 << 21)}, zipfile.ZIP_DEFLATED, "limit of 1 MB unpacked"),
        (dict.fromkeys(map(str, range(2001)), ""), zipfile.ZIP_STORED, "2000 files"),
    ],
    ids=["none", "outside", "two", "bzip2", "large", "many"],
)
def test_a_zip_that_is_no_pack_says_why(files, method, cause, tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "PACK_MEGABYTES", 1)
    (fault,) = texts(inspect_map(zipped(tmp_path / "p.zip", files, method)).faults)
    assert cause in fault


def test_a_damaged_pack_gives_messages(drawn, tmp_path):
    whole = pack_map(drawn.save(tmp_path), tmp_path / "p.zip").path.read_bytes()
    for at in [*range(0, 60, 6), *range(len(whole) - 80, len(whole), 3)]:
        path = tmp_path / f"{at}.zip"
        path.write_bytes(whole[:at] + bytes([whole[at] ^ 0xFF]) + whole[at + 1 :])
        report = inspect_map(path)
        assert report.faults or len(report.map.board.cities) == 21


def test_a_map_with_a_fault_is_not_packed(drawn, tmp_path):
    drawn.give(drawn["A1", "A2"], cost="much")
    with pytest.raises(BadInput, match="much"):
        pack_map(drawn.save(tmp_path), tmp_path / "p.zip")
    assert not (tmp_path / "p.zip").exists()


@pytest.mark.parametrize("suffix", ["png", "jpg", "svg"])
def test_an_editors_notes_are_taken_out_of_an_image(suffix, tmp_path):
    note = f"/{SECRET}/scan.psd".encode()
    if suffix == "svg":
        clean = b'<svg width="8" height="8"><rect width="8" height="4"/></svg>'
        noted = clean.replace(b"><rect", b' inkscape:export-filename="%s"><rect' % note)
    else:
        clean = write_image(tmp_path / f"a.{suffix}", (8, 8), "red").read_bytes()
        chunk = struct.pack(">I", len(note)) + b"tEXt" + note
        chunk += struct.pack(">I", zlib.crc32(chunk[4:]))
        segment = b"\xff\xe1" + struct.pack(">H", len(note) + 2) + note
        noted = (
            clean[:33] + chunk + clean[33:] if suffix == "png" else clean[:2] + segment + clean[2:]
        )
    assert without_metadata(noted) == clean
    assert decode_image(clean).size == (8, 8)
