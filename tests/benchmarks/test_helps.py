"""Frames in the last rounds, where the helps have most to work out. Run with `-s`."""

import gc
import time
from pathlib import Path
from statistics import quantiles

import pytest
from msgspec.structs import replace

from powergrid.history.record import read_record
from powergrid.history.schema import Options
from tests.ui.driver import Driver, match_at

BOARDS = Path(__file__).parents[1] / "history" / "samples" / "boards"
MOVES, FRAMES_TO_A_MOVE = 70, 60


@pytest.mark.parametrize("hidden", [False, True])
@pytest.mark.parametrize("board", ["usa-recharged", "japan", "korea"])
def test_frames_in_the_last_rounds(board, hidden):
    """People make the last moves of a game, one a second, each drafted before it is made."""
    record = read_record(BOARDS / f"{board}.json")
    people = tuple(replace(player, bot=None) for player in record.players)
    record = replace(record, players=people, options=Options(hide_money=hidden))
    match = match_at(record, len(record.moves) - MOVES)
    ui = Driver(match, (1920, 1080))
    ui.app.patient = ui.game.display.board.patient = False
    ui.game.prompter.poll = lambda: None  # forced passes are among the record's moves
    gc.freeze()
    work = []
    for move in record.moves[-MOVES:-1]:
        for frame in range(FRAMES_TO_A_MOVE):
            began = time.thread_time()
            if frame == FRAMES_TO_A_MOVE // 2:
                ui.game.draft(move.action)
                ui.app.input.acts += 1
            elif frame == FRAMES_TO_A_MOVE - 1:
                match.submit(move.action)
            ui.app.frame([], 0)
            work.append(1000 * (time.thread_time() - began))
    assert match.table.moves == len(record.moves) - 1
    ui.app.close()
    late = quantiles(work, n=100)[98]
    print(
        f"\n{board}, hidden {hidden}: 99% within {late:.1f} ms CPU, worst {max(work):.1f}", end=""
    )
