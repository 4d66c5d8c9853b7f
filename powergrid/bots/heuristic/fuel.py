"""What fuel to buy, and what to burn."""

from operator import itemgetter

from powergrid.bots.heuristic import outlook
from powergrid.bots.heuristic.outlook import INCOME
from powergrid.bots.heuristic.style import MIDDLE, Style
from powergrid.planning import as_purchase
from powergrid.rules import FUELS, NO_FUEL, Buy, Fuels, Power, Table
from powergrid.rules.cards import Run
from powergrid.rules.markets import PriceList, price_list
from powergrid.rules.phases.bureaucracy import must_power

#: In the last round a city powered outweighs any price.
_DECISIVE = 100
#: With more tokens than this on the market, nobody is left short.
_SCARCE = 8
#: Near the end, rivals are expected to buy this share of a run more than they burn. If that would
#: empty the market, a token in store is worth so much more.
_RIVALS_STOCK, _INSURANCE = 0.5, 4


_Tokens = tuple[int, int, int, int]


def choose_fuel(table: Table, style: Style) -> Buy:
    """Fuel for the cities that the rest of the money can build, and more while it is cheap."""
    seat, habits, stage = table.waiting[0], style.habits, outlook.stage(table)
    powering, hoarding, scarce, idle_cash, leading, burning, denial = style.fuel[stage]
    last = 0.0
    if late := stage > MIDDLE + 2:
        last = outlook.end_chance(table, table.order, habits.end_in_fuel - 0.5, habits.end_slack)
    powering += last * _DECISIVE
    plan = _for_this_round(table, seat, 0, powering, burning)
    for other in range(1, len(table.other_markets) + 1):
        plan = max(plan, _for_this_round(table, seat, other, powering, burning), key=itemgetter(0))
    _, market, prices, basket, run, idle = plan
    if run is not None:
        may_deny = (
            denial > 0
            and table.waiting[1:]
            and not (table.other_markets or table.rules.token_turns)
        )
        if may_deny and (more := _denying(table, prices, basket, run, denial, idle)):
            return Buy(more)
        # A token at a time, what this round needs comes first: it may be gone by the next turn.
        if last <= 0.5 and not (table.rules.token_turns and any(basket)):
            place = table.order.index(seat) / (len(table.order) - 1)
            premium = hoarding + leading * (1 - place)
            basket = _with_stock(
                table, market, prices, basket, run, idle, premium, idle_cash, scarce, late
            )
    return as_purchase(table, tuple.__new__(Fuels, basket), market)


def _for_this_round(
    table: Table, seat: int, market: int, powering: float, burning: float
) -> tuple[float, int, PriceList, _Tokens, Run | None, int]:
    """The best purchase on one market, after its worth, that market and its prices.

    Then come the plants that it is for, and the money that their cities leave over.
    """
    money, cities = table.money[seat], len(table.cities[seat])
    held_coal, held_oil, held_garbage, held_uranium = table.fuel[seat]
    fuel_prices, stock = price_list(table, seat, market), table.stocks[market]
    coal_costs, oil_costs, garbage_costs, uranium_costs = fuel_prices
    most_coal, most_oil = len(coal_costs) - 1, len(oil_costs) - 1
    most_garbage, most_uranium = len(garbage_costs) - 1, len(uranium_costs) - 1
    runs = table.rules.cards.runs[table.plants[seat]]
    prices: list[int] = []
    room = table.rules.most_cities - cities
    best: tuple[_Tokens, Run | None, int] = NO_FUEL, None, 0
    best_worth = -1e9
    for run in runs:
        _, coal, oil, garbage, uranium, hybrid, powers = run
        if (at_most := INCOME[powers] + powering * powers) <= best_worth:
            break
        tokens = coal + oil + garbage + uranium + hybrid
        coal, oil = coal - held_coal, oil - held_oil
        either = coal + oil + hybrid
        coal, oil = coal if coal > 0 else 0, oil if oil > 0 else 0
        while either > coal + oil:
            if coal < most_coal and (
                oil >= most_oil
                or (coal_costs[coal + 1] - coal_costs[coal], coal - stock[0])
                <= (oil_costs[oil + 1] - oil_costs[oil], oil - stock[1])
            ):
                coal += 1
            else:
                oil += 1
        garbage = garbage - held_garbage if garbage > held_garbage else 0
        uranium = uranium - held_uranium if uranium > held_uranium else 0
        if coal > most_coal or oil > most_oil or garbage > most_garbage or uranium > most_uranium:
            continue
        price = coal_costs[coal] + oil_costs[oil] + garbage_costs[garbage] + uranium_costs[uranium]
        left, burnt = money - price, 3 * burning * (tokens - coal - oil - garbage - uranium)
        if left < 0 or at_most - price - burnt <= best_worth:
            continue
        if powers > cities and not prices:
            prices = outlook.rough_prices(table, seat, table.step)[:room]
        powered = cities if cities < powers else powers
        nearer = 0  # new cities bring the next ones nearer
        for city in prices[: powers - powered]:
            if city - nearer > left:
                break
            left -= city - nearer
            powered += 1
            if nearer < 4:
                nearer += 1
        worth = INCOME[powered] + powering * powered - price - burnt
        if worth > best_worth:
            best, best_worth = ((coal, oil, garbage, uranium), run, left), worth
    return best_worth, market, fuel_prices, *best


