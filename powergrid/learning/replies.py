"""How the rivals play in an exercise: by the planners alone, so that no bot's training shows."""

from powergrid.planning import (
    as_purchase,
    best_firing,
    best_market,
    cheapest_scrap,
    fuel_to_run_once,
)
from powergrid.rules import Action, Ask, Build, Pass, Table
from powergrid.rules.phases.auction import scrappable


def plain_move(table: Table) -> Action:
    """It runs the plants that it has, and buys no plant and no city. Not for the first round."""
    seat = table.seat
    if table.ask is Ask.SCRAP and table.auction:
        return cheapest_scrap(table, seat, scrappable(table, seat, table.auction.plant)[0])
    if table.ask is Ask.BUY:
        market = best_market(table, seat)
        return as_purchase(table, fuel_to_run_once(table, seat, market), market)
    if table.ask is Ask.POWER:
        return best_firing(table, seat)
    return Build() if table.ask is Ask.BUILD else Pass()
