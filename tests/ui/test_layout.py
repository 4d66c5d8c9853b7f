"""Nothing is clipped, overlapping or off screen, at any size, in any language, all game long."""

from functools import cache
from itertools import cycle, product

import pytest
from msgspec.structs import replace

from powergrid.history.record import write_record
from powergrid.history.schema import Player
from powergrid.host.replay import Replay
from powergrid.maps.catalogue import list_maps
from powergrid.rules import Ask, Build, Buy, Pass, Power
from powergrid.ui.board.view import Overlay
from powergrid.ui.kit.controls import Control
from powergrid.ui.kit.geometry import Box
from powergrid.ui.kit.paint.canvas import Canvas
from powergrid.ui.kit.scene import Scene
from powergrid.ui.screens.replay.scene import ReplayScene
from powergrid.wording.coach import talk
from powergrid.wording.language import LANGUAGES
from powergrid.wording.rulebook import chapters
from tests.ui.audit import covered, faults
from tests.ui.driver import Driver, match_at, new_match
from tests.ui.moves import play_until

SIZES = [(1152, 640), (1280, 720), (1440, 900), (1920, 1080), (3840, 2160)]
NAMES = ["Maximiliane Wolf", "Jo", "Александра", "Ἀριστοτέλης", "Anne-Sophie", "Wilhelmina"]
BUNDLED = [entry.name for entry in list_maps() if entry.bundled]
TABLES = [("germany", 2), ("germany", 6), ("usa", 2), ("usa", 6)]
#: The usual window is narrower than the smallest. Beyond it there is only more room, so each
#: size has an upright and a lying board.
LARGER_WINDOWS = [
    *product(SIZES[1:2], TABLES),
    *product(SIZES[2::2], TABLES[1:3]),
    *product(SIZES[3:4], TABLES[::3]),
]


@cache
def whole_game(map, players, edition="classic"):
    match = play_until(new_match(players, map, edition), lambda table: table.over)
    seats = tuple(Player(name, color) for color, name in enumerate(NAMES[:players]))
    return replace(match.record(), players=seats)


