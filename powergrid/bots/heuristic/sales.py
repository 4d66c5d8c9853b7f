"""Ending an auction in one step, for games that nobody watches."""

from collections.abc import Sequence

from powergrid.bots.heuristic import Heuristic
from powergrid.rules import Bidding, Game, Pass

_PASS = Pass()


def settle_auction(game: Game, players: Sequence[Heuristic]) -> None:
    """As raising by one would end it."""
    table, auction = game.table, game.table.auction
    assert auction is not None
    winner, top, second = auction.bidders[-1], auction.bid, auction.bid - 1
    for bidder in (winner, *auction.bidders[:-1]):
        if table.money[bidder] <= auction.bid:
            continue
        most = players[bidder].limit(table, bidder, auction.plant)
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
