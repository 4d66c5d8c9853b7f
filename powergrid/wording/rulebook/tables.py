"""The rulebook's tables."""

from typing import TypeAlias

from powergrid.rules import FUELS, Rules, payout
from powergrid.rules.income import PAYOUT
from powergrid.rules.special.mines import EXPORT_SPACES, ExportMarket, ore_price
from powergrid.wording.cities import ordinary_site
from powergrid.wording.language import _
from powergrid.wording.terms import fuel_name, market_name

#: Rows, of which the first is the heading.
Grid: TypeAlias = list[list[str]]


def numbers(rules: Rules) -> list[Grid]:
    columns = {
        _("Players"): rules.players,
        _("Regions"): rules.regions,
        _("Elektro at the start"): rules.start_money,
        _("Plants each"): rules.plant_limit,
        _("Cities to end"): rules.end_cities,
    }
    return [[list(columns), [*map(str, columns.values())]]]


def refills(rules: Rules) -> list[Grid]:
    """One for each market."""
    return [
        [
            [market_name(market.name) or _("Market"), *map(fuel_name, FUELS)],
            [_("At the start"), *map(str, market.start)],
            *(
                [_("Refill, Step {n}").format(n=step), *map(str, tokens)]
                for step, tokens in enumerate(market.refill[: rules.last_step], 1)
            ),
        ]
        for market in rules.markets
    ]


def houses(rules: Rules) -> list[Grid]:
    prices = ordinary_site(rules.source.board, rules.land).open_slots(rules.last_step)
    titles = [_("First house"), _("Second house"), _("Third house")]
    return [[titles[: len(prices)], [*map(str, prices)]]] if prices else []


def incomes(rules: Rules) -> list[Grid]:
    counts = range(min(len(PAYOUT) - 1, rules.most_cities) + 1)
    grids = [
        [[_("Cities"), *map(str, part)], [_("Income"), *(str(payout(n)) for n in part)]]
        for part in filter(None, (counts[:11], counts[11:]))
    ]
    if rules.find(ExportMarket):
        stocks = range(EXPORT_SPACES + 1)
        prices = (str(ore_price(tokens)) for tokens in stocks)
        grids.append([[_("Export market"), *map(str, stocks)], [_("Export price"), *prices]])
    return grids
