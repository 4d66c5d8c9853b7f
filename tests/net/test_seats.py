"""Coming back, standing in, freeing a seat, resuming, and taking moves back."""

from pathlib import Path

import pygame
import pytest

from powergrid import folders
from powergrid.history.marks import Mark, marks_of
from powergrid.history.record import read_record
from powergrid.host.match import Match
from powergrid.maps.layout import Mosaic
from powergrid.maps.tiled.archive import read_file
from powergrid.message import BadInput
from powergrid.net.match import NetMatch
from powergrid.net.protocol import Attendance
from powergrid.net.server import Server
from powergrid.rules import Bid, IllegalAction, Offer, Pass
from tests.net.tables import HERE, dealt, follow, play, until


def test_a_guest_comes_back_to_its_seat_and_nobody_else_gets_it(room):
    server, host, ann, bob = room.sit("guest", "guest", "human")
    play([host, ann, bob], 12)
    ann.close()
    follow(host, lambda: host.roster.missing == [0])
    with pytest.raises(BadInput, match="table is full"):
        room.join(server.invitation, "Eve")
    ann = room.join(server.invitation)
    assert (ann.people, ann.players[0].name) == ([0], "Ann")
    assert ann.record().moves[:12] == host.record().moves[:12]


def test_a_wrong_code_is_told_and_leaves_no_ticket(room, home):
    code = room.host("guest", "human").invitation
    with pytest.raises(BadInput, match="code is wrong"):
        room.join(code._replace(secret=code.secret ^ 1))
    room.close()
    assert list(home.glob("network/seat-*")) == []


def test_a_bot_stands_in_until_the_guest_is_back(room):
    server, host, ann = room.sit("guest", "human")
    ann.close()
    follow(host, lambda: host.roster.missing)
    server.stand_in(0)
    follow(host, lambda: host.awaits_person)
    ann = room.join(server.invitation, "ann")
    assert (ann.table.moves, ann.players[0].bot) == (1, None)
    assert marks_of(read_record(server.file.path)) == (Mark.HANDED_OVER,)


def test_a_freed_seat_goes_to_the_next_who_asks(room):
    server, _host, ann = room.sit("guest", "human")
    server.free(0)
    assert "freed your seat" in str(until(lambda: ann.channel.fault))
    assert not ann.awaits_person
    eve = room.join(server.invitation, "Eve")
    assert (eve.awaits_person, eve.players[0].name) == (True, "Eve")
    ann.close()
    with pytest.raises(BadInput, match="table is full"):
        room.join(server.invitation, "Ann")


def test_seats_that_change_in_the_lobby_leave_no_mark(room):
    server = room.host("human", "guest", "easy")
    server.assign(1, "normal")
    server.assign(2, "guest")
    until(lambda: server.snapshot.roster.attendance[2] is Attendance.OPEN)
    assert room.join(server.invitation).people == [2]
    server.start()
    until(lambda: server.snapshot.roster.started)
    assert marks_of(read_record(server.file.path)) == ()


def test_guests_return_by_themselves_with_the_move_made_meanwhile(room):
    server, _host, ann, bob = room.sit("guest", "guest")
    ann.submit(Offer(3, 3))
    follow(bob, lambda: bob.awaits_person)
    server.close()
    until(lambda: not bob.channel.online)
    bob.submit(Bid(4))
    # A port that the system lent may have been lent again, so the code is what is compared.
    again = room.keep(Server(Match.resume(read_record(server.file.path)), address=HERE))
    assert again.invitation.secret == server.invitation.secret
    for guest in ann, bob:
        guest.channel.invitation = again.invitation
    follow(ann, lambda: ann.awaits_person and ann.table.moves == 2)
    assert ann.table.auction.bid == 4


def test_on_another_host_the_guests_find_their_seats_by_name(room, monkeypatch, home):
    server, _host, *guests = room.sit("guest", "guest")
    for closed in *guests, server:
        closed.close()
    monkeypatch.setenv("POWERGRID_HOME", str(home / "other"))
    again = room.keep(Server(Match.resume(read_record(server.file.path)), None, HERE, 0))
    assert room.join(again.invitation, "bob").people == [1]


