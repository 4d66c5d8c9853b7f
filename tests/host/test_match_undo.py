import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from powergrid.history.record import read_record
from powergrid.history.schema import Options, Player, Rewind
from powergrid.host.match import Match
from powergrid.host.replay import Replay
from powergrid.message import BadInput
from powergrid.rules import Bid, Build, Buy, Fuels, Game, Offer, Pass, Power
from powergrid.rules.events import PlantLeft
from tests.history.games import random_game

#: Seats 0, 1 and 2 buy plants 4, 5 and 6; seat 0 then buys fuel first.
AUCTION = (Offer(4, 4), Pass(), Pass(), Offer(5, 5), Pass(), Offer(6, 6))
COAL = Buy(Fuels(coal=2))


def after(*actions, bots=(), hide_money=False, autosave=False, serious=False):
    whole = random_game("germany")
    regions = ("west", "southwest", "east")
    setup = replace(whole.setup, order=(0, 1, 2), regions=regions, step3_deck=())
    players = [Player("P", seat, "normal" if seat in bots else None) for seat in range(3)]
    match = Match.new(whole.map, setup, players, Options(hide_money, serious=serious), autosave)
    for action in actions:
        match.submit(action)
    return match


def ways_back(match):
    undo = match.next_undo
    return undo and ("undo" if undo.free else "rewind")


def test_before_a_persons_first_decision_there_is_nothing_to_take_back():
    for match in after(), after(Offer(4, 4), bots=[0]):
        assert ways_back(match) is None
        assert (match.undo(), match.redo()) == (None, False)


def test_undo_is_free_until_another_seat_has_answered():
    assert ways_back(after(Offer(4, 4), bots=[1, 2])) == "undo"
    assert ways_back(after(Offer(4, 4), Bid(5), bots=[1, 2])) == "rewind"
    assert ways_back(after(Offer(4, 4), Pass(), bots=[1, 2])) == "rewind"


def test_undo_is_free_until_a_hidden_card_is_revealed():
    match = after(*AUCTION)
    assert (ways_back(match), match.table.moves) == ("rewind", 6)


def test_an_answer_that_was_taken_back_has_still_been_seen():
    match = after(Offer(4, 4), Bid(5))
    assert match.undo()
    assert (match.table.seat, ways_back(match)) == (1, "rewind")


def test_a_seats_own_moves_in_a_row_are_all_free():
    match = after(*AUCTION, COAL, Buy(), Buy(), Build(), Build(), Build(("Essen",)), Power())
    assert (match.undo().free, match.undo().free, ways_back(match)) == (True, True, "rewind")
    assert (match.table.seat, match.table.cities[2], match.record().rewinds) == (2, (), ())


FORCED = (Offer(4, 4), Bid(5), Bid(6), Bid(50), Pass())


def test_a_forced_pass_is_neither_an_answer_nor_a_decision():
    match = after(*FORCED)
    assert match.undo()
    assert match.table.moves == 3
    assert match.redo()
    assert match.table.moves == 5


def test_with_hidden_money_a_forced_pass_is_a_decision_like_any_other():
    match = after(*FORCED, hide_money=True)
    assert match.undo()
    assert (match.table.moves, ways_back(match)) == (4, "rewind")


def test_a_rewind_passes_over_the_bots_and_is_noted_in_the_save():
    match = after(*AUCTION, bots=[1, 2], autosave=True)
    assert match.undo()
    match.close()
    record = read_record(match.file.path)
    assert (record.moves, record.rewinds) == ((), (Rewind(seat=0, start=6, end=0),))


def test_redo_stops_at_a_persons_next_decision():
    match = after(*AUCTION, COAL, Buy(), bots=[1, 2])
    match.undo()
    match.undo()
    stops = [match.table.moves for _ in iter(match.redo, False)]
    assert stops == [6, 8]


def test_moves_taken_back_can_be_redone_after_a_restart():
    match = after(*AUCTION, COAL, autosave=True)
    table = match.table
    match.undo()
    match.close()
    again = Match.resume(read_record(match.file.path))
    assert (again.table.moves, again.redo(), again.table) == (6, True, table)
    again.close()


def test_a_new_move_ends_redo():
    match = after(*AUCTION, COAL)
    match.undo()
    match.submit(Buy())
    assert (match.can_redo, match.record().undone) == (False, ())


@pytest.mark.parametrize(
    "last",
    [
        (COAL,),
        (COAL, Buy(), Buy(), Build(("Essen", "Duisburg", "Düsseldorf"))),
        (
            COAL,
            Buy(),
            Buy(),
            Build(("Essen",)),
            *[Build()] * 2,
            *[Power()] * 2,
            Power((4,), COAL.fuel),
        ),
    ],
    ids=["purchase", "building", "firing"],
)
def test_taking_a_move_back_gives_the_exact_earlier_position_and_pile(last):
    *earlier, final = (*AUCTION, *last)
    match = after(*earlier)
    before = match.table.copy()
    first = match.submit(final)
    assert any(isinstance(event, PlantLeft) for event in first.events) == (final != COAL)
    match.undo()
    assert match.table == before
    assert match.submit(final) == first


@given(st.integers(0, 3), st.floats(0, 1), st.integers(1, 8), st.sets(st.integers(1, 2)))
def test_undo_then_redo_gives_the_identical_position(seed, part, steps, bots):
    whole = random_game("germany", 3 + seed, "classic", seed)
    moves = whole.moves[: max(20, round(part * len(whole.moves)))]
    match, game = Match.resume(replace(whole, moves=moves), False), Game.start(whole.setup)
    for move in moves:
        game.apply(move.action)
    for seat in bots:
        match.set_bot(seat, "normal")
    visited = [match.table]
    while len(visited) <= steps and match.undo():
        visited.append(match.table)
    assert len(visited) > 1
    for table in reversed(visited[:-1]):
        assert match.redo()
        assert match.table == table
    assert (match.table, match.can_redo) == (game.table, False)


def test_a_serious_game_has_free_undos_but_no_rewind_and_no_hint():
    assert ways_back(after(Offer(4, 4), serious=True)) == "undo"
    match = after(*AUCTION, serious=True)
    match.set_options(Options(hide_money=True))
    assert (match.undo(), match.table.moves, match.view_for_hint()) == (None, 6, None)
    assert match.options == Options(hide_money=True, serious=True)
    assert after(*AUCTION).view_for_hint().table.moves == 6


def test_no_game_branches_off_a_serious_one_until_it_is_over():
    with pytest.raises(BadInput, match="no rewinds"):
        Match.branch(after(*AUCTION, serious=True).replay().at(2))
    over = Replay(replace(random_game("germany"), options=Options(serious=True)))
    rematch, trial = Match.branch(over.at(0)), Match.branch(over.at(20))
    assert (rematch.options.serious, trial.options.serious) == (True, False)
    rematch.close()
    trial.close()