def every_turn(table, action):
    """But only each third bid."""
    return table.moves if table.ask is not Ask.BID else (table.ask, table.moves // 3)


def each_stage(table, action):
    return table.ask, table.step, table.round == 1, table.most_cities >= table.rules.end_cities - 3


def each_plight(table, action):
    """What the advice turns on: too many plants or cities, too little fuel, and doing nothing."""
    cities, capacity = len(table.cities[table.seat]), table.capacity(table.seat)
    dark = table.fuelled(table.seat) < min(cities, capacity)
    idle = action in (Pass(), Buy(), Build(), Power())
    return each_stage(table, action), capacity > cities, capacity < cities, dark, idle


def walk(record, size, kind, **settings):
    """The last turn of each `kind`, which is the fullest, as first shown and with its move."""
    match = match_at(record, 0)
    ui = Driver(match, size, **settings)
    found = set(covered(ui))
    moves = [*(move.action for move in record.moves), None]
    table_at = Replay(record).timeline.table_at
    stops = {0, *{kind(table_at(n), action): n for n, action in enumerate(moves)}.values()}
    for n, action in enumerate(moves):
        if n:
            match.submit(moves[n - 1])
        if n not in stops:
            continue
        ui.game.take_up()
        ui.app.input.acts += 1
        if ui.prompt and ui.table.ask in (Ask.BUILD, Ask.AUCTION):
            ui.app.draw()
            found.update(faults(ui))
        if action:
            ui.game.draft(action)
        ui.app.input.acts += 1
        ui.app.draw()
        found.update(faults(ui))
    ui.click("main")
    return sorted(found.union(faults(ui)))


def test_the_audit_finds_what_it_is_for(no_ink):
    class Careless(Scene):
        def draw(self, canvas):
            canvas.text("Far too long", (10, 10), width=20)
            canvas.text("One", (100, 100))
            canvas.text("Two", (105, 100))
            canvas.add(Control("edge", Box(1270, 0, 20, 20)))

    ui = Driver()
    ui.app.push(Careless(ui.app))
    ui.wait()
    assert faults(ui) == ["cut: 'Far too long'", "overlap: 'One' and 'Two'", "off screen: edge"]


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize(("map", "players"), TABLES)
def test_a_whole_game_fits_the_smallest_window(map, players, language, no_ink):
    kind = every_turn if language == "en" else each_plight
    assert walk(whole_game(map, players), SIZES[0], kind, language=language) == []


@pytest.mark.parametrize(
    ("size", "table", "language"),
    [(*case, code) for case, code in zip(LARGER_WINDOWS, cycle(LANGUAGES))],
    ids=str,
)
def test_a_whole_game_fits_larger_windows(size, table, language, no_ink):
    assert walk(whole_game(*table), size, each_stage, language=language) == []


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize(
    ("map", "players", "edition"),
    [("germany-recharged", 4, "recharged"), ("usa", 5, "recharged"), ("benelux", 6, "beginner")],
)
def test_a_whole_game_fits_with_larger_text(map, players, edition, language, no_ink):
    game = whole_game(map, players, edition)
    assert walk(game, SIZES[1], each_plight, larger_text=True, language=language) == []


@pytest.mark.parametrize(("size", "table"), list(zip(SIZES[::2], TABLES[1:], strict=True)), ids=str)
def test_a_whole_game_is_drawn_in_ink_too(size, table):
    assert walk(whole_game(*table), size, lambda table, _action: table.ask) == []


def glance(record, language, asks):
    """The card, F1, the last decision of each kind with its move drafted, and the results."""
    match = match_at(record, 0)
    ui = Driver(match, SIZES[0], language=language)
    found = covered(ui)
    if ui.has("differences"):
        ui.press("d")
        found += faults(ui)
        ui.press("escape")
    ui.app.go.rules()
    for chapter in chapters(match.table.rules):
        if chapter.differences or chapter.details:
            ui.scene.chapter = chapter.key
            ui.app.draw()
            found += faults(ui)
    ui.app.pop()
    timeline = Replay(record).timeline
    at = [[n for n in range(timeline.length) if timeline.table_at(n).ask is ask] for ask in asks]
    stops = {turns[len(turns) * 4 // 5] for turns in at} | {at[0][0]}
    for n, move in enumerate(record.moves):
        if n in stops:
            ui.game.take_up()
            ui.game.draft(move.action)
            ui.app.draw()
            found += faults(ui)
        match.submit(move.action)
    ui.game.show_results()
    ui.app.draw()
    return sorted({*found, *faults(ui)})


@pytest.mark.parametrize(("map", "language"), list(zip(BUNDLED, cycle(["de", "nl", "de", "en"]))))
def test_every_bundled_board_fits_early_and_late_with_the_most_players(map, language):
    asks = Ask.BUILD, Ask.AUCTION, Ask.BUY, Ask.POWER
    assert glance(whole_game(map, 6), language, asks) == []


@pytest.mark.parametrize(("map", "language"), [("germany-recharged", "de"), ("usa", "nl")])
def test_recharged_for_two_fits(map, language):
    asks = Ask.PLACE, Ask.BUILD, Ask.AUCTION, Ask.BUY, Ask.POWER
    assert glance(whole_game(map, 2, "recharged"), language, asks) == []


@pytest.mark.parametrize("size", SIZES, ids=str)
@pytest.mark.parametrize("map", ["germany", "usa", "germany-recharged", "benelux"])
def test_no_name_or_city_lies_over_a_cost(map, size, no_ink):
    ui = Driver(new_match(2, map), size)
    board, frame = ui.game.display.board, ui.game.display.places.board
    board.jump(board.camera.whole)
    cities = []

    def note(city, box):
        cities.append((city, box))
        return Control(city, box)

    everywhere = Overlay(frozenset(board.map.board.regions))
    board.draw(Canvas(ui.app.surface, ui.app.scale), frame, everywhere, note)
    lens, across = board.camera.lens(frame), 13 * board.marker(frame)
    costs = [
        Box.around(lens.to_screen(track.badge), across, across) for track in board.map.layout.tracks
    ]
    assert len(cities) == 2 * len(board.map.board.cities)
    assert [city for city, box in cities if any(box.inset(2).overlaps(c) for c in costs)] == []


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize(
    ("size", "larger"), [(SIZES[0], False), (SIZES[1], True), (SIZES[3], False)], ids=str
)
def test_every_other_screen_fits(language, size, larger, no_terrain, home, request):
    if language != "de":  # the ink is the same in each
        request.getfixturevalue("no_ink")
    record = whole_game("usa", 6, "recharged")
    write_record(home / "saves" / "a.json", record)
    match = match_at(replace(record, options=replace(record.options, hide_money=True)), 200)
    ui = Driver(match, size, language=language, larger_text=larger)
    found = []

    def visit(*names):
        for name in names:
            ui.click(name)
            found.extend(f"{name}: {fault}" for fault in faults(ui) + covered(ui))

    found += faults(ui)
    visit("almanac", "tab:plants", "tab:log", "close", "undo", "back", "rules")
    visit(*[c.id for c in ui.app.input.controls if c.id.startswith("chapter:")], "close")
    visit("menu", "settings", "close", "keys", "close", "seats", "close", "menu", "replay")
    assert isinstance(ui.scene, ReplayScene)
    visit(
        "round:-1",
        "phase:+1",
        "move:+1",
        "main",
        "close",
        "back",
        "menu",
        "leave",
        "new",
        "players:6",
    )
    visit("edition:recharged", "region:west", "maps", "map:usa", "edition:beginner", "back")
    visit("games", "rename:0", "close", "delete:0", "back")
    assert [fault for fault in found if str(home) not in fault] == []


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_page_of_the_coach_fits_its_bubble(language):
    ui = Driver(
        new_match([None, "easy", "easy"], edition="beginner", coach=True),
        SIZES[0],
        language=language,
        larger_text=True,
    )
    for name in ["welcome", "order", "links", "end", *set(Ask) - {Ask.NOTHING}]:
        for number in range(len(talk(name, ui.table))):
            ui.game.coach.queue = [(name, number)]
            ui.app.repaint()
            ui.app.draw()
            assert [fault for fault in faults(ui) if not fault.startswith("overlap")] == []
