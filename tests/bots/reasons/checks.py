"""What each kind of reason claims, tested by making both moves in a real game.

Nothing here comes from `bots.reasons` but the kinds, and nothing from the planners.
"""

from itertools import combinations, product
from math import inf
from random import Random

from powergrid.bots.reasons import Why
from powergrid.rules import CLOSED, Ask, Bid, Build, Buy, Fuels, Game, Offer, Pass, check
from powergrid.rules import refusals as no
from powergrid.rules.income import income
from powergrid.rules.markets import fuel_worth, price_list, refill_due
from powergrid.rules.sites import add_houses, next_house_prices
from powergrid.rules.steps import coming_step


class Made:
    """A move as the rules carry it out, with every rival dropping out of its auction."""

    def __init__(self, table, move):
        self.before, self.move, self.seat = table, move, table.seat
        game = Game.imagine(table, Random(0))
        if table.ask in (Ask.BUY, Ask.BUILD, Ask.POWER):
            game.table.waiting += (self.seat,)  # so that the phase does not end
        game.apply(move)
        while isinstance(move, Offer | Bid) and game.table.ask is Ask.BID:
            game.apply(Pass())
        self.table, cards = game.table, table.rules.cards
        owned = self.table.plants[self.seat]
        #: Every set of plants that it may end up with.
        self.kept = [owned]
        if isinstance(move, Offer | Bid) and self.table.ask is Ask.SCRAP:
            older = cards.power_plants(table.plants[self.seat])
            self.kept = [tuple(p for p in owned if p != gone) for gone in older]
        self.choices = self.kept
        self.capacity = max(sum(cards[p].powers for p in plants) for plants in self.kept)
        self.kept = [k for k in self.kept if sum(cards[p].powers for p in k) == self.capacity]
        self.money = self.table.money[self.seat]
        self.paid = table.money[self.seat] - self.money
        self.cities = len(self.table.cities[self.seat])
        self.fuelled = cards.most_power(owned, self.table.fuel[self.seat])
        self.powered = min(self.cities, self.fuelled)

    def running_cost(self):
        return min(
            fuel_worth(self.before, self.seat, fuel, market)
            for plants in self.kept
            for fuel in self.before.rules.cards.burn_options(plants, Fuels(99, 99, 99, 99))
            for market in range(len(self.before.stocks))
        )

    def income(self):
        if self.before.ask is Ask.POWER:
            return -self.paid
        return income(self.table, self.seat, self.powered)

    def fuel_lost(self):
        lost = self.before.fuel[self.seat].minus(self.table.fuel[self.seat])
        return fuel_worth(self.before, self.seat, lost)

    def tokens_missing(self):
        held, ways = self.table.fuel[self.seat], self.before.rules.cards.burn_options
        return min(
            sum(fuel.minus(fuel.at_most(held))) for fuel in ways(self.kept[0], Fuels(*[99] * 4))
        )

    def turn(self):
        rank = [(len(c), p[-1:]) for c, p in zip(self.table.cities, self.table.plants, strict=True)]
        return 1 + sum(other < rank[self.seat] for other in rank)

    def room(self, seat):
        table = self.table.copy()
        if seat not in self.before.waiting[1:]:
            table.step = coming_step(table)
        return price_of_cities(table, seat, 3)

    def can_power(self, cities):
        """In this round, if it buys what is missing at today's prices."""
        table = self.before.copy() if self.before.ask is not Ask.BUY else self.table
        more = max(0, cities - self.cities)
        if self.move == Buy() or (isinstance(self.move, Buy) and not table.rules.token_turns):
            bill = 0 if self.fuelled >= cities else inf
        else:
            runs = (run for plants in self.choices for run in fuel_runs(table, self.seat, plants))
            bill = min((bill for power, bill in runs if power >= cities), default=inf)
        money = self.money - bill
        return money >= 0 and price_of_cities(table, self.seat, more, money + 1) <= money

    def best_fuel_of(self, seat):
        """The most cities that it can find fuel for, and the least that they cost."""
        runs = fuel_runs(self.table, seat, self.table.plants[seat])
        return min(runs, key=lambda run: (-run[0], run[1]))

    def ends_phase_with(self):
        """The table once the others have built nothing."""
        game = Game.imagine(self.before, Random(0))
        game.apply(self.move)
        while game.table.ask is Ask.BUILD:
            game.apply(Build())
        return game.table


