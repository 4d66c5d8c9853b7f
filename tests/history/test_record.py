import codecs
import json
import shutil
import unicodedata
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from powergrid import folders
from powergrid.history.record import (
    IllegalMove,
    Player,
    Record,
    read_record,
    record_from_json,
    write_record,
)
from powergrid.history.timeline import Timeline
from powergrid.jsontext import parse
from powergrid.message import BadInput
from powergrid.rules import STEP_3_CARD, rules_for
from powergrid.wording.faults import explain_fault
from tests.history.games import as_json, random_game, written
from tests.rules.positions import clauses


def complaint(tmp_path, data):
    """The one line that a file is refused with, after its name. The file must be left alone."""
    path = written(tmp_path, data)
    before = path.read_bytes()
    with pytest.raises(BadInput) as fault:
        read_record(path)
    assert path.read_bytes() == before
    name, _, cause = explain_fault(fault.value).partition(": ")
    assert name == str(path)
    assert "\n" not in cause
    return cause


def unplayed(**changes):
    return as_json(bare=True, moves=[], checkpoints=[], result=None) | changes


@given(st.integers(0, 3), st.sampled_from(["classic", "recharged"]), st.floats(0, 1))
def test_saving_and_loading_gives_the_identical_game_at_any_move(tmp_path, seed, rules, part):
    whole = random_game("germany", 3 + seed, rules, seed)
    actions = [move.action for move in whole.moves]
    cut = round(part * len(actions))
    record = Record.of(whole.map, replace(whole.setup, step3_deck=()), actions[:cut])
    write_record(tmp_path / "game.json", record)
    loaded = read_record(tmp_path / "game.json")
    assert replace(loaded, map=record.map) == record
    rest = Timeline(loaded.setup, whole.moves)  # the same cards are to come
    assert rest.table == Timeline(whole.setup, whole.moves).table


def test_the_step_3_shuffle_is_recorded_once_it_has_happened():
    whole = random_game()
    assert whole.setup.step3_deck
    assert as_json(Record.of(whole.map, replace(whole.setup, step3_deck=())))["step3_deck"] == []


def test_a_record_without_a_board_finds_its_map_by_name():
    record = record_from_json(as_json(bare=True, map="USA"))
    assert record.moves == random_game().moves
    assert [player.name for player in record.players] == ["Player 1", "Player 2", "Player 3"]


def test_a_save_needs_its_map_no_longer():
    assert record_from_json(as_json(map="gone/for/ever.tmx")).moves == random_game().moves


def test_a_save_keeps_the_rule_numbers_it_was_played_with():
    whole = random_game()
    house = clauses(start_money=70, house_prices=(1, 2, 3), coal_store=9)
    rules = rules_for(whole.map.board, whole.setup.rules.players, house=house)
    data = as_json(Record.of(whole.map, replace(whole.setup, rules=rules)))
    assert record_from_json(data).setup.rules == rules
    del data["house_rules"]  # as the first release wrote it
    assert set(record_from_json(data).setup.rules.house) == set(house)


def test_unknown_fields_are_ignored():
    data = as_json(comment={"by": ["anyone"]})
    data["moves"][0]["seconds"] = 1.5
    assert record_from_json(data).moves == random_game().moves


@pytest.mark.parametrize("deck", [[], ["step3"], [50, "step3", 11], [20, 13]])
def test_a_short_or_arranged_deck_is_accepted(deck):
    setup = record_from_json(unplayed(deck=deck)).setup
    assert setup.deck == tuple(STEP_3_CARD if card == "step3" else card for card in deck)


def test_the_first_game_leaves_a_recorded_step_3_card_out():
    assert record_from_json(unplayed(rules="beginner", deck=[13, "step3"])).setup.deck == (13,)


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"format": "powergrid-game/3"}, 'newer format "powergrid-game/3"'),
        ({"format": "chess/1"}, 'not a Power Grid game: its format is "chess/1"'),
        ({"format": None}, "not a Power Grid game"),
        ({"rules": "deluxe"}, 'no rules called "deluxe"'),
        ({"rules": "recharged", "players": 7}, "2 to 6 players, not 7"),
        ({"players": 7}, "2 to 6 players, not 7"),
        ({"players": 3.0}, "“players” cannot be 3.0"),
        ({"players": "3"}, '“players” cannot be "3"'),
        ({"map": "atlantis"}, "atlantis"),
        ({"order": [0, 1, 1]}, "each seat from 0 to 2 once, not [0, 1, 1]"),
        ({"order": [0, True, 2]}, "“order[1]” cannot be true"),
        ({"regions": ["north", "mars", "south"]}, "no region called “mars”"),
        ({"regions": ["north"]}, "played in 3 regions"),
        ({"regions": ["northwest", "southwest", "northeast"]}, "one linked block"),
        ({"deck": [13, 13]}, "card 13 is in “market” and “deck” more than once"),
        ({"deck": [3]}, "card 3 is in"),
        ({"deck": ["step3", "step3"]}, "card step3 is in"),
        ({"deck": [41]}, "no plant 41"),
        ({"deck": [STEP_3_CARD]}, "no plant 99"),
        ({"deck": ["step2"]}, '“deck[0]” cannot be "step2"'),
        ({"market": [3, 4]}, "must hold 8 plants"),
        ({"moves": {}}, "“moves” cannot be {}"),
        ({"seats": [{"name": "A", "color": 0}]}, "1 seats for 3 players"),
        ({"seats": [{"name": "A", "color": 6}] * 3}, "“seats[0].color” cannot be 6"),
        ({"numbers": {"start_fuel": {"coal": 25}}}, "“numbers.start_fuel” cannot be"),
        ({"numbers": {"end_cities": 0}}, "“numbers.end_cities” cannot be 0"),
        ({"moves": [0] * 100_001}, "more moves than the limit of 100000"),
    ],
)
def test_the_impossible_is_refused_with_its_cause(tmp_path, changes, words):
    assert words in complaint(tmp_path, unplayed(**changes))


