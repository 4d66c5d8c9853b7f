import json
from pathlib import Path

import pytest

from powergrid.history.record import read_record, record_from_json, record_to_json
from powergrid.history.times import Times
from powergrid.host.match import Match
from tests.history.matches import begun, go_on, saved

TIMED = Path(__file__).parent / "samples" / "timed.json"


def test_time_goes_to_the_person_deciding_and_survives_saving_and_resuming():
    match = begun()
    first, seats = match.table.seat, [0] * match.table.players
    match.spend(12.5)
    go_on(match, 1)
    match.close()
    match = Match.resume(read_record(match.file.path))
    seats[first], seats[match.table.seat] = 12, 30
    match.spend(30)
    go_on(match, 1)
    match.close()
    assert read_record(match.file.path).times == Times(42, tuple(seats))


def test_a_bots_turn_counts_only_for_the_game():
    match = begun(autosave=False)
    match.set_bot(match.table.seat, "easy")
    match.spend(3)
    assert match.record().times == Times(3, (0,) * match.table.players)


def test_a_game_without_times_is_timed_from_where_it_goes_on():
    record = read_record(saved(7))
    assert "time" not in record_to_json(record)
    match = Match.resume(record, autosave=False)
    match.spend(2)
    assert (match.record().times.game, match.record().times.since) == (2, 7)
    branch = Match.branch(match.replay().at(0))
    branch.close()
    assert branch.record().times is None


def test_the_sample_keeps_its_times():
    assert read_record(TIMED).times == Times(95, (20, 61, 0), since=2)


@pytest.mark.parametrize("time", ["12:30", {"game": -1, "seats": []}, {"game": 5, "seats": [1]}])
def test_a_game_opens_without_times_that_make_no_sense(time):
    record = record_from_json(json.loads(TIMED.read_bytes()) | {"time": time})
    assert (len(record.moves), record.times) == (2, None)
