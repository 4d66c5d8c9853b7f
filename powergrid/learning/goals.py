"""What the lessons ask for. Each is judged by the rules alone, from the learner's own moves.

A goal is given the start, the present table and the learner's moves, and is asked after every move.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple, TypeAlias

from powergrid.learning.exercise import Verdict
from powergrid.learning.outcomes import of_ending, of_result
from powergrid.planning import cheapest_fuel
from powergrid.rules import Action, Ask, Build, Buy, Fuel, Table
from powergrid.rules.markets import fuel_worth
from powergrid.rules.scoring import can_power
from powergrid.wording.language import _
from powergrid.wording.phrases import Span, phrase


class Situation(NamedTuple):
    start: Table
    table: Table
    own: Sequence[Action]
    who: Sequence[Span]

    @property
    def seat(self) -> int:
        return self.start.seat

    @property
    def grown(self) -> bool:
        return len(self.table.cities[self.seat]) > len(self.start.cities[self.seat])

    @property
    def is_fuelled(self) -> bool:
        return self.table.fuelled(self.seat) == self.table.capacity(self.seat)

    def count(self, kind: type) -> int:
        return sum(isinstance(move, kind) for move in self.own)


Goal: TypeAlias = Callable[[Situation], Verdict | None]


def grow_and_stay_last(now: Situation) -> Verdict | None:
    if not now.grown:
        return Verdict(False, phrase(_("You added no city, so your income does not grow.")))
    if now.table.round == now.start.round:
        return None
    if now.table.order[-1] == now.seat:
        return Verdict(True, phrase(_("You have grown, and you are last in the new order.")))
    text = _("You drew level in cities, and your highest plant put you in place {n}.")
    return Verdict(False, phrase(text, n=now.table.order.index(now.seat) + 1))


def power_within(cities: int, budget: int, now: Situation) -> Verdict | None:
    spent = now.start.money[now.seat] - now.table.money[now.seat]
    if spent > budget:
        text = _("You have spent {spent}, which is more than {n}.")
        return Verdict(False, phrase(text, spent=spent, n=budget))
    if not now.count(Buy):
        return _too_weak(now, cities) or _too_dear(now, cities, spent, budget)
    power = now.table.fuelled(now.seat)
    text = _("You have spent {spent}, and can power {n} with your fuel.")
    return Verdict(power >= cities, phrase(text, spent=spent, n=power))


def stock_coal_and_grow(coal: int, now: Situation) -> Verdict | None:
    if not now.is_fuelled:
        return _unfuelled()
    if (held := now.table.fuel[now.seat].coal) < coal:
        text = _("You hold {held} coal, and two runs take {n}.")
        return Verdict(False, phrase(text, held=held, n=coal))
    if not now.count(Build):
        return None
    if not now.grown:
        return Verdict(False, phrase(_("You added no city. Fuel must leave the money for one.")))
    return Verdict(True, phrase(_("Your plants run, your store is full, and you have grown.")))


def starve(rival: int, plant: int, now: Situation) -> Verdict:
    if not now.is_fuelled:
        return _unfuelled()
    table = now.table
    left = table.fuel_market[Fuel.COAL] + table.fuel[rival].coal
    burns = table.rules.cards[plant].burns
    text = _("That leaves {left} coal for {name}, and plant {plant} burns {n}.")
    return Verdict(left < burns, phrase(text, left=left, name=now.who[rival], plant=plant, n=burns))


def open_step2_and_share(now: Situation) -> Verdict | None:
    table = now.table
    if table.step == 1:
        text = _("Nobody has {n} cities yet, so it is still Step 1.")
        return Verdict(False, phrase(text, n=table.rules.step2_cities))
    if now.count(Build) < 2:
        return None
    for city in table.cities[now.seat]:
        if (first := table.houses[table.area.index[city]][0]) != now.seat:
            text = _("You now share {city} with {name}.")
            return Verdict(True, phrase(text, city=city, name=now.who[first]))
    return Verdict(False, phrase(_("You built in no city that holds a rival’s house.")))


def light(cities: int, now: Situation) -> Verdict | None:
    if not now.count(Build):
        return _too_weak(now, cities)
    return _lit(now, cities)


def light_without_ending(cities: int, now: Situation) -> Verdict:
    return of_result(now.table, now.seat, now.who) if now.table.over else _lit(now, cities)


def win(now: Situation) -> Verdict | None:
    return of_ending(now.table, now.seat, now.who)


def _too_weak(now: Situation, cities: int) -> Verdict | None:
    """Once the auction is over, nothing can mend that."""
    power = now.table.capacity(now.seat)
    if now.table.ask is not Ask.BUY or power >= cities:
        return None
    text = _("Your plants can power only {power}, and you need {n}.")
    return Verdict(False, phrase(text, power=power, n=cities))


def _too_dear(now: Situation, cities: int, spent: int, budget: int) -> Verdict | None:
    table, seat = now.table, now.seat
    if table.ask is not Ask.BUY:
        return None
    cards = table.rules.cards
    enough = (p for p in cards.selections[table.plants[seat]] if cards.needs[p].powers >= cities)
    baskets = filter(None, (cheapest_fuel(table, seat, plants) for plants in enough))
    total = spent + min((fuel_worth(table, seat, fuel) for fuel in baskets), default=0)
    text = _("With fuel for {n} cities, that would come to {total}, which is more than {budget}.")
    words = phrase(text, n=cities, total=total, budget=budget)
    return Verdict(False, words) if total > budget else None


def _lit(now: Situation, cities: int) -> Verdict:
    table, seat = now.table, now.seat
    text = _("You have {cities} cities, and can power {n} of them.")
    lit = can_power(table, seat)
    return Verdict(lit >= cities, phrase(text, cities=len(table.cities[seat]), n=lit))


def _unfuelled() -> Verdict:
    return Verdict(False, phrase(_("One of your plants is left without fuel.")))
