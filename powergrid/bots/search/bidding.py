"""How far a searching player bids."""

from itertools import takewhile

from powergrid.bots.heuristic.outlook import is_dear
from powergrid.bots.heuristic.raising import raises
from powergrid.bots.learned.policy.plants import under_way
from powergrid.bots.search.depths import Heat
from powergrid.bots.search.mind import Mind
from powergrid.bots.search.rollout import buying, making
from powergrid.rules import Action, Ask, Bid, Bidding, Offer, Pass, Table, must_pass
from powergrid.rules.phases.auction import why_barred

#: About the merit of an Elektro.
_ELEKTRO = 0.004
#: A limit that is so far above the plant's number is half as sure.
_VAGUE = 25
#: The share of its expected premium that a rival is taken to be sure to pay.
_SURE = 0.6
#: A jump must leave this merit to spare, or half of what the least raise leaves.
_SPARE = 0.008


def ranked_bids(mind: Mind, table: Table) -> list[Action]:
    """Passing, and the largest jump at which the plant is worth having: the better one first."""
    assert table.auction is not None
    habit, limits = mind.habit, _limits(mind, table)
    least = table.minimum_bid(table.auction.plant)
    expected = max(limits[rival] for rival in table.auction.bidders[1:])
    sure = int(least + _SURE * (expected - least))
    bids = raises(table, habit.seed, habit.style.flourish // 3, sure)
    bid = _first_paid(mind, table, bids, limits[table.seat], mind.heats(table))
    return [Bid(bid), Pass()] if bid else [Pass(), Bid(bids[-1])]


def worth(mind: Mind, table: Table, move: Action) -> int | None:
    """The most that it would pay for the plant that is bid for, or that this move offers."""
    if isinstance(move, Offer):
        plant, paid, refused = move.plant, move.bid, table.money[table.seat] + 1
    elif table.ask is Ask.BID and table.auction is not None and not must_pass(table):
        plant, paid = table.auction.plant, table.minimum_bid(table.auction.plant) - 1
        refused = table.auction.bid + 1
        if isinstance(move, Bid):
            paid, refused = move.bid, table.money[table.seat] + 1
    else:
        return None
    duel = _outbid(table, plant, paid + 1)
    price = limit = paid if duel is None else _limits(mind, duel)[table.seat]
    heats, step = [heat for heat in mind.heats(table) if heat.rounds == 1], 2 + price // 8
    while refused - paid > 1:
        price = price if paid < price < refused else (paid + refused) // 2
        if (duel := _outbid(table, plant, price)) is None:
            refused = price
        elif _first_paid(mind, duel, [price], limit, heats):
            paid, price = price, price + step
        else:
            refused, price = price, price - step
        step *= 2
    return paid if paid >= table.minimum_bid(plant) else None


def _limits(mind: Mind, table: Table) -> dict[int, int]:
    """By bidder, the most that it would pay at a glance."""
    assert table.auction is not None
    if is_dear(table.area) or mind.depth.bids_by_habit:
        plant = table.auction.plant
        return {seat: mind.habit.limit(table, seat, plant) for seat in table.auction.bidders}
    limits = under_way(mind.network, [table]).limits()[0].round(3).astype(int).tolist()
    return dict(zip(table.order[::-1], limits, strict=True))


def _first_paid(
    mind: Mind, table: Table, prices: list[int], limit: int, heats: list[Heat]
) -> int | None:
    """Of these falling prices, the first that it would pay rather than pass."""
    assert table.auction is not None
    liking = mind.liking(table, Offer(table.auction.plant, 0))
    premium = max(0, limit - table.minimum_bid(table.auction.plant))
    slope = _ELEKTRO / (1 + premium / _VAGUE)
    gains = {price: slope * (limit + 0.5 - price) + liking for price in prices}
    for heat in heats:
        if close := _unsure(gains, heat.margin):
            tried = list(dict.fromkeys([*close[::2], close[-1]]))
            lines = [making(Pass()), *(buying(table.seat, price) for price in tried)]
            passing, *new = mind.weigh(table, heat, lines, [0, *(gains[p] for p in tried)])
            # A price that was not tried is no worse than the next higher one.
            gains |= {price: new[at // 2] - passing for at, price in enumerate(close)}
            gains[close[-1]] = new[-1] - passing
    spare = min(_SPARE, max(0, gains[prices[-1]] / 2))
    return next((price for price in prices if gains[price] > spare), None)


def _unsure(gains: dict[int, float], margin: float) -> list[int]:
    """The prices above the first that is clearly good, without those that are clearly bad."""
    above = takewhile(lambda price: gains[price] <= margin, gains)
    return [price for price in above if gains[price] >= -margin]


def _outbid(table: Table, plant: int, price: int) -> Table | None:
    """The auction for a plant when `price` is the seat's next bid; None if nobody can force it."""
    seat = table.seat
    bidders = table.auction.bidders if table.auction else table.waiting
    rivals = [
        rival
        for rival in bidders
        if rival != seat and table.money[rival] >= price - 1 and not why_barred(table, rival, plant)
    ]
    if not rivals:
        return None
    duel = table.copy()
    duel.ask, duel.auction = Ask.BID, Bidding(plant, price - 1, (seat, *rivals))
    return duel
