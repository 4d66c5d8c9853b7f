"""“Bid for me up to”."""

import pytest
from msgspec.structs import replace

from powergrid.history.record import read_record
from powergrid.history.schema import BidLimit
from powergrid.host.match import Match
from powergrid.rules import Bid, Offer, Pass
from tests.history.games import as_json
from tests.host.test_match_undo import after


def answer(match, *actions):
    for action in actions:
        match.submit(action)
    match.file.wait()
    entry = match.poll()
    return entry and entry.action


def limited(up_to=7, **how):
    match = after(**how)
    match.submit(Offer(4, 4), up_to=up_to)
    return match


def test_a_limit_is_kept_on_resuming():
    match = limited(autosave=True)
    match.close()
    again = Match.resume(read_record(match.file.path))
    assert answer(again, Bid(5), Pass()) == Bid(6)
    assert answer(again, Bid(7)) == Pass()
    assert "bid_limits" not in as_json(again.record())
    again.close()


@pytest.mark.parametrize(
    "end",
    [
        lambda match: match.drop_limits(),
        lambda match: match.set_bot(0, "easy"),
        lambda match: (match.undo(), match.redo()),
        lambda match: (match.submit(Pass()), match.submit(Pass())),
    ],
    ids=["stopped", "a bot takes over", "undone", "sold"],
)
def test_a_limit_that_has_ended_is_not_saved(end):
    match = limited()
    assert match.record().bid_limits == (BidLimit(0, 7),)
    end(match)
    assert (match.limited, match.record().bid_limits) == (False, ())


def test_a_limit_from_a_file_never_makes_an_illegal_bid():
    record = replace(limited().record(), bid_limits=(BidLimit(0, 900), BidLimit(8, 9)))
    assert answer(Match.resume(record, autosave=False), Bid(50), Pass()) == Pass()
