"""Bookkeeping of fuel: what a run costs, and what the market will hold."""

from typing import NamedTuple

from powergrid.rules import Fuels, Power, Table, payout
from powergrid.rules.cards import PRINTED_CARDS as CARDS
from powergrid.rules.markets import PRINTED_TRACKS

TOKENS = (Fuels(coal=1), Fuels(oil=1), Fuels(garbage=1), Fuels(uranium=1))


class Basket(NamedTuple):
    """A purchase, and the cities that can be powered after it."""

    powers: int
    price: int
    fuel: Fuels


def baskets(plants: tuple[int, ...], held: Fuels, market: Fuels) -> list[Basket]:
    """The cheapest purchase for each output that is worth its price, the most powerful first."""
    found: list[Basket] = []
    for chosen in CARDS.selections[plants]:
        basket = _basket(chosen, held, market)
        if basket is None or (found and basket.price >= found[-1].price):
            continue
        if found and found[-1].powers == basket.powers:
            found.pop()
        found.append(basket)
        if basket.price == 0:
            break
    return found


def _basket(plants: tuple[int, ...], held: Fuels, market: Fuels) -> Basket | None:
    coal, oil, garbage, uranium, hybrid, powers = CARDS.needs[plants]
    either = hybrid - max(0, held[0] - coal) - max(0, held[1] - oil)
    coal, oil = max(0, coal - held[0]), max(0, oil - held[1])
    for _ in range(either):
        if market[0] - coal > market[1] - oil:
            coal += 1
        else:
            oil += 1
    wanted = [coal, oil, max(0, garbage - held[2]), max(0, uranium - held[3])]
    price = 0
    for fuel in range(4):
        left = market[fuel]
        if wanted[fuel] > left:
            return None
        price += sum(PRINTED_TRACKS[fuel][left - wanted[fuel] : left])
    return Basket(powers, price, Fuels(*wanted))


def affordable_baskets(table: Table) -> list[Basket]:
    seat = table.seat
    options = baskets(table.plants[seat], table.fuel[seat], table.fuel_market)
    return [basket for basket in options if basket.price <= table.money[seat]]


def can_add(table: Table, bought: Fuels, fuel: int, budget: float) -> bool:
    """Whether one more token is for sale, fits, and keeps the purchase within the budget."""
    if bought[fuel] >= table.fuel_market[fuel]:
        return False
    seat, more = table.seat, bought.plus(TOKENS[fuel])
    if table.fuel_price(more) > min(budget, float(table.money[seat])):
        return False
    return CARDS.fits(table.plants[seat], table.fuel[seat].plus(more))


def burnt_by(table: Table, seats: tuple[int, ...]) -> list[float]:
    """By fuel, what these seats burn in a round. Hybrids are taken to burn half of each."""
    burnt = [0.0, 0.0, 0.0, 0.0]
    for seat in seats:
        coal, oil, garbage, uranium, hybrid, _ = CARDS.needs[table.plants[seat]]
        burnt[0] += coal + hybrid / 2
        burnt[1] += oil + hybrid / 2
        burnt[2] += garbage
        burnt[3] += uranium
    return burnt


def behind(table: Table, seat: int) -> tuple[int, ...]:
    """The seats that buy fuel and build before this one."""
    return table.order[table.order.index(seat) + 1 :]


def market_at_turn(table: Table, seat: int, greed: float) -> Fuels:
    """The market once the seats behind have bought, with `greed` runs in store as their aim."""
    left = list(table.fuel_market)
    for rival in behind(table, seat):
        burnt, held = burnt_by(table, (rival,)), table.fuel[rival]
        for fuel in range(4):
            left[fuel] = max(0, left[fuel] - max(0, int(greed * burnt[fuel] + 0.5) - held[fuel]))
    return Fuels(*left)


def token_price(fuel: int, left: float) -> float:
    """The price of a token with so many left. It goes on rising where they have run out."""
    prices = PRINTED_TRACKS[fuel]
    if left < 1:
        return prices[0] + (1 - left) / 2
    return float(prices[min(int(left), len(prices)) - 1])


def forecast(table: Table, rounds: float) -> list[float]:
    """By fuel, a token's price halfway through the buying, so many rounds from now."""
    burnt, refill = burnt_by(table, table.order), table.rules.refill[table.step - 1]
    market = table.fuel_market
    return [
        token_price(f, market[f] + rounds * (refill[f] - burnt[f]) - burnt[f] / 2) for f in range(4)
    ]


def left_next_round(table: Table, share: float) -> list[float]:
    """By fuel, what next round's market holds once the rivals have bought this share of a run."""
    seat = table.seat
    now = burnt_by(table, table.waiting[1:])
    then = burnt_by(table, tuple([rival for rival in table.order if rival != seat]))
    market, refill = table.fuel_market, table.rules.refill[table.step - 1]
    return [max(0.0, market[f] - now[f]) + refill[f] - share * then[f] for f in range(4)]


def running_cost(plants: tuple[int, ...], prices: list[float]) -> float:
    coal, oil, garbage, uranium, hybrid, _ = CARDS.needs[plants]
    cost = coal * prices[0] + oil * prices[1] + garbage * prices[2] + uranium * prices[3]
    return cost + hybrid * min(prices[0], prices[1])


def thrifty_firing(table: Table, thrift: float) -> Power:
    """The firing that earns the most, after `thrift` times the price of replacing its fuel."""
    seat, prices = table.seat, forecast(table, 0.5)
    cities, held = len(table.cities[seat]), table.fuel[seat]
    best, most = Power(), float(payout(0))
    for plants in CARDS.selections[table.plants[seat]]:
        income = payout(min(cities, CARDS.needs[plants].powers))
        if income <= most:
            break
        for burnt in CARDS.burn_options(plants, held):
            profit = float(income)
            for fuel in range(4):
                profit -= thrift * burnt[fuel] * prices[fuel]
            if profit > most:
                best, most = Power(plants, burnt), profit
    return best
