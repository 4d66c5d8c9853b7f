"""Playing on from a position, quickly, with invented cards and rivals."""

from collections.abc import Callable, Sequence
from enum import Enum
from functools import cache
from random import Random
from typing import TypeAlias

from powergrid.bots.heuristic import Heuristic
from powergrid.bots.heuristic.ending import QUICK
from powergrid.bots.heuristic.style import NAMES, UNTUNED, Style, table_kind, tuned, varied
from powergrid.bots.learned.policy.pupil import Bidder, Policy, Pupil
from powergrid.rules import Action, Ask, Bidding, Game, Offer, Pass, Table
from powergrid.rules.phases.auction import why_barred

#: Starts a trial in an imagined game: usually by making one move.
Line: TypeAlias = Callable[[Game, Sequence[Heuristic]], None]

_BID, _NOTHING = Ask.BID, Ask.NOTHING
_PASS = Pass()
_STYLES = 96
#: What every third rival pays near the end to leave a later buyer without fuel.
_SPITE = 40


class Skill(Enum):
    """How well imagined games are played. Better play takes longer."""

    #: Everyone goes by rules of thumb.
    HABIT = "habit"
    #: The searching seat plays as it has learned, and half of its rivals bid so.
    OWN = "own"
    #: Likewise, but most of its rivals bid so.
    BIDS = "bids"
    #: Most rivals play as learned throughout.
    ALL = "all"


class World:
    """One way in which the hidden cards may lie and the rivals may play."""

    def __init__(
        self, table: Table, rng: Random, policy: Policy, style: Style | None, skill: Skill
    ) -> None:
        """`style` is the acting seat's. With none, it is played like any rival."""
        kind, seed = table_kind(table.rules), rng.getrandbits(8)
        self._players = [rival(kind, policy, skill, rng) for _ in table.order]
        if style is not None:
            self._players[table.seat] = (
                Heuristic(style, seed, QUICK)
                if skill is Skill.HABIT
                else Pupil(policy, style, seed, QUICK)
            )
        self._game = Game.imagine(table, rng)

    def after(self, line: Line, rounds: int = 1) -> Table:
        """The table once so many rounds are over, this one included, or the game is."""
        game, players = self._game.copy(), self._players
        table, until = game.table, game.table.round + rounds
        line(game, players)
        while table.round < until and table.ask is not _NOTHING:
            if table.ask is _BID:
                settle_auction(game, players)
            else:
                game.apply(players[table.seat].move(table))
        return table


def making(action: Action) -> Line:
    return lambda game, _players: game.apply(action)


def buying(seat: int, price: int) -> Line:
    """The auction under way ends with this bid."""
    return lambda game, _players: sell(game, seat, price)


def offering(offer: Offer, seat: int, limit: int) -> Line:
    """The seat opens an auction, and bids up to `limit`."""

    def line(game: Game, players: Sequence[Heuristic]) -> None:
        game.apply(offer)
        if game.table.ask is _BID:
            settle_auction(game, players, seat, limit)

    return line


@cache
def styles(kind: str) -> tuple[Style, ...]:
    """Those that a rival might have. A search that expects one style only beats that one."""
    rng, vector = Random(f"characters {kind}"), tuned(kind)
    found = []
    for i in range(_STYLES):
        share = rng.random() if i % 3 == 0 else 0
        mixed = [a + share * (b - a) for a, b in zip(vector, UNTUNED, strict=True)]
        if i % 3 == 1:
            mixed[NAMES.index("fuel.denial.end")] = _SPITE
        found.append(Style(varied(mixed, rng, 1.2 if i % 2 else 0.6)))
    return tuple(found)


def rival(kind: str, policy: Policy, skill: Skill, rng: Random) -> Heuristic:
    """Someone who might sit at such a table."""
    style, seed, draw = rng.choice(styles(kind)), rng.getrandbits(8), rng.random()
    if skill in (Skill.BIDS, Skill.ALL) and draw < 0.85:
        taught = Pupil if skill is Skill.ALL else Bidder
        return taught(policy, style, seed, QUICK, boldness=rng.uniform(0.7, 1.2))
    if skill is not Skill.HABIT and draw < 0.5:
        return Bidder(policy, style, seed, QUICK, boldness=rng.uniform(0.6, 1.2))
    return Heuristic(style, seed, QUICK)


def settle_auction(
    game: Game, players: Sequence[Heuristic], seat: int = -1, limit: int = 0
) -> None:
    """End an auction in one step as raising by one would, `seat` going up to `limit`."""
    table, auction = game.table, game.table.auction
    assert auction is not None
    winner, top, second = auction.bidders[-1], auction.bid, auction.bid - 1
    for bidder in (winner, *auction.bidders[:-1]):
        if table.money[bidder] <= auction.bid:
            continue
        most = (
            limit
            if bidder == seat and not why_barred(table, seat, auction.plant)
            else players[bidder].limit(table, bidder, auction.plant)
        )
        if most > top:
            winner, top, second = bidder, most, second if bidder == winner else top
        elif most > second and most > auction.bid:
            second = most
    sell(game, winner, min(top, second + 1))


def sell(game: Game, winner: int, price: int) -> None:
    """Skip to the last bid of an auction, and let the rules do the rest."""
    auction = game.table.auction
    assert auction is not None
    loser = auction.bidders[auction.bidders[0] == winner]
    game.table.auction = Bidding(auction.plant, price, (loser, winner))
    game.apply(_PASS)
