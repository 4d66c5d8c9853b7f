"""Random legal play, eager enough to build that games end."""

from powergrid.rules import (
    FUELS,
    Ask,
    Bid,
    Build,
    Buy,
    Fuels,
    Offer,
    Pass,
    Power,
    Scrap,
    check,
)
from powergrid.rules.plant_market import without
from powergrid.rules.stores import burn_options, return_options, selections


def random_action(table, rng):
    seat = table.seat
    plants, fuel = table.plants[seat], table.fuel[seat]
    match table.ask:
        case Ask.AUCTION:
            bids = [Offer(p, table.minimum_bid(p) + rng.randrange(3)) for p in table.offer]
            options = [*bids, Pass(), Pass(), Pass()]
        case Ask.BID:
            options = [Bid(table.auction.bid + rng.randint(1, 3)), Pass(), Pass()]
        case Ask.SCRAP:
            options = [
                Scrap(p, r) for p in plants for r in return_options(without(plants, p), fuel)
            ]
        case Ask.BUY:
            basket = Buy()
            for _ in range(rng.randrange(24)):
                more = Buy(basket.fuel.plus(Fuels.of(rng.choice(FUELS))))
                basket = basket if check(table, more) else more
            return basket
        case Ask.BUILD:
            basket = Build()
            names = table.area.names
            for city in rng.sample(names, rng.randint(0, min(12, len(names)))):
                more = Build((*basket.cities, city))
                basket = basket if check(table, more) else more
            return basket
        case _:
            options = [Power(c, b) for c in selections(plants) for b in burn_options(c, fuel)]
            options = options[: rng.choice([1, 1, len(options)])]
    return rng.choice([action for action in options if not check(table, action)])