@pytest.mark.parametrize("field", ["map", "players", "regions", "order", "market", "deck", "moves"])
def test_a_missing_field_is_named(tmp_path, field):
    data = unplayed()
    del data[field]
    assert complaint(tmp_path, data) == f"The field “{field}” is missing."


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (b"", "empty"),
        (b" \r\n", "empty"),
        (b"\x89PNG\r\n\x1a\n\x00\x00\xff", "not a JSON file"),
        (b"<map/>", "not a JSON file"),
        (b"[1, 2]", "not a Power Grid game"),
        (b'{\r\n"a": 1,\r\n"b" 2, "c": 3}', "line 3, column 5"),
        (b'{"players": 3, "players": 4}', '"players" is given twice'),
        (b'{"title": "\\ud800"}', "half of a Unicode character"),
        (b'{"seed": ' + b"9" * 5000 + b"}", "far too long"),
        (b"[" * 101 + b"]" * 101, "limit of 100 levels"),
        (b'{"a":' * 2_000_000, "limit of 100 levels"),
        (b"[" + b"[]," * 1_000_000, "more lists and objects than the limit"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_that_is_no_record_is_told_apart(tmp_path, content, words):
    assert words in complaint(tmp_path, content)


def test_a_file_cut_off_anywhere_is_called_cut_off(tmp_path):
    data = unplayed(title="Köln ☃ \x1f", options={"coach": False}, x=-1.5e-7)
    content = json.dumps(data, ensure_ascii=False).encode()
    for end in range(1, len(content)):
        with pytest.raises(BadInput, match="cut off"):
            parse(content[:end])
    assert "cut off" in complaint(tmp_path, content[:-1])


def test_the_size_limit_is_16_mb(tmp_path):
    content = json.dumps(unplayed()).encode().ljust(16 << 20)
    assert read_record(written(tmp_path, content)).moves == ()
    assert "limit of 16 MB" in complaint(tmp_path, content + b" ")


def test_a_missing_file_and_a_folder_are_named(tmp_path):
    with pytest.raises(BadInput, match=r"none\.json: There is no such file"):
        read_record(tmp_path / "none.json")
    with pytest.raises(BadInput, match="a folder"):
        read_record(tmp_path)


def test_a_record_that_cannot_be_written_is_bad_input(tmp_path):
    with pytest.raises(BadInput, match="cannot be written"):
        write_record(written(tmp_path, b"") / "game.json", random_game())


@pytest.mark.parametrize(
    ("mark", "encoding", "newline"),
    [
        (b"", "utf-8", "\r\n"),
        (b"", "utf-8", "\r"),
        (codecs.BOM_UTF8, "utf-8", "\n"),
        (codecs.BOM_UTF16_LE, "utf-16-le", "\r\n"),
        (codecs.BOM_UTF16_BE, "utf-16-be", "\n"),
        (b"", "utf-16-le", "\n"),
        (codecs.BOM_UTF32_LE, "utf-32-le", "\n"),
        (b"", "utf-32-be", "\n"),
        (b"", "cp1252", "\r\n"),
    ],
)
def test_a_file_as_an_editor_saves_it_opens_as_the_clean_one(tmp_path, mark, encoding, newline):
    data = as_json(random_game("germany", 5), title="Zoë’s 5 €")
    text = json.dumps(data, ensure_ascii=False, indent="\t").replace("\n", newline)
    assert read_record(written(tmp_path, mark + text.encode(encoding))) == record_from_json(data)


def test_city_names_are_matched_despite_case_and_the_encoding_of_accents():
    record = random_game("germany", 5)
    data = as_json(record)
    for move in data["moves"]:
        move["cities"] = [
            unicodedata.normalize("NFD", f" {c.upper()}") for c in move.get("cities", [])
        ]
    assert record_from_json(data).moves == record.moves


def test_a_save_with_its_accents_stored_apart_opens_as_the_clean_one(tmp_path):
    data = as_json(random_game("germany", 5))
    text = unicodedata.normalize("NFD", json.dumps(data, ensure_ascii=False))
    assert read_record(written(tmp_path, text.encode())) == record_from_json(data)


def test_a_board_with_a_blank_title_is_refused(tmp_path):
    data = as_json()
    data["board"]["title"] = " "
    assert "title" in complaint(tmp_path, data)


def test_a_maps_file_may_lie_beside_the_record(tmp_path):
    shutil.copy(folders.BUNDLED_MAPS / "usa.tmx", tmp_path / "mine.tmx")
    record = read_record(written(tmp_path, as_json(bare=True, map="mine.tmx")))
    assert record.moves == random_game().moves


def test_names_are_only_text():
    names = ["../../{0.__class__}%s", "<b>[red]\\n", "a\x00\x1b\nb" + "c" * 500]
    whole = random_game()
    record = Record.of(whole.map, whole.setup, players=[Player(name, 2) for name in names])
    players = record_from_json(as_json(record)).players
    assert [player.name for player in players] == [*names[:2], "a b" + "c" * 95]
    assert [player.color for player in players] == [2, 0, 1]


@pytest.mark.parametrize(
    ("do", "changes", "words"),
    [
        ("bid", {"bid": 999}, "more Elektro"),
        ("bid", {"bid": 30.0}, "“bid” cannot be 30.0"),
        ("bid", {"bid": True}, "“bid” cannot be true"),
        ("pass", {"seat": 9}, "It is the turn of seat"),
        ("pass", {"seat": None}, "“seat” cannot be null"),
        ("pass", {"do": "{resign}"}, 'no move called "{resign}"'),
        ("buy", {"do": "bid"}, "“bid” is missing"),
        ("buy", {"do": "pass"}, "The move due now is “buy”"),
        ("buy", {"fuel": {"gas": 1}}, "“fuel.gas” is not known"),
        ("buy", {"fuel": {"coal": -1}}, "cannot be negative"),
        ("buy", {"fuel": [1, 0, 0, 0]}, "“fuel” cannot be [1, 0, 0, 0]"),
        ("build", {"cities": ["{Atlantis}"]}, "no city called “{Atlantis}”"),
        ("build", {"cities": "Boston"}, '“cities” cannot be "Boston"'),
        ("power", {"plants": [41]}, "do not own plant 41"),
    ],
)
def test_a_bad_move_is_numbered_and_the_game_kept_up_to_it(tmp_path, do, changes, words):
    data = as_json(bare=True)
    n = next(n for n, move in enumerate(data["moves"]) if move["do"] == do)
    data["moves"][n] |= changes
    cause = complaint(tmp_path, data)
    assert f"move {n + 1}." in cause
    assert words in cause
    with pytest.raises(IllegalMove) as fault:
        record_from_json(data)
    assert (fault.value.number, fault.value.record.moves) == (n + 1, random_game().moves[:n])
    assert fault.value.record.result is None


def test_a_move_after_the_end_is_refused(tmp_path):
    data = as_json()
    data["moves"].append({"seat": 1, "do": "pass"})
    assert f"move {len(data['moves'])}. The game is over." in complaint(tmp_path, data)


JUNK = [None, True, -1, 0, 7, 2**70, 0.5, float("nan"), "", "{x}", "\x00", [], [[]], {}, {"a": 1}]


def damage(data, rng):
    """Replace, drop or double one value, at any depth."""
    key = rng.choice(list(data) if isinstance(data, dict) else range(len(data)))
    if isinstance(data[key], dict | list) and data[key] and rng.random() < 0.8:
        damage(data[key], rng)
    elif rng.random() < 0.2:
        del data[key]
    elif isinstance(data, list) and rng.random() < 0.2:
        data.append(data[key])
    else:
        data[key] = rng.choice(JUNK)


@pytest.mark.parametrize("seed", range(4))
def test_a_damaged_record_gives_a_message_or_a_game_that_can_be_saved(tmp_path, seed):
    rng, whole = Random(seed), random_game()
    short = Record.of(whole.map, whole.setup, [move.action for move in whole.moves[:40]])
    clean = json.dumps(as_json(short, bare=seed == 0, date="2026-01-01T00:00:00Z")).encode()
    refused = 0
    for n in range(60):
        data, content = json.loads(clean), bytearray(clean)
        damage(data, rng)
        content[rng.randrange(len(content))] = rng.randrange(256)
        path = written(tmp_path, data if n % 4 else bytes(content))
        try:
            record = read_record(path)
        except BadInput as fault:
            assert explain_fault(fault).startswith(f"{path}: ")
            refused += 1
        else:
            assert record_from_json(as_json(record)).moves == record.moves
    assert 20 < refused < 60
