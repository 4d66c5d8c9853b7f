"""What fuel to buy, and what to burn."""

from functools import lru_cache

from powergrid.bots.heuristic import outlook
from powergrid.bots.heuristic.outlook import NEXT_TOKEN
from powergrid.bots.heuristic.style import MIDDLE, Style
from powergrid.rules import FUELS, NO_FUEL, Buy, Fuels, Power, Table, payout
from powergrid.rules.stores import RUNS_STORED, appetite, fits, selections

#: In the last round a city powered outweighs any price.
_DECISIVE = 100
#: With more tokens than this on the market, nobody is left short.
_SCARCE = 8

_IDLE = Power()

_Run = tuple[tuple[int, ...], int, int, int, int, int, int]


@lru_cache(maxsize=1 << 13)
def _runs(plants: tuple[int, ...]) -> tuple[_Run, ...]:
    """Each choice of plants with its appetite, the most powerful first."""
    return tuple([(chosen, *appetite(chosen)) for chosen in selections(plants)])


def choose_fuel(table: Table, style: Style) -> Buy:
    """Fuel for the cities that the rest of the money can build, and more while it is cheap."""
    seat, habits, stage = table.waiting[0], style.habits, outlook.stage(table)
    powering, hoarding, scarce, idle_cash, leading, burning, denial = style.fuel[stage]
    last = 0.0
    if stage > MIDDLE + 2:
        last = outlook.end_chance(table, table.order, habits.end_in_fuel - 0.5, habits.end_slack)
    basket, run, idle = _for_this_round(table, seat, powering + last * _DECISIVE, burning)
    if run is None:
        return Buy(basket)
    if denial > 0 and (cornered := _denying(table, basket, min(denial, idle + denial / 3))):
        return Buy(cornered)
    if last > 0.5:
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
    market = table.fuel_market
    for_sale = market if table.rules.coal_store is None else table.fuel_for_sale()
    runs = _runs(table.plants[seat])
    prices = []
    if runs[0][-1] > cities:
        prices = outlook.rough_prices(table, seat, table.step)[: table.rules.most_cities - cities]
    best: tuple[Fuels, _Run | None, int] = NO_FUEL, None, 0
    best_worth = -1e9
    for run in runs:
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


def _denying(table: Table, basket: Fuels, budget: float) -> Fuels | None:
    """The basket with so much more of one fuel that it runs out for a later buyer."""
    seat, market = table.waiting[0], table.fuel_market
    for fuel in range(table.rules.coal_store is not None, 4):
        left = market[fuel] - basket[fuel]
        if not 0 < left <= _SCARCE:
            continue
        needed = 0
        for rival in table.waiting[1:]:
            short = appetite(table.plants[rival])[fuel] - table.fuel[rival][fuel]
            needed += short if short > 0 else 0
        if 0 < needed <= left:
            more = basket.plus(Fuels.of(FUELS[fuel], left - needed + 1))
            price = table.fuel_price(more)
            affordable = price <= table.money[seat] and price - table.fuel_price(basket) <= budget
            if affordable and fits(table.plants[seat], table.fuel[seat].plus(more)):
                return more
    return None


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
        while room > 0 and left > 0 and (shared > 0 or fuel > 1):
            price = NEXT_TOKEN[fuel][left]
            if price > money or price > (worth + idle_cash if price <= idle else worth - 1):
                break
            bought[fuel] += 1
            room, left, money, idle = room - 1, left - 1, money - price, idle - price
            shared -= fuel < 2
    return basket if bought == [*basket] else Fuels(*bought)


def choose_firing(table: Table, style: Style) -> Power:
    """The firing that earns the most over what its fuel is worth."""
    seat = table.waiting[0]
    cities = len(table.cities[seat])
    held_coal, held_oil, held_garbage, held_uranium = table.fuel[seat]
    a, b, c, d = table.fuel_market
    coal_price, oil_price = NEXT_TOKEN[0][a], NEXT_TOKEN[1][b]
    garbage_price, uranium_price = NEXT_TOKEN[2][c], NEXT_TOKEN[3][d]
    share = style.habits.thrift
    best, best_worth = _IDLE, float(payout(0))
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
