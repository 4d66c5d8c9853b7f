"""Set POWERGRID_KILLS=200 for the long run."""

import os
import subprocess
import sys
import time
from pathlib import Path
from random import Random

import pytest

from powergrid import folders
from powergrid.history.record import read_record
from powergrid.history.saves import list_saves
from powergrid.host.match import Match

ROOT = Path(__file__).parents[2]


@pytest.mark.parametrize("seed", range(int(os.environ.get("POWERGRID_KILLS", "3"))))
def test_a_game_killed_at_any_moment_opens_at_most_one_move_behind(seed):
    rng = Random(seed)
    command = [sys.executable, "-m", "tests.history.endless_player", str(seed)]
    with subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE) as player:
        try:
            told = [player.stdout.readline() for _ in range(rng.randint(1, 120))]
            time.sleep(rng.random() / 50)
            assert player.poll() is None
        finally:
            player.kill()
        made = int([*told, *player.stdout.read().split()][-1])

    [game] = list_saves()
    record = read_record(game.path)
    # It may also have died between saving a move and telling of it.
    assert made - 1 <= len(record.moves) <= made + 1

    match = Match.resume(record)
    match.set_bot(0, "easy")
    match.close()
    assert match.take_warnings() == []
    assert list(folders.saves().iterdir()) == [game.path]
