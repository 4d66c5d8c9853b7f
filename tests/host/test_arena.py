import json
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

import powergrid
from powergrid.cli import main
from powergrid.history.record import read_record
from powergrid.host.arena import games
from powergrid.host.arena.games import Outcome, Thinking
from powergrid.host.arena.standings import Tally, make_tournament, wilson
from powergrid.rules import Ask, Build, Result
from tests.bots.tables import script

ROOT = Path(__file__).parents[2]


def run(capsys, *arguments):
    status = main(["arena", "--jobs", "1", *map(str, arguments)])
    return status, *capsys.readouterr()


def saved(folder):
    return [json.loads(path.read_text(encoding="utf-8")) for path in sorted(folder.iterdir())]


def test_json_has_an_entry_for_each_bot_in_order(capsys):
    status, out, err = run(capsys, "--bots", "easy, Normal,easy", "--games", 7, "--json")
    report = json.loads(out)
    assert (status, err, report["games"], report["unfinished"]) == (0, "", 7, 0)
    assert 6 < report["mean_rounds"] < 20
    assert [bot["name"] for bot in report["bots"]] == ["easy", "normal", "easy"]
    assert sum(bot["wins"] for bot in report["bots"]) == 7
    for bot in report["bots"]:
        assert bot["interval"][0] <= bot["share"] == bot["wins"] / 7 <= bot["interval"][1]
        assert 0 <= bot["think_mean_s"] <= bot["think_max_s"]


def test_the_table_shows_shares_and_intervals(capsys):
    _, out, _ = run(capsys, "--bots", "normal,easy", "--games", 2, "--map", "USA")
    assert "2 games on usa" in out and "95% interval" in out and "normal" in out


def test_seats_rotate_over_equal_deals_and_the_records_replay(capsys, tmp_path):
    folder = tmp_path / "new" / "games"
    _, out, _ = run(capsys, "--bots", "normal,easy,easy", "--games", 6, "--save", folder, "--json")
    games = saved(folder)
    deals = [(game["regions"], game["order"], game["deck"]) for game in games]
    assert deals[0] == deals[1] == deals[2] != deals[3] == deals[4] == deals[5]
    seats = [[seat["bot"] for seat in game["seats"]].index("normal") for game in games]
    assert seats == [0, 1, 2, 0, 1, 2]
    wins = sum(
        game["result"]["ranking"][0] == seat for game, seat in zip(games, seats, strict=True)
    )
    assert json.loads(out)["bots"][0]["wins"] == wins
    assert main(["replay", *map(str, folder.iterdir())]) == 0


def test_a_seed_gives_the_same_games_with_any_number_of_jobs(tmp_path):
    for jobs, seed in (1, 4), (2, 4), (1, 5):
        folder = tmp_path / f"{jobs}-{seed}"
        powergrid.arena(
            ["hard", "normal"],
            rules="beginner",
            games=3,
            seed=seed,
            jobs=jobs,
            save=folder,
            effort=0.1,
        )
    assert saved(tmp_path / "1-4") == saved(tmp_path / "2-4") != saved(tmp_path / "1-5")


class Idler:
    def choose(self, table, rng):
        table.round = 2 if table.ask is Ask.BUILD else table.round  # it is only a copy
        return Build() if table.ask is Ask.BUILD else powergrid.advise("easy", table)


def test_a_game_is_given_up_after_round_60(tmp_path):
    standings = powergrid.arena([Idler(), Idler()], games=1, save=tmp_path / "games")
    assert (standings.games, standings.unfinished, standings.bots[0].wins) == (1, 1, 0)
    record = read_record(next((tmp_path / "games").iterdir()))
    assert record.result is None and record.checkpoints[-1]["round"] == 61


def test_a_game_is_given_up_after_too_many_moves(monkeypatch):
    monkeypatch.setattr("powergrid.host.arena.games.MOST_MOVES", 30)
    assert powergrid.arena(["normal", "normal"], games=2).unfinished == 2


SCRIPT = """
import powergrid

class Mine:
    def choose(self, table, rng):
        if table.moves < 2:
            print("thinking")
        return powergrid.advise("easy", table)

if __name__ == "__main__":
    print(powergrid.arena([Mine(), "easy"], rules="beginner", games=2, jobs=2).games)
"""


