"""Random boards play to their end, and damaged files give messages."""

import json
import re
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from powergrid.host.balance import trials
from powergrid.maps import inspect_map
from powergrid.maps.stored import map_from_json, map_to_json
from powergrid.message import BadInput
from powergrid.rules import player_counts, rules_for
from powergrid.ui.board.terrain.painter import paint_terrain
from tests.maps.clashes import clashes
from tests.maps.drawn import needs_tiled, random_board, saved_by_tiled, small, write_image
from tests.maps.test_stored import FIRST

ROUNDS = 150
JUNK = [
    "",
    "0",
    "-1",
    "1",
    "7",
    "0.001",
    "999999",
    "-999999",
    "1e999",
    "nan",
    "4294967295",
    "9" * 5000,
    "x",
    "{0}",
    "0,0",
    "0,0 0,0 0,0",
    "city",
    "link",
    "region",
    "isometric",
    "base64",
    "..",
    "map.tmx",
    "é" * 300,
]
JSON_JUNK = [
    *JUNK,
    None,
    True,
    [],
    {},
    [[]],
    [{}],
    {"x": []},
    0,
    -1,
    0.5,
    1e-3,
    1e14,
    -1e14,
    1e300,
    10**30,
    "\ud800",
    "\0",
]


def draw(map):
    layout = map.layout
    zoom = 100 / max(layout.width, layout.height)
    return paint_terrain(map, map.board.regions[:1], (100, 100), (0, 0), zoom, 1)


@settings(max_examples=15)
@given(
    st.integers(0, 999), st.integers(1, 9), st.integers(1, 3), st.integers(5, 8), st.floats(0.4, 4)
)
def test_a_random_connected_board_loads_draws_and_is_played_to_its_end(
    tmp_path, seed, regions, width, rows, aspect
):
    columns = max(3, regions * width) + seed % 3
    report = random_board(seed, columns, rows, regions, aspect).inspect(tmp_path)
    map = report.playable()
    assert len(map.board.cities) == columns * rows
    assert not clashes(map.layout) or "cover each other" in str(report.warnings)
    assert map_from_json(map_to_json(map)) == map
    picture = draw(map)
    assert len({tuple(picture.get_at((i, i // 9))) for i in range(100)}) > 5
    players = Random(seed).choice(player_counts(map.board))
    (game,) = trials(map.board, rules_for(map.board, players), 1, seed)
    assert game.winners


def rich_map(folder):
    """The small map with something of everything."""
    write_image(folder / "i.png", (20, 20), "red")
    (folder / "t.tx").write_text(
        '<template><object type="water" width="9" height="9"><ellipse/></object></template>'
    )
    drawn = small()
    drawn.give(drawn.root, title="T", end_cities=9, refill_oil="1,2,3", city_width=50.0)
    drawn.give(drawn["A1", "A2"], **{"from": drawn["A1"], "to": "A2"})
    drawn.insert(
        '<group name="g" offsetx="1" opacity="1" tintcolor="#ffffff">'
        '<imagelayer repeatx="1" offsety="2">'
        '<image source="i.png" trans="ff0000"/></imagelayer><layer width="80" height="1" name="l">'
        f'<data encoding="csv">{",".join("12" * 40)}</data></layer><objectgroup name="land">'
        '<object id="90" x="5" y="5" gid="2" width="9" height="9" rotation="5"/>'
        '<object id="91" x="0" y="0"><polygon points="0,0 800,0 800,600"/></object>'
        '<object id="92" x="9" y="9" template="t.tx"/><object id="93" x="9" y="9" type="compass"/>'
        '<object id="94" x="5" y="5" width="90" height="20">'
        '<text wrap="1" pixelsize="40">Sea</text></object>'
        "</objectgroup></group>"
    )
    drawn.insert(
        '<tileset firstgid="1" tilewidth="10" tileheight="10" margin="0" spacing="0">'
        '<image source="i.png"/></tileset>'
    )
    return drawn.save(folder)


def survives(path, drawn):
    """Whether the map is still playable. One that is can also be saved and drawn."""
    report = inspect_map(path)
    assert all(str(finding.message) for finding in report.faults + report.warnings)
    assert (report.map is None) == bool(report.faults)
    if report.draft and report.draft.layout not in drawn:  # much damage changes no picture
        drawn.append(report.draft.layout)
        draw(report.draft)
    if report.map:
        assert map_from_json(map_to_json(report.map)).board == report.map.board
    return report.map is not None


def damaged_text(text, luck):
    for _ in range(luck.randint(1, 4)):
        # Half the damage falls on the scenery and settings, which come first.
        spots = list(re.finditer(r'"[^"]*"(?=[ />])', text[: luck.choice([1800, None])]))
        start, end = luck.choice(spots).span()
        text = f'{text[:start]}"{luck.choice(JUNK)}"{text[end:]}'
    cut = luck.randrange(len(text))
    return text[:cut] + text[cut + luck.randrange(40) :] if luck.random() < 0.2 else text


def damaged_json(text, luck):
    def slots(node):
        for key in range(len(node))[:6] if isinstance(node, list) else node:
            yield node, key
            if isinstance(node[key], list | dict):
                yield from slots(node[key])

    data = json.loads(text)
    for _ in range(luck.randint(1, 3)):
        holder, key = luck.choice(list(slots(data)))
        if luck.random() < 0.2:
            del holder[key]
        else:
            holder[key] = json.loads(json.dumps(luck.choice(JSON_JUNK)))
    return json.dumps(data)


@pytest.mark.parametrize("form", ["tmx", pytest.param("json", marks=needs_tiled)])
def test_a_damaged_file_gives_messages(form, tmp_path):
    path = rich_map(tmp_path)
    path = path if form == "tmx" else saved_by_tiled(path, tmp_path, form)
    drawn = []
    assert survives(path, drawn)
    text, damage = path.read_text("utf-8"), damaged_text if form == "tmx" else damaged_json
    outcomes = set()
    for seed in range(ROUNDS):
        path.write_text(damage(text, Random(seed)), "utf-8")
        outcomes.add(survives(path, drawn))
    assert outcomes == {True, False}


def test_a_damaged_board_in_a_save_gives_a_message_or_can_be_drawn():
    refused = 0
    for seed in range(3 * ROUNDS):
        try:
            draw(map_from_json(json.loads(damaged_json(FIRST, Random(seed)))))
        except BadInput:
            refused += 1
    assert 0 < refused < 3 * ROUNDS
