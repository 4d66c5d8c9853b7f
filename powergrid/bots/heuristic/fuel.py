"""What fuel to buy, and what to burn."""

from functools import lru_cache

from powergrid.bots.heuristic import outlook
from powergrid.bots.heuristic.outlook import NEXT_TOKEN
from powergrid.bots.heuristic.style import Style, blend
from powergrid.rules import NO_FUEL, Buy, Fuels, Power, Table, payout
from powergrid.rules.stores import RUNS_STORED, appetite, selections

#: In the last round a city powered outweighs any price.
_DECISIVE = 100

_Run = tuple[tuple[int, ...], int, int, int, int, int, int]


@lru_cache(maxsize=1 << 13)
def _runs(plants: tuple[int, ...]) -> tuple[_Run, ...]:
    """Each choice of plants with its appetite, the most powerful first."""
    return tuple([(chosen, *appetite(chosen)) for chosen in selections(plants)])


def choose_fuel(table: Table, style: Style) -> Buy:
    """Fuel for the cities that the rest of the money can build, and more while it is cheap."""
    seat, habits, stage = table.waiting[0], style.habits, outlook.progress(table)
    powering, hoarding, scarce, idle_cash, leading, burning = blend(style.fuel, stage)
    last = 0.0
    if stage > 1:
        last = outlook.end_chance(table, table.order, habits.end_in_fuel - 0.5, habits.end_slack)
    basket, run, idle = _for_this_round(table, seat, powering + last * _DECISIVE, burning)
    if run is None or last > 0.5:
        return Buy(basket)
    place = table.order.index(seat) / (len(table.order) - 1)
    premium = hoarding + leading * (1 - place)
    return Buy(_with_stock(table, seat, basket, run, idle, premium, idle_cash, scarce))


def _for_this_round(
    table: Table, seat: int, powering: float, burning: float
) -> tuple[Fuels, _Run | None, int]:
    """The best purchase, the plants it is for, and the money that their cities leave over."""
    money, cities = table.money[seat], len(table.cities[seat])
    held_coal, held_oil, held_garbage, held_uranium = table.fuel[seat]
    for_sale, market = table.fuel_for_sale(), table.fuel_market
    prices = outlook.rough_prices(table, seat, table.step)[: table.rules.most_cities - cities]
    best: tuple[Fuels, _Run | None, int] = NO_FUEL, None, 0
    best_worth = -1e9
    for run in _runs(table.plants[seat]):
        _, coal, oil, garbage, uranium, hybrid, powers = run
        if payout(powers) + powering * powers <= best_worth:
            break
        tokens = coal + oil + garbage + uranium + hybrid
        coal, oil = coal - held_coal, oil - held_oil
        either = coal + oil + hybrid
        coal, oil = coal if coal > 0 else 0, oil if oil > 0 else 0
        for _ in range(either - coal - oil):
            if for_sale[0] > coal and (market[0] - coal >= market[1] - oil or market[1] <= oil):
                coal += 1
            else:
                oil += 1
        garbage = garbage - held_garbage if garbage > held_garbage else 0
        uranium = uranium - held_uranium if uranium > held_uranium else 0
        if coal > for_sale[0] or oil > market[1] or garbage > market[2] or uranium > market[3]:
            continue
        basket = Fuels(coal, oil, garbage, uranium)
        price = table.fuel_price(basket)
        left = money - price
        if left < 0:
            continue
        powered = cities if cities < powers else powers
        for i, city in enumerate(prices[: powers - powered]):
            city -= i if i < 4 else 4  # new cities bring the next ones nearer
            if city > left:
                break
            left -= city
            powered += 1
        stored = tokens - coal - oil - garbage - uranium
        worth = payout(powered) + powering * powered - price - 3 * burning * stored
        if worth > best_worth:
            best, best_worth = (basket, run, left), worth
    return best


def _with_stock(
    table: Table,
    seat: int,
    basket: Fuels,
    run: _Run,
    idle: int,
    premium: float,
    idle_cash: float,
    scarce: float,
) -> Fuels:
    """The basket, and the tokens for next round that are cheaper now than they will be then."""
    _, coal, oil, garbage, uranium, hybrid, _ = run
    held, market = table.fuel[seat], table.fuel_market
    demand, refill = outlook.demand(tuple(table.plants)), outlook.refill(table)
    money = table.money[seat] - table.fuel_price(basket)
    bought = [*basket]
    shared = RUNS_STORED * (coal + oil + hybrid) - held[0] - held[1] - bought[0] - bought[1]
    burns = coal + hybrid, oil + hybrid, garbage, uranium
    later_buyers = (len(table.waiting) - 1) / len(table.order)
    for fuel in (0, 1, 2, 3) if market[0] >= market[1] else (1, 0, 2, 3):
        if not burns[fuel]:
            continue
        room = RUNS_STORED * burns[fuel] - held[fuel] - bought[fuel]
        left = market[fuel] - bought[fuel]
        shortage = demand[fuel] - refill[fuel]
        then = left - shortage - burns[fuel] * later_buyers + demand[fuel] * 0.2
        worth = outlook.token_price(fuel, then) + premium + scarce * shortage
        for _ in range(min(room, left, shared if fuel < 2 else room)):
            price = NEXT_TOKEN[fuel][left]
            if price > money or price > (worth + idle_cash if price <= idle else worth - 1):
                break
            bought[fuel] += 1
            left, money, idle = left - 1, money - price, idle - price
            shared -= fuel < 2
    return Fuels(*bought)


def choose_firing(table: Table, style: Style) -> Power:
    """The firing that earns the most over what its fuel is worth."""
    seat = table.waiting[0]
    cities = len(table.cities[seat])
    held_coal, held_oil, held_garbage, held_uranium = table.fuel[seat]
    a, b, c, d = table.fuel_market
    coal_price, oil_price = NEXT_TOKEN[0][a], NEXT_TOKEN[1][b]
    garbage_price, uranium_price = NEXT_TOKEN[2][c], NEXT_TOKEN[3][d]
    share = max(0.1, style.fuel[1][-1] * 0.7)
    best, best_worth = Power(), float(payout(0))
    for chosen, coal, oil, garbage, uranium, hybrid, powers in _runs(table.plants[seat]):
        income = payout(powers if powers < cities else cities)
        if income <= best_worth:
            break
        if coal > held_coal or oil > held_oil or garbage > held_garbage or uranium > held_uranium:
            continue
        if hybrid:
            if coal + oil + hybrid > held_coal + held_oil:
                continue
            more_coal = min(hybrid, held_coal - coal) if a > b else max(0, hybrid + oil - held_oil)
            coal, oil = coal + more_coal, oil + hybrid - more_coal
        cost = (
            coal * coal_price + oil * oil_price + garbage * garbage_price + uranium * uranium_price
        )
        if income - share * cost > best_worth:
            best = Power(chosen, Fuels(coal, oil, garbage, uranium))
            best_worth = income - share * cost
    return best
