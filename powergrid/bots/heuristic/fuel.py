"""What fuel to buy, and what to burn."""

from functools import lru_cache
from operator import itemgetter

from powergrid.bots.heuristic import outlook
from powergrid.bots.heuristic.outlook import INCOME, NEXT_TOKEN
from powergrid.bots.heuristic.style import MIDDLE, Style
from powergrid.rules import FUELS, NO_FUEL, Buy, Fuels, Power, Table
from powergrid.rules.stores import RUNS_STORED, appetite, fits, strict_burn_options

#: In the last round a city powered outweighs any price.
_DECISIVE = 100
#: With more tokens than this on the market, nobody is left short.
_SCARCE = 8

_IDLE = Power()

_Tokens = tuple[int, int, int, int]
_Run = tuple[tuple[int, ...], int, int, int, int, int, int]


@lru_cache(maxsize=1 << 13)
def _runs(plants: tuple[int, ...]) -> tuple[_Run, ...]:
    """Each choice of plants with its appetite, the most powerful first."""
    runs: list[_Run] = [((), 0, 0, 0, 0, 0, 0)]
    for plant in plants:
        a, b, c, d, e, f = appetite((plant,))
        runs += [
            ((*chosen, plant), coal + a, oil + b, garbage + c, uranium + d, hybrid + e, powers + f)
            for chosen, coal, oil, garbage, uranium, hybrid, powers in runs
        ]
    return tuple(sorted(runs, key=itemgetter(-1), reverse=True))


def choose_fuel(table: Table, style: Style) -> Buy:
    """Fuel for the cities that the rest of the money can build, and more while it is cheap."""
    seat, habits, stage = table.waiting[0], style.habits, outlook.stage(table)
    powering, hoarding, scarce, idle_cash, leading, burning, denial = style.fuel[stage]
    last = 0.0
    if stage > MIDDLE + 2:
        last = outlook.end_chance(table, table.order, habits.end_in_fuel - 0.5, habits.end_slack)
    basket, run, idle = _for_this_round(table, seat, powering + last * _DECISIVE, burning)
    if run is not None:
        if denial > 0 and (more := _denying(table, basket, run, denial, idle)):
            return Buy(more)
        if last <= 0.5:
            place = table.order.index(seat) / (len(table.order) - 1)
            premium = hoarding + leading * (1 - place)
            basket = _with_stock(table, seat, basket, run, idle, premium, idle_cash, scarce)
    return Buy(Fuels._make(basket))


def _for_this_round(
    table: Table, seat: int, powering: float, burning: float
) -> tuple[_Tokens, _Run | None, int]:
    """The best purchase, the plants it is for, and the money that their cities leave over."""
    money, cities = table.money[seat], len(table.cities[seat])
    held_coal, held_oil, held_garbage, held_uranium = table.fuel[seat]
    market = table.fuel_market
    for_sale = market if table.rules.coal_store is None else table.fuel_for_sale()
    runs = _runs(table.plants[seat])
    prices = []
    if runs[0][-1] > cities:
        prices = outlook.rough_prices(table, seat, table.step)[: table.rules.most_cities - cities]
    best: tuple[_Tokens, _Run | None, int] = NO_FUEL, None, 0
    best_worth = -1e9
    for run in runs:
        _, coal, oil, garbage, uranium, hybrid, powers = run
        if INCOME[powers] + powering * powers <= best_worth:
            break
        tokens = coal + oil + garbage + uranium + hybrid
        coal, oil = coal - held_coal, oil - held_oil
        either = coal + oil + hybrid
        coal, oil = coal if coal > 0 else 0, oil if oil > 0 else 0
        while either > coal + oil:
            if for_sale[0] > coal and (market[0] - coal >= market[1] - oil or market[1] <= oil):
                coal += 1
            else:
                oil += 1
        garbage = garbage - held_garbage if garbage > held_garbage else 0
        uranium = uranium - held_uranium if uranium > held_uranium else 0
        if coal > for_sale[0] or oil > market[1] or garbage > market[2] or uranium > market[3]:
            continue
        basket = coal, oil, garbage, uranium
        price = table.fuel_price(basket)
        left = money - price
        if left < 0:
            continue
        powered = cities if cities < powers else powers
        nearer = 0  # new cities bring the next ones nearer
        for city in prices[: powers - powered]:
            if city - nearer > left:
                break
            left -= city - nearer
            powered += 1
            if nearer < 4:
                nearer += 1
        stored = tokens - coal - oil - garbage - uranium
        worth = INCOME[powered] + powering * powered - price - 3 * burning * stored
        if worth > best_worth:
            best, best_worth = (basket, run, left), worth
    return best


def _denying(table: Table, basket: _Tokens, run: _Run, denial: float, idle: int) -> Fuels | None:
    """The basket with so much more of one fuel that it runs out for a later buyer."""
    seat, market = table.waiting[0], table.fuel_market
    _, coal, oil, garbage, uranium, hybrid, _ = run
    burns = (
        0 if table.rules.coal_store is not None else coal + hybrid,
        oil + hybrid,
        garbage,
        uranium,
    )
    for fuel in 0, 1, 2, 3:
        if not (burns[fuel] and 0 < (left := market[fuel] - basket[fuel]) <= _SCARCE):
            continue
        needed = 0
        for rival in table.waiting[1:]:
            short = appetite(table.plants[rival])[fuel] - table.fuel[rival][fuel]
            needed += short if short > 0 else 0
        if 0 < needed <= left:
            more = Fuels(*basket).plus(Fuels.of(FUELS[fuel], left - needed + 1))
            budget = min(denial, idle + denial / 3)
            price = table.fuel_price(more)
            affordable = price <= table.money[seat] and price - table.fuel_price(basket) <= budget
            if affordable and fits(table.plants[seat], table.fuel[seat].plus(more)):
                return more
    return None


def _with_stock(
    table: Table,
    seat: int,
    basket: _Tokens,
    run: _Run,
    idle: int,
    premium: float,
    idle_cash: float,
    scarce: float,
) -> _Tokens:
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
    return bought[0], bought[1], bought[2], bought[3]


def choose_firing(table: Table, style: Style) -> Power:
    """The firing that earns the most over what its fuel is worth."""
    seat = table.waiting[0]
    cities = len(table.cities[seat])
    held_coal, held_oil, held_garbage, held_uranium = table.fuel[seat]
    a, b, c, d = table.fuel_market
    coal_price, oil_price = NEXT_TOKEN[0][a], NEXT_TOKEN[1][b]
    if not a and table.rules.coal_store is not None and table.supply.coal:
        coal_price = table.rules.coal_store
    garbage_price, uranium_price = NEXT_TOKEN[2][c], NEXT_TOKEN[3][d]
    share = style.habits.thrift
    best, best_worth = _IDLE, float(INCOME[0])
    for chosen, coal, oil, garbage, uranium, hybrid, powers in _runs(table.plants[seat]):
        income = INCOME[powers if powers < cities else cities]
        if income <= best_worth:
            break
        if coal > held_coal or oil > held_oil or garbage > held_garbage or uranium > held_uranium:
            continue
        if hybrid:
            if coal + oil + hybrid > held_coal + held_oil:
                continue
            mixes = strict_burn_options(table.plants[seat], chosen, table.fuel[seat])
            coal, oil, _, _ = mixes[-1 if a > b else 0]
        cost = (
            coal * coal_price + oil * oil_price + garbage * garbage_price + uranium * uranium_price
        )
        if income - share * cost > best_worth:
            best = Power(chosen, Fuels(coal, oil, garbage, uranium))
            best_worth = income - share * cost
    return best
