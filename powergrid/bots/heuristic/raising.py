"""How far to jump in an auction."""

from powergrid.rules import Table

#: A raise is at least this part of what is bid above the price, so that duels are short.
_PART = 6
#: Above this premium, the jumps grow twice as fast.
_STEEP = 30


def raises(table: Table, seed: int, flourish: int, sure: int = 0) -> list[int]:
    """The bids to choose from, highest first: a jump, half of it, and so on down to one more."""
    assert table.auction is not None
    step = jump(table, seed, flourish, sure)
    return [table.auction.bid + (step >> halved) for halved in range(step.bit_length())]


def jump(table: Table, seed: int, flourish: int, sure: int = 0) -> int:
    """A raise that goes halfway to `sure`, which a rival is expected to pay in any case.

    Nothing in it depends on the bidder's limit, so it tells nothing of that.
    """
    auction, money = table.auction, table.money
    assert auction is not None
    bid, bidders = auction.bid, auction.bidders
    premium = bid - table.minimum_bid(auction.plant)
    step = (2 * premium - _STEEP if premium > _STEEP else premium) // _PART
    if sure:
        step = max(step, (sure - bid) // 2)
    step += 1 + (seed + 7 * table.moves) % 101 % (flourish + 1)
    if bid + step > money[bidders[0]] or bid + step > money[bidders[1]]:
        enough = max([money[rival] for rival in bidders[1:]])  # nobody can beat this
        step = max(1, min(step, enough - bid, money[bidders[0]] - bid))
    return step