def fuel_runs(table, seat, owned):
    """The cities powered and the price, for every way to buy the fuel for some plants."""
    cards, held = table.rules.cards, table.fuel[seat]
    runs = [run for n in range(len(owned) + 1) for run in combinations(owned, n)]
    for run, market in product(runs, range(len(table.stocks))):
        prices = price_list(table, seat, market)
        for fuel in cards.burn_options(run, Fuels(99, 99, 99, 99)):
            missing = fuel.minus(fuel.at_most(held))
            if missing.at_most(prices.on_sale) == missing:
                yield sum(cards[p].powers for p in run), prices.cost(missing)


def price_of_cities(table, seat, n, below=CLOSED):
    """The cheapest `n`, by trying every order that could cost less than `below`."""
    if not n:
        return 0
    house = min(min(site.slots) for site in table.area.sites)
    for price, city in sorted((p, c) for c, p in enumerate(next_house_prices(table, seat))):
        if price + (n - 1) * house >= below:
            break
        after = table.copy()
        if n > 1:
            add_houses(after, seat, [table.area.names[city]])
        below = min(below, price + price_of_cities(after, seat, n - 1, below - price))
    return below


def _lowest_bids(table):
    if table.auction:
        return [Bid(table.auction.bid + 1)]
    return [Offer(plant, table.minimum_bid(plant)) for plant in table.offer]


def _denies_plant(r, mine, _other):
    game = Game.imagine(mine.before, Random(0))
    while game.table.ask is Ask.BID:
        game.apply(Pass())
    cards, owned = mine.before.rules.cards, game.table.plants[r.about]
    older = cards.power_plants(mine.before.plants[r.about])
    lost = min(cards[p].powers for p in older) if game.table.ask is Ask.SCRAP else 0
    assert (r.n, r.other) == (mine.before.capacity(r.about), cards.needs[owned].powers - lost)
    return r.n < r.other


def _stocks_up(r, mine, other):
    table, fuel = mine.before, r.about
    owners = [*table.plants, table.trust.plants if table.trust else ()]
    burners = [table.rules.cards[p] for plants in owners for p in plants]
    burnt = sum(card.burns for card in burners if card.kind == Fuels._fields[fuel])
    markets = range(len(table.stocks))
    refill = sum(refill_due(table, coming_step(table), market)[fuel] for market in markets)
    cards, held = table.rules.cards, mine.table.fuel[mine.seat]
    assert held[fuel] > other.table.fuel[mine.seat][fuel]
    assert not mine.can_power(cards.most_power(mine.kept[0], held.minus(Fuels.of(fuel))) + 1)
    return (r.n, r.other) == (burnt, refill) and burnt > refill


def _does_as_much(mine, other):
    done = "fuelled" if mine.before.ask is Ask.BUY else "capacity"
    return getattr(mine, done) >= getattr(other, done) and mine.cities >= other.cities


def more(figure):
    return lambda r, mine, other: figure(r, mine) == r.n > r.other == figure(r, other)


def less(figure):
    return lambda r, mine, other: figure(r, mine) == r.n < r.other == figure(r, other)


def both(*tests):
    return lambda *case: all(test(*case) for test in tests)


def _both_end(_r, mine, other):
    return mine.ends_phase_with().over and other.ends_phase_with().over


def _still_to_buy(r, mine, _other):
    return r.about in mine.before.waiting[1:]


def _step_2(made):
    return made.before.step == 1 < made.ends_phase_with().step


#: For the reasons that name no other move: from the position, whether it holds.
FORCED = {
    Why.NO_PERMIT: lambda t: all(isinstance(check(t, bid), no.NoPermit) for bid in _lowest_bids(t)),
    Why.NO_MONEY_TO_BID: lambda t: (
        all(check(t, bid) for bid in _lowest_bids(t))
        and any(isinstance(check(t, bid), no.CannotAfford) for bid in _lowest_bids(t))
    ),
    Why.NO_CITY_IN_REACH: lambda t: all(
        check(t, Build((city,), second)) for city in t.area.names for second in (None, city)
    ),
}