def test_a_port_that_is_taken_is_named(room):
    port = room.host("guest", "human").invitation.port
    saved = read_record(next(folders.saves().iterdir()))
    with pytest.raises(BadInput, match=f"127.0.0.1, port {port}"):
        Server(Match.resume(saved), address=HERE, port=port)


def test_a_bid_limit_stays_at_its_own_screen(room):
    server, host, ann = room.sit("guest", "human")
    with pytest.raises(IllegalAction):
        ann.submit(Offer(3, 2))
    ann.submit(Offer(3, 3), up_to=5)
    for bid in 4, 6:
        follow(ann, lambda bid=bid: ann.table.moves == bid - 3)
        follow(host, lambda: host.awaits_person)
        assert read_record(server.file.path).bid_limits == ()
        host.submit(Bid(bid))
    follow(ann, lambda: ann.table.moves == 5)
    moves = [move.action for move in ann.record().moves]
    assert moves == [Offer(3, 3), Bid(4), Bid(5), Bid(6), Pass()]


def test_money_is_hidden_and_a_hint_is_noted(room):
    server, _host, ann = room.sit("guest", "human", hide_money=True)
    assert ann.view_for_hint().money == (50, None)
    until(lambda: read_record(server.file.path).hints)


def test_an_unfinished_game_can_be_looked_through_but_not_played_on_from(room):
    server, host, ann = room.sit("guest", "human")
    play([host, ann], 20)
    replay = ann.replay()
    assert replay.at(20).view().table == server.referee.match.timeline.table_at(20)
    with pytest.raises(BadInput, match="until it is over"):
        Match.branch(replay.at(3))


def test_a_free_undo_needs_nobody(room):
    server, _host, ann, bob = room.sit("guest", "guest")
    ann.submit(Offer(3, 3))
    follow(bob, lambda: bob.awaits_person)
    follow(ann, lambda: ann.next_undo)
    ann.undo()
    assert until(bob.listen).action == Offer(3, 3)
    assert (bob.table.moves, read_record(server.file.path).rewinds) == (0, ())


@pytest.mark.parametrize("agreed", [True, False])
def test_a_rewind_needs_everyone(room, agreed):
    server, *screens = room.sit("guest", "guest", "human")
    host, ann, bob = screens
    play(screens, 2)
    ann.undo()
    bob.vote(follow(bob, lambda: bob.to_vote_on), True)
    follow(host, lambda: host.to_vote_on and host.to_vote_on.waiting == (2,))
    assert len(read_record(server.file.path).moves) == 2
    host.vote(host.to_vote_on, agreed)
    if agreed:
        follow(ann, lambda: ann.table.moves == 0 and ann.awaits_person)
    else:
        assert "Not everyone" in str(follow(ann, ann.take_warnings)[0])
    saved = read_record(server.file.path)
    assert (len(saved.moves), len(saved.rewinds)) == ((0, 1) if agreed else (2, 0))


def test_a_serious_game_has_no_rewind_whatever_is_asked(room):
    server = room.host("guest", "human", serious=True)
    caller, host = room.call(server.invitation), NetMatch(server)
    server.start()
    until(lambda: caller.hear("roster")["started"])
    caller.play(0, 0, Offer(3, 3))
    play([host], 2)
    caller.say("askback", to=0, free=False)
    assert caller.hear("rejection")["why"] == "no_takeback"


def test_a_guest_sees_the_pictures_of_a_map_that_it_does_not_have(room, tmp_path):
    text = (folders.BUNDLED_MAPS / "benelux.tmx").read_text(encoding="utf-8")
    layer = '<imagelayer id="999" name="sea"><image source="sea.png"/></imagelayer></map>'
    (tmp_path / "own.tmx").write_text(text.replace("</map>", layer), encoding="utf-8")
    pygame.image.save(pygame.Surface((8, 8)), tmp_path / "sea.png")
    picture = (tmp_path / "sea.png").read_bytes()
    server = room.host("guest", "human", deal=dealt(2, tmp_path / "own.tmx"))
    room.call(server.invitation, secret=0).hear("why")
    for file in "own.tmx", "sea.png":
        (tmp_path / file).unlink()
    seen = room.join(server.invitation).record().map
    [mosaic] = [art for art in seen.layout.scenery if isinstance(art, Mosaic)]
    assert read_file(Path(mosaic.stamps[0].source), 1) == picture
    assert seen.layout.sites == server.snapshot.beginning.map.layout.sites
