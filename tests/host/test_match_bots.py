import shlex
import sys
from contextlib import closing

import pytest
from msgspec.structs import replace

from powergrid.bots import Decision
from powergrid.history.record import read_record
from powergrid.history.schema import Player
from powergrid.host import seating
from powergrid.host.match import Match
from powergrid.host.replay import Replay
from powergrid.message import BadInput
from powergrid.rules import Bid, Offer
from tests.history.games import as_json, random_game, written
from tests.workers.work import until


def table_of(*bots, autosave=False):
    whole = random_game()
    players = [Player(f"P{seat}", seat, bot) for seat, bot in enumerate(bots)]
    return closing(
        Match.new(whole.map, replace(whole.setup, order=(0, 1, 2)), players, autosave=autosave)
    )


def bot_move(match):
    return until(lambda: match.think() or match.poll())


def program(source):
    return "exec:" + shlex.join([sys.executable, "-c", source])


@pytest.fixture
def thinker(monkeypatch):
    """A thinker that always has a bid ready, even after it was told to stop."""

    class Eager:
        def __init__(self):
            self.calls = []

        def poll(self):
            return Decision(Bid(9), "because")

        def __getattr__(self, name):
            return lambda *_: self.calls.append(name)

    eager = Eager()
    monkeypatch.setattr(seating, "Thinker", lambda _map_name: eager)
    return eager


def test_bots_play_a_whole_game_that_replays():
    with table_of("normal", "normal", "normal", autosave=True) as match:
        while not match.table.over:
            bot_move(match)
    assert Replay(read_record(match.file.path)).timeline.table == match.table
    assert match.take_warnings() == []


def test_a_bot_is_asked_once_and_its_reason_kept(thinker):
    with table_of(None, "normal", None) as match:
        match.think()
        match.submit(Offer(4, 4))
        match.think()
        match.think()
        assert (thinker.calls, match.poll().reason, match.poll()) == (["start"], "because", None)


@pytest.mark.parametrize(
    "change",
    [
        lambda match: match.undo(),
        lambda match: (match.undo(), match.submit(Offer(5, 5))),
        lambda match: match.set_bot(1, None),
        lambda match: match.submit(Bid(5)),
    ],
)
def test_an_answer_to_a_position_that_is_gone_is_dropped(thinker, change):
    with table_of(None, "normal", "normal") as match:
        match.submit(Offer(4, 4))
        match.think()
        change(match)
        assert (match.poll(), thinker.calls) == (None, ["start", "cancel"])


def test_an_unknown_bot_is_refused():
    with pytest.raises(BadInput, match="grandmaster"):
        table_of(None, None, "grandmaster")


@pytest.mark.parametrize(
    "spec",
    [
        program("pass"),
        program("input(); input(); print('hello'); input()"),
        program("""input(); input(); print('{"do": "pass"}'); input()"""),
    ],
    ids=["quits", "malformed", "illegal"],
)
def test_a_failing_program_is_a_warning_and_normal_takes_the_seat(spec):
    with table_of(spec, None, None) as match:
        assert isinstance(bot_move(match).action, Offer)
        [warning] = match.take_warnings()
        assert "P0" in str(warning)
        assert match.players[0].bot == "normal"


def test_a_rematch_keeps_a_program_that_the_user_chose():
    with table_of(program("pass"), None, None) as match:
        again = Match.branch(match.replay().at(0))
        again.close()
    assert (again.players, again.unclaimed) == (match.players, {})


@pytest.mark.parametrize("spec", ["exec:some-bot --fast", "level-of-the-future"])
def test_a_file_never_starts_a_program(tmp_path, thinker, spec):
    data = as_json(moves=[], order=[0, 1, 2])
    data["seats"][0]["bot"], data["seats"][1]["bot"] = spec, "normal"
    record = read_record(written(tmp_path, data))
    replay, match = Replay(record), Match.resume(record)
    for game in Match.branch(replay), Match.branch(match.replay()), match:
        game.think()
        assert (game.unclaimed, game.players[0].bot, thinker.calls) == ({0: spec}, None, [])
    match.set_bot(2, "easy")
    match.file.wait()
    assert read_record(match.file.path).players[0].bot == spec
    match.set_bot(0, "normal")
    match.think()
    assert (match.unclaimed, thinker.calls) == ({}, ["start"])
    match.close()
