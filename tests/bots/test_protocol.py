import json
import re
from pathlib import Path

import pytest

import powergrid
from powergrid.bots import programs, protocol
from powergrid.history.checkpoints import checkpoint
from powergrid.message import BadInput
from powergrid.notation.moves import Move, move_to_json
from powergrid.rules import Ask
from tests.bots.tables import new_game, play, program, script
from tests.rules.positions import chain, in_cities, position

DOCS = Path(__file__).parents[2] / "docs"
FACTS = {"round", "step", "order", "money", "plants", "fuel", "market", "fuel_market"}
MORE_FACTS = {"cities", "offer", "pile", "waiting", "auction", "gone", "under"}


def as_json(message):
    return json.loads(json.dumps(message))


@pytest.mark.parametrize("edition", ["classic", "recharged"])
def test_questions_and_replies_are_spelt_as_in_a_record(edition):
    extra = {"discount", "top", "uranium_stopped"} if edition == "recharged" else set()
    for game, decision in play(new_game(edition=edition), ["easy"]):
        table, asked = game.table, as_json(protocol.question(game.table))
        assert asked["table"].keys() == FACTS | MORE_FACTS | extra
        assert all(asked["table"][name] == checkpoint(table)[name] for name in FACTS)
        assert (asked["table"]["auction"] is not None) == (asked["ask"] in ("bid", "scrap"))
        reply = json.dumps(move_to_json(Move(table.seat, decision.action))).encode()
        assert protocol.read_reply(reply, table.seat) == decision.action


def test_the_start_describes_the_regions_in_play():
    table = new_game(players=2).table
    start = as_json(protocol.start_message(table, 1, "germany"))
    assert (start["seat"], start["players"], start["rules"]) == (1, 2, "classic")
    assert len(start["cities"]) == 21 and len(set(start["cities"].values())) == 3
    assert all({a, b} <= start["cities"].keys() for a, b, _ in start["links"])
    assert start["plants"][-1] == {"number": 50, "kind": "fusion", "burns": 0, "powers": 6}
    assert start["numbers"]["end_cities"] == 21


@pytest.mark.parametrize(
    ("reply", "cause"),
    [
        ("hello", "no move"),
        ("", "no move"),
        ("[1]", "no move"),
        ("[" * 100_000, "no move"),
        ('{"do": "dance"}', "The moves are: auction"),
        ('{"do": "auction", "plant": 3}', "bid"),
        ('{"do": "auction", "plant": 3, "bid": "3"}', "bid"),
        ('{"do": "auction", "plant": 3, "bid": 3.5}', "bid"),
        ('{"do": "auction", "plant": 3, "bid": 3, "seat": 1}', "turn of seat 0"),
        ('{"do": "buy", "fuel": {"wood": 1}}', "fuel.wood"),
        ('{"do": "build"}', "cities"),
        ('{"do": "auction", "plant": 3, "bid": 51}', "against the rules"),
        ('{"do": "buy"}', "against the rules"),
    ],
    ids=lambda text: text[:50],
)
def test_a_bad_reply_stops_the_run_and_is_quoted(tmp_path, reply, cause):
    spec = script(tmp_path, f"import sys\nprint({reply!r}, flush=True)\nsys.stdin.read()")
    with pytest.raises(BadInput) as fault:
        powergrid.play([spec, "easy"])
    text = str(fault.value)
    assert spec in text and reply[:100] in text and cause in text and len(text) < 1000


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("raise SystemExit", "quit with no reply"),
        ("import time; time.sleep(60)", "no reply in"),
        ("while True: print('x' * 9999, end='')", "no move"),
        ("import sys; sys.stdout.buffer.write(b'\\xff\\x1b[2J\\n')", "no move"),
    ],
)
def test_a_program_that_quits_hangs_or_babbles_stops_the_run(tmp_path, monkeypatch, source, cause):
    if "sleep" in source:
        monkeypatch.setattr(programs, "PATIENCE", 0.2)
    with pytest.raises(BadInput, match=cause) as fault:
        powergrid.play([script(tmp_path, source), "easy"])
    assert str(fault.value).isprintable()


@pytest.mark.parametrize(
    ("edition", "players"), [("classic", 2), ("recharged", 5), ("beginner", 6)]
)
def test_the_first_releases_example_bot_plays_whole_games(edition, players):
    bots = [
        program(Path(__file__).parent / "samples" / "first_example_bot.py"),
        *["easy"] * (players - 1),
    ]
    standings = powergrid.arena(bots, map="usa", rules=edition, games=3)
    assert (standings.games, standings.unfinished) == (3, 0)


@pytest.mark.parametrize(
    ("board", "edition"), [("india", "classic"), ("japan", "recharged"), ("australia", "classic")]
)
def test_the_example_bot_is_told_enough_for_any_board(board, edition):
    bots = [program(DOCS / "example_bot.py"), "easy"]
    assert powergrid.play(bots, map=board, rules=edition)


def test_the_python_in_the_manual_runs(capsys):
    manual = (DOCS / "bots.md").read_text(encoding="utf-8")
    names = {"__name__": "__main__"}
    for example in re.findall(r"```python\n(.*?)```", manual, re.S):
        exec(example, names)
    assert "Miser" in capsys.readouterr().out
    assert all(f"`{name}" in manual and hasattr(powergrid, name) for name in powergrid.__all__)


def test_the_start_gives_a_boards_own_rule_as_the_first_release_did():
    for name, store, last in ("usa", 8, None), ("germany-recharged", None, 39):
        numbers = protocol.start_message(new_game(name, edition="recharged").table, 0, name)[
            "numbers"
        ]
        assert (numbers["coal_store"], numbers["last_uranium_plant"]) == (store, last)
    assert (numbers["payout"][-2:], numbers["fuel_prices"]["uranium"][:2]) == ([148, 150], (16, 14))


def test_the_end_of_uranium_is_told_without_the_discount_too():
    table = position(Ask.AUCTION, house={"last_uranium_plant": 39}).table
    assert protocol.question(table)["table"]["uranium_stopped"] is False


def test_the_start_gives_the_special_rules_and_their_tables():
    house = {"second_market": "south,north", "second_track_oil": "2-3", "without": 3}
    board = in_cities(chain(21, mine_11=2, mine_demand="1,2,3"), slots={"0": "5,9"})
    table = position(Ask.BUY, board=board, house=house).table
    start, asked = as_json(protocol.start_message(table, 0, "chain")), protocol.question(table)
    assert {"rule": "slots", "value": [5, 9], "city": "0"} in start["special_rules"]
    assert start["sites"]["0"] == {"slots": [5, 9], "open": [1, 2, 3], "start": True, "toll": 0}
    assert (start["markets"][1]["name"], start["markets"][1]["fuel_prices"]["oil"]) == (
        "north",
        [3, 2],
    )
    assert start["plants"][7] == {
        "number": 11,
        "kind": "mine",
        "burns": 0,
        "powers": 0,
        "yields": 2,
    }
    assert {"export_market", "fuel_market_north"} <= asked["table"].keys()


def test_a_question_names_the_plants_that_the_seat_may_not_buy():
    table = position(Ask.AUCTION, board=in_cities(chain(21), no_permit={"0": "uranium"})).table
    assert protocol.question(table)["options"] == {"barred": [23]}