def _denying(
    table: Table, prices: PriceList, basket: _Tokens, run: Run, denial: float, idle: int
) -> Fuels | None:
    """The basket with so much more of one fuel that it runs out for a later buyer."""
    seat, cards = table.waiting[0], table.rules.cards
    _, coal, oil, garbage, uranium, hybrid, _ = run
    for fuel, burns in enumerate((coal + hybrid, oil + hybrid, garbage, uranium)):
        if not (burns and 0 < (left := len(prices[fuel]) - 1 - basket[fuel]) <= _SCARCE):
            continue
        if left + basket[fuel] > table.fuel_market[fuel]:  # the supply sells it too
            continue
        needed = 0
        for rival in table.waiting[1:]:
            short = cards.needs[table.plants[rival]][fuel] - table.fuel[rival][fuel]
            needed += short if short > 0 else 0
        if 0 < needed <= left:
            more = Fuels(*basket).plus(Fuels.of(FUELS[fuel], left - needed + 1))
            budget = min(denial, idle + denial / 3)
            price = prices.cost(more)
            affordable = price <= table.money[seat] and price - prices.cost(basket) <= budget
            if affordable and cards.fits(table.plants[seat], table.fuel[seat].plus(more)):
                return more
    return None


def _with_stock(
    table: Table,
    market: int,
    prices: PriceList,
    basket: _Tokens,
    run: Run,
    idle: int,
    premium: float,
    idle_cash: float,
    scarce: float,
    late: bool,
) -> _Tokens:
    """The basket, and the tokens for next round that are cheaper now than they will be then."""
    seat, (plants, coal, oil, garbage, uranium, hybrid, _) = table.waiting[0], run
    coal_room, oil_room, garbage_room, uranium_room, hybrid_room = table.rules.cards.room[plants]
    held, here, everywhere = table.fuel[seat], table.stocks[market], outlook.stock(table)
    demand, refill, curve = (
        outlook.demand(table),
        outlook.refill(table),
        outlook.price_curve(table, seat),
    )
    money = table.money[seat] - prices.cost(basket)
    bought = [*basket]
    shared = coal_room + oil_room + hybrid_room - held[0] - held[1] - bought[0] - bought[1]
    burns = coal + hybrid, oil + hybrid, garbage, uranium
    stores = coal_room + hybrid_room, oil_room + hybrid_room, garbage_room, uranium_room
    later_buyers = (len(table.waiting) - 1) / len(table.order)
    for fuel in (0, 1, 2, 3) if here[0] >= here[1] else (1, 0, 2, 3):
        if not burns[fuel]:
            continue
        count, costs = bought[fuel], prices[fuel]
        room = stores[fuel] - held[fuel]
        if count >= room or (shared <= 0 and fuel < 2):
            continue
        most = min(room, here[fuel], len(costs) - 1)
        shortage = demand[fuel] - refill[fuel]
        then = everywhere[fuel] - count - shortage - burns[fuel] * later_buyers + demand[fuel] * 0.2
        worth = curve(fuel, then) + premium + scarce * shortage
        if late and then < (demand[fuel] - burns[fuel]) * _RIVALS_STOCK:
            worth += _INSURANCE
        while count < most and (shared > 0 or fuel > 1):
            price = costs[count + 1] - costs[count]
            if price > money or price > (worth + idle_cash if price <= idle else worth - 1):
                break
            count, money, idle = count + 1, money - price, idle - price
            shared -= fuel < 2
        bought[fuel] = count
    return bought[0], bought[1], bought[2], bought[3]


def choose_firing(table: Table, style: Style) -> Power:
    """The firing that earns the most over what its fuel is worth."""
    seat, cards = table.waiting[0], table.rules.cards
    cities, owned, held = len(table.cities[seat]), table.plants[seat], table.fuel[seat]
    held_coal, held_oil, held_garbage, held_uranium = held
    (a, b, c, d), sold_out = price_list(table, seat), table.rules.whole_market.sold_out
    coal_price = a[1] if len(a) > 1 else sold_out[0] + 2
    oil_price = b[1] if len(b) > 1 else sold_out[1] + 2
    garbage_price = c[1] if len(c) > 1 else sold_out[2] + 2
    uranium_price = d[1] if len(d) > 1 else sold_out[3] + 2
    share, least = style.habits.thrift, must_power(table, seat)
    best: tuple[tuple[int, ...], _Tokens] = (), NO_FUEL
    best_worth = -1e9 if least else float(INCOME[0])
    for chosen, coal, oil, garbage, uranium, hybrid, powers in cards.runs[owned]:
        income = INCOME[powers if powers < cities else cities]
        if income <= best_worth or powers < least:
            break
        if coal > held_coal or oil > held_oil or garbage > held_garbage or uranium > held_uranium:
            continue
        if hybrid:
            if coal + oil + hybrid > held_coal + held_oil:
                continue
            more_coal = (coal_price, table.fuel_market[1]) < (oil_price, table.fuel_market[0])
            burnt = cards.strict_coal(owned, chosen, held)[-1 if more_coal else 0]
            coal, oil = burnt, coal + oil + hybrid - burnt
        cost = (
            coal * coal_price + oil * oil_price + garbage * garbage_price + uranium * uranium_price
        )
        if income - share * cost > best_worth:
            best, best_worth = (chosen, (coal, oil, garbage, uranium)), income - share * cost
    return Power(best[0], tuple.__new__(Fuels, best[1]))
