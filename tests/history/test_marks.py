import json

from msgspec.structs import replace

from powergrid.history.marks import Mark, as_begun, identity, marks_of
from powergrid.history.record import read_record
from powergrid.history.schema import Handover, Hint, RecordHead
from powergrid.host.match import Match
from powergrid.host.replay import Replay
from powergrid.jsontext import typed
from tests.history.games import as_json, random_game, written
from tests.history.matches import begun, go_on


def saved_record(match):
    match.close()
    return read_record(match.file.path)


def test_a_game_played_without_help_has_no_marks():
    assert marks_of(saved_record(begun(3))) == ()


def test_a_hint_is_saved_at_once_and_disturbs_no_screen():
    match = begun(3)
    seat, revision = match.table.seat, match.revision
    match.view_for_hint(), match.view_for_hint()
    assert match.revision == revision
    record = saved_record(match)
    assert (record.hints, marks_of(record)) == ((Hint(seat, 3),), (Mark.HINTED,))


def test_a_seat_that_was_handed_over_stays_marked_when_it_is_taken_back():
    match = begun(3)
    match.set_bot(1, "easy")
    match.set_bot(1, "hard")
    go_on(match, 2)
    match.set_bot(1, None)
    match.set_bot(2, "easy")
    record = saved_record(match)
    assert record.handovers == (Handover(1, 3), Handover(1, 5, "hard"), Handover(2, 5))
    assert [p.bot for p in as_begun(record.players, record.handovers)] == [None] * 3


def test_a_seat_given_back_before_the_next_move_has_not_changed_hands():
    match = begun(3)
    match.set_bot(1, "easy")
    match.set_bot(1, None)
    assert marks_of(saved_record(match)) == ()


def test_a_branch_is_marked_and_a_rematch_is_not_and_each_is_another_game():
    replay = Replay(replace(random_game(), id="old", hints=(Hint(0, 30),), remote=(1,)))
    rematch, trial = (saved_record(Match.branch(replay.at(at))) for at in (0, 20))
    assert (marks_of(rematch), marks_of(trial), trial.remote) == ((), (Mark.BRANCHED,), ())
    assert len({"old", rematch.id, trial.id}) == 3


def test_a_save_without_an_id_stays_the_same_game_when_it_is_played_on(home):
    path = written(home / "saves", as_json(date="2025-03-01T10:00:00+00:00"))
    before = identity(typed(json.loads(path.read_bytes()), RecordHead))
    match = Match.resume(read_record(path))
    match.undo()
    assert identity(saved_record(match)) == before
