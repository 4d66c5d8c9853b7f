"""How far to jump in an auction."""

from powergrid.rules import Table

#: A raise is at least this part of what is bid above the price, so that duels are short.
_PART = 6
#: Above this premium, the jumps grow twice as fast.
_STEEP = 30


def raises(table: Table, seed: int, flourish: int, sure: int = 0) -> list[int]:
    """The bids to choose from, highest first: a jump, half of it, and so on down to one more.

    The jump goes halfway to `sure`, which a rival is expected to pay in any case. Nothing in it
    depends on the bidder's limit, so it tells nothing of that.
    """
    auction = table.auction
    assert auction is not None
    seat, *rivals = auction.bidders
    premium = auction.bid - table.minimum_bid(auction.plant)
    step = max((premium + max(0, premium - _STEEP)) // _PART, (sure - auction.bid) // 2)
    step += 1 + (seed + 7 * table.moves) % 101 % (flourish + 1)
    enough = max([table.money[rival] for rival in rivals])  # nobody can beat this
    step = max(1, min(step, enough - auction.bid, table.money[seat] - auction.bid))
    return [auction.bid + (step >> halved) for halved in range(step.bit_length())]