def test_a_scripts_own_bot_plays_in_several_jobs(tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(ROOT))
    (tmp_path / "mine.py").write_text(SCRIPT)
    done = subprocess.run(
        [sys.executable, tmp_path / "mine.py"], capture_output=True, text=True, timeout=120
    )
    assert (done.stdout.split(), done.stderr) == (["thinking", "thinking", "2"], "")


def test_a_shared_win_is_split():
    tally = Tally(make_tournament(["easy"] * 3, "usa", "classic", 1, 0, 1))
    result = Result((0, 2, 1), (1, 3, 1), (15, 14, 15), (5, 5, 5), (17, 15, 17))
    tally.add(Outcome(0, 11, result, (1, 2, 0), (Thinking(2, 3.0, 2.0),) * 3))
    bots = tally.standings().bots
    assert [bot.wins for bot in bots] == [0, 0.5, 0.5]
    assert (bots[0].think_mean_s, bots[0].think_max_s) == (1.5, 2)


@pytest.mark.parametrize(
    ("wins", "games", "interval"),
    [
        (50, 100, (0.4038, 0.5962)),
        (0, 10, (0, 0.2775)),
        (81, 263, (0.2553, 0.3662)),
        (0, 0, (0, 1)),
    ],
)
def test_wilson_intervals(wins, games, interval):
    assert wilson(wins, games) == pytest.approx(interval, abs=1e-4)


@pytest.mark.parametrize(
    ("arguments", "named"),
    [
        (["--bots", "normal"], "cannot seat 1"),
        (["--bots", ",".join(["easy"] * 7)], "cannot seat 7"),
        (["--bots", "normal,genius"], "genius"),
        (["--bots", "normal,exec:no-such-bot"], "no-such-bot"),
        (["--rules", "recharged", "--map", "korea"], "cannot seat 2"),
        (["--rules", "deluxe"], "deluxe"),
        (["--map", "atlantis"], "atlantis"),
        (["--games", "0"], "games"),
        (["--jobs", "0"], "jobs"),
        (["--effort", "nan"], "effort"),
        (["--effort", "-1"], "effort"),
        (["--save", __file__], "test_arena.py"),
    ],
)
def test_bad_input_is_named(capsys, arguments, named):
    status, out, err = run(capsys, "--bots", "easy,easy", "--json", *arguments)
    assert (status, out) == (2, "") and named in err


def test_an_illegal_reply_in_a_worker_is_explained(capsys, tmp_path):
    bot = script(tmp_path, """import sys; print('{"do": "pass"}', flush=True); sys.stdin.read()""")
    status, _, err = run(capsys, "--bots", f"{bot},easy", "--jobs", 2)
    assert status == 2
    assert bot in err and '{"do": "pass"}' in err and "must buy a plant" in err


@pytest.mark.skipif(os.name == "nt", reason="sends Ctrl-C to a process group")
def test_ctrl_c_reports_the_games_so_far(tmp_path):
    command = [sys.executable, "-m", "powergrid", "arena", "--bots", "normal,easy", "--json"]
    command += ["--games", "1000000", "--jobs", "2", "--save", str(tmp_path / "games")]
    with subprocess.Popen(
        command,
        cwd=ROOT,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        try:
            while process.poll() is None and len(list(tmp_path.glob("games/*.json"))) < 10:
                time.sleep(0.05)
            os.killpg(process.pid, signal.SIGINT)
            out, err = process.communicate(timeout=60)
        finally:
            process.kill()
    assert process.returncode == 130 and "Traceback" not in err
    assert 0 < json.loads(out)["games"] < 1000000


def test_thinking_time_is_the_processors_and_not_the_clocks(monkeypatch):
    clocks = {"wall": 0.0, "cpu": 0.0}
    monkeypatch.setattr(games, "perf_counter", lambda: clocks["wall"])
    monkeypatch.setattr(games, "thread_time", lambda: clocks["cpu"])

    class Interrupted:
        def choose(self, table, rng):
            clocks.update(wall=clocks["wall"] + 5, cpu=clocks["cpu"] + 2)
            return powergrid.advise("normal", table)

    slow, quick = powergrid.arena([Interrupted(), "normal"], games=1).bots
    assert (slow.think_mean_s, slow.think_max_s, quick.think_max_s) == (2, 2, 0)
