import json
from random import Random

import pytest

from powergrid.cli import main
from powergrid.host import balance, tuning
from powergrid.host.balance import Trial, bench
from powergrid.maps.catalogue import load_map
from powergrid.rules import Board, City, Link, rules_for

REGIONS = "ABCD"
#: Each region has one link, and A's is far the dearest.
LOPSIDED = Board(
    "Lopsided",
    tuple(REGIONS),
    tuple(City(f"{region}{n}", region) for region in REGIONS for n in (1, 2)),
    tuple(Link(f"{r}1", f"{r}2", cost) for r, cost in zip(REGIONS, (18, 8, 8, 8), strict=True)),
)


def chances(board):
    weights = [0.95**link.cost for link in board.links]
    return [weight / sum(weights) for weight in weights]


@pytest.fixture
def lottery(monkeypatch):
    """In place of a game, a draw in which cheap links help. It notes the seeds."""
    seeds = []

    def play(board, rules, seed):
        seeds.append(seed)
        winners = tuple(Random(seed).choices(range(4), chances(board)))
        paths = {seat: [link[:2]] * 2 for seat, link in enumerate(board.links)}
        return Trial(10, board.regions, dict(enumerate(REGIONS)), winners, paths)

    monkeypatch.setattr(balance, "_play", play)
    monkeypatch.setattr(tuning, "all_cores", lambda: 1)
    return seeds


def test_tuning_helps_the_weak_start_and_is_checked_on_other_games(lottery):
    shown = []
    result = tuning.tune(LOPSIDED, rules_for(LOPSIDED, 4), 3000, 500, progress=shown.append)
    assert chances(LOPSIDED)[0] < 0.17
    assert all(0.21 < chance < 0.29 for chance in chances(result.board))
    link, cost, region = result.changes[0]
    assert (link, region) == (LOPSIDED.links[0], "A") and cost < 18
    assert result.after.games == 500 and len(set(lottery)) == 3500
    assert shown == sorted(shown) and shown[-1] == 1


def test_progress_can_stop_the_tuning(lottery):
    def stop(done):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        tuning.tune(LOPSIDED, rules_for(LOPSIDED, 4), progress=stop)
    assert len(lottery) == 1


def test_each_player_starts_in_another_region_on_any_number_of_cores():
    board, played = load_map("usa").board, []
    for cores in 1, 2:
        with bench(cores) as play:
            played.append(list(play(board, rules_for(board, 4), 11, "test")))
    assert played[0] == played[1]
    assert all(sorted(trial.starts.values()) == sorted(trial.regions) for trial in played[0])


def test_tune_map_writes_the_changes_that_it_lists(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(tuning, "all_cores", lambda: 1)
    out = str(tmp_path / "fair.tmx")
    assert main(["tune-map", "germany", "-o", out, "--games", "100", "--json"]) == 0
    report = json.loads(capsys.readouterr().out)
    pairs = zip(load_map("germany").board.links, load_map(out).board.links, strict=True)
    listed = {(c["from"], c["to"], c["was"], c["cost"]) for c in report["changes"]}
    assert listed and listed == {(*old, new.cost) for old, new in pairs if old != new}
    assert main(["tune-map", "germany", "-o", out]) == 2
    assert "exists already" in capsys.readouterr().err