#: From the reason and the two moves, whether it holds.
COMPARED = {
    Why.MORE_CAPACITY: more(lambda _, made: made.capacity),
    Why.NO_GAIN: lambda _, mine, other: other.capacity <= mine.capacity and other.paid > 0,
    Why.SPARE_CAPACITY: lambda r, mine, _: mine.capacity == r.n > r.other == mine.cities,
    Why.MORE_FUELLED: more(lambda _, made: made.fuelled),
    Why.TOWARDS_A_RUN: less(lambda _, made: made.tokens_missing()),
    Why.MORE_POWERED: lambda r, mine, other: (
        r.n > r.other
        and all(m.can_power(n) > m.can_power(n + 1) for m, n in ((mine, r.n), (other, r.other)))
    ),
    Why.KEEPS_MONEY: more(lambda _, made: made.money),
    Why.TOO_DEAR: lambda r, mine, other: (
        r.n == other.paid > mine.paid == 0 and r.other == other.capacity - mine.capacity > 0
    ),
    Why.ENOUGH_FUEL: lambda r, mine, other: (
        r.n == mine.fuelled >= mine.cities and r.other == other.paid - mine.paid > 0
    ),
    Why.SAME_FOR_LESS: both(less(lambda _, made: made.paid), lambda _, *made: _does_as_much(*made)),
    Why.WOULD_STAY_DARK: lambda r, mine, other: (
        r.n == other.paid - mine.paid > 0 and other.powered == mine.powered < other.cities
    ),
    Why.CHEAPER_TO_RUN: less(lambda _, made: made.running_cost()),
    Why.AS_GOOD_ON_SALE: lambda r, mine, other: (
        r.n in mine.before.offer
        and (cards := mine.before.rules.cards)[r.n].powers
        >= cards[mine.before.auction.plant].powers
        and r.other == mine.before.minimum_bid(r.n) <= mine.money
        and (r.other < other.paid or cards[r.n].powers > cards[mine.before.auction.plant].powers)
    ),
    Why.MINE_EARNS: more(lambda _, m: sum(m.table.rules.cards[p].yields for p in m.kept[0])),
    Why.EARNS_MORE: more(lambda _, made: made.income()),
    Why.SAVES_FUEL: less(lambda _, made: made.fuel_lost()),
    Why.STOCK_UP: _stocks_up,
    Why.BUILDS_EARLIER: less(lambda _, made: made.turn()),
    Why.ROOM_TO_GROW: less(lambda _, made: made.room(made.seat)),
    Why.DENIES_PLANT: _denies_plant,
    Why.LEAVE_RIVAL_SHORT: both(_still_to_buy, less(lambda r, m: m.best_fuel_of(r.about)[0])),
    Why.DEARER_FUEL: both(_still_to_buy, more(lambda r, m: m.best_fuel_of(r.about)[1])),
    Why.HEMS_RIVAL_IN: more(lambda r, made: made.room(r.about)),
    Why.START_STEP_2: lambda _, mine, other: _step_2(mine) and not _step_2(other),
    Why.HOLD_OFF_STEP_2: lambda _, mine, other: _step_2(other) and not _step_2(mine),
    Why.END_GAME: lambda r, mine, other: (
        mine.ends_phase_with().over > other.ends_phase_with().over and r.n == mine.powered
    ),
    Why.HOLD_OFF_END: lambda r, mine, other: (
        mine.ends_phase_with().over < other.ends_phase_with().over and r.n == other.powered
    ),
    Why.LAST_BUILD: both(_both_end, more(lambda _, made: made.powered)),
    Why.KEEP_FOR_TIE: both(
        _both_end, more(lambda _, made: made.money), lambda _, a, b: a.powered == b.powered
    ),
}


def holds(table, move, reason):
    if reason.why in FORCED:
        return reason.than is None and FORCED[reason.why](table)
    return COMPARED[reason.why](reason, Made(table, move), Made(table, reason.than))
