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
    Place,
    Power,
    Scrap,
    check,
)
from powergrid.rules.plant_market import without


def random_action(table, rng):
    seat, cards = table.seat, table.rules.cards
    plants, fuel = table.plants[seat], table.fuel[seat]
    match table.ask:
        case Ask.AUCTION:
            bids = [Offer(p, table.minimum_bid(p) + rng.randrange(3)) for p in table.offer]
            options = [*bids, Pass(), Pass(), Pass()]
            if all(check(table, option) for option in options):
                options = [Offer(p, table.minimum_bid(p)) for p in table.offer]
        case Ask.BID:
            options = [Bid(table.auction.bid + rng.randint(1, 3)), Pass(), Pass()]
        case Ask.SCRAP:
            options = [
                Scrap(p, r) for p in plants for r in cards.least_returns(without(plants, p), fuel)
            ]
        case Ask.BUY:
            markets = table.rules.markets
            basket = Buy(market=rng.choice(markets).name if markets[1:] else None)
            for _ in range(rng.randrange(24)):
                more = Buy(basket.fuel.plus(Fuels.of(rng.choice(FUELS))), basket.market)
                basket = basket if check(table, more) else more
            return basket
        case Ask.BUILD:
            basket = Build()
            names = table.area.names
            for city in rng.sample(names, rng.randint(0, min(12, len(names)))):
                again = table.rules.second_network and rng.random() < 0.2
                more = Build(
                    (*basket.cities, city), basket.new_network or (city if again else None)
                )
                basket = basket if check(table, more) else more
            return basket
        case Ask.PLACE:
            options = list(map(Place, table.area.names))
        case _:
            options = [
                Power(c, b) for c in cards.selections[plants] for b in cards.burn_options(c, fuel)
            ]
            options = options[: rng.choice([1, 1, len(options)])]
    return rng.choice([action for action in options if not check(table, action)])
