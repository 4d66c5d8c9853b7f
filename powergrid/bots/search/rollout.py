"""Playing on from a position, quickly, with heuristic players in every seat."""

from collections.abc import Sequence
from functools import cache
from random import Random

from powergrid.bots.heuristic import Heuristic
from powergrid.bots.heuristic.ending import QUICK
from powergrid.bots.heuristic.style import UNTUNED, Style, tuned, varied
from powergrid.bots.search.bidder import Bidder, Valuer
from powergrid.rules import Ask, Bidding, Game, Pass
from powergrid.rules.phases.auction import why_barred

_BID, _NOTHING = Ask.BID, Ask.NOTHING
_PASS = Pass()
_CHARACTERS = 96


@cache
def characters(kind: str) -> tuple[Style, ...]:
    """The styles that a rival might have. A search that expects one style only beats that one."""
    rng, vector = Random(f"characters {kind}"), tuned(kind)
    styles = []
    for i in range(_CHARACTERS):
        share = rng.random() if i % 3 == 0 else 0
        mixed = [a + share * (b - a) for a, b in zip(vector, UNTUNED, strict=True)]
        styles.append(Style(varied(mixed, rng, 1.2 if i % 2 else 0.6)))
    return tuple(styles)


def rival(kind: str, valuer: Valuer | None, rng: Random) -> Heuristic:
    """Someone who might sit at such a table: half of them bid by habit, and half as taught."""
    style, seed = rng.choice(characters(kind)), rng.getrandbits(8)
    if valuer is None or rng.random() < 0.5:
        return Heuristic(style, seed, QUICK)
    return Bidder(valuer, style, seed, QUICK, boldness=rng.uniform(0.6, 1.2))


def play_until(game: Game, players: Sequence[Heuristic], round_: int) -> None:
    """Play to the start of that round, or to the end of the game."""
    table = game.table
    while table.round < round_ and table.ask is not _NOTHING:
        if table.ask is _BID:
            settle_auction(game, players)
        else:
            game.apply(players[table.seat].move(table))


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
