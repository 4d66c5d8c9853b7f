"""Last rounds that only one idea wins, and not the obvious move."""

from typing import NamedTuple

from powergrid.learning.endgame import affordable, after, best_finish
from powergrid.learning.motifs import Motif
from powergrid.planning import as_purchase, best_market, cheapest_cities, fuel_to_run_once
from powergrid.rules import FUELS, Action, Ask, Build, Buy, Game, Offer, Table
from powergrid.rules.phases.auction import plants_to_offer
from powergrid.rules.phases.buying import market_number
from tools.puzzling.proof import Win, is_calculable, least_to_end, refutation, wins


class Solution(NamedTuple):
    moves: tuple[Action, ...]
    motifs: tuple[Motif, ...]


def is_promising(table: Table) -> bool:
    """The cheap filter: the seat to act can pay for ending the game."""
    if table.most_cities < table.rules.end_cities - 6 or not is_calculable(table):
        return False
    seat, count = table.seat, least_to_end(table)
    return count <= 6 and affordable(table, seat, count) is not None


def solve(game: Game) -> Solution | None:
    """The winning line and its ideas, if the position makes a puzzle."""
    table = game.table
    found: list[Win] = []
    for win in wins(game) if is_calculable(table) else ():
        if found and win.opening[:1] != found[0].opening[:1]:
            return None
        if table.ask is Ask.BUY and not win.blocked and win.buy == _usual_purchase(table):
            return None
        found.append(win)
    if not found:
        return None
    motifs: list[Motif] = []
    if table.ask is Ask.AUCTION:
        if (motif := _plant_motif(table, found)) is None:
            return None
        motifs.append(motif)
        opening = max(found, key=lambda win: (not win.blocked, win.merit)).opening
        found, game = [win for win in found if win.opening == opening], game.copy()
        for move in opening:
            game.apply(move)
        table = game.table
    blocked = frozenset.intersection(*(win.blocked for win in found))
    if table.ask is Ask.BUY:
        needed = _least_purchases(found)
        if len(needed) > 1:
            return None
        found = [win for win in found if win.buy == needed[0]]
    best = max(found, key=lambda win: (-len(win.blocked), win.merit))
    if best.buy:
        if _usual_purchase_loses(table, best.build):
            if (motif := _fuel_motif(table, best)) is None:
                return None
            motifs.append(motif)
        table = after(table, table.seat, best.buy)
    if best.blocked:
        if (motif := _block_motif(table, blocked, best)) is None:
            return None
        motifs.append(motif)
    elif table.ask is Ask.BUILD:
        motifs += _tie_motifs(table, found, best)
    return Solution(best.moves, tuple(motifs)) if motifs else None


def _plant_motif(table: Table, found: list[Win]) -> Motif | None:
    """There is a real choice, and the winning one is not simply the most powerful plant."""
    first = found[0].opening[0]
    powers = {
        plant: table.rules.cards[plant].powers for plant in plants_to_offer(table, table.seat)
    }
    if len(powers) < 3:
        return None
    if not isinstance(first, Offer):
        return Motif("pass", cities=max(win.merit[0] for win in found))
    rivalled = any(p != first.plant and n >= powers[first.plant] for p, n in powers.items())
    return Motif("plant", plant=first.plant) if rivalled else None


def _usual_purchase(table: Table) -> Buy:
    market = best_market(table, table.seat)
    return as_purchase(table, fuel_to_run_once(table, table.seat, market), market)


def _least_purchases(found: list[Win]) -> list[Buy]:
    """The winning purchases that hold no smaller one."""
    buys = list(dict.fromkeys(win.buy for win in found if win.buy))

    def holds(large: Buy, small: Buy) -> bool:
        there = small.market == large.market or not any(small.fuel)
        return large != small and there and small.fuel.at_most(large.fuel) == small.fuel

    return [buy for buy in buys if not any(holds(buy, other) for other in buys)]


def _usual_purchase_loses(table: Table, build: Build) -> bool:
    seat = table.seat
    built = after(after(table, seat, _usual_purchase(table)), seat, build)
    return built.money[seat] < 0 or refutation(built, seat) is not None


def _fuel_motif(table: Table, best: Win) -> Motif | None:
    """The fuel of which the purchase takes more than usual, so as to leave a rival too little."""
    assert best.buy is not None
    seat, usual = table.seat, _usual_purchase(table)
    bought = after(table, seat, best.buy)
    more = [fuel for fuel in FUELS if best.buy.fuel[fuel] > usual.fuel[fuel]]
    won = after(bought, seat, best.build)
    spared = won.copy()
    for fuel in more:
        less = Buy(best.buy.fuel.having(fuel, best.buy.fuel[fuel] - 1), best.buy.market)
        left = after(table, seat, less)
        spared.fuel_market, spared.other_markets = left.fuel_market, left.other_markets
        if refuted := refutation(spared, seat):
            rival, finish = refuted
            stock = won.stocks[market_number(table, finish.buy.market) or 0]
            if finish.buy.fuel[fuel] > stock[fuel]:
                return Motif("corner", rival=rival, fuel=fuel)
    return None


def _block_motif(table: Table, needed: frozenset[str], best: Win) -> Motif | None:
    """`needed` are the cities that every win takes from a rival."""
    seat = table.seat
    cheapest = cheapest_cities(table, seat, len(best.build.cities)) or ()
    refuted = refutation(after(table, seat, Build(cheapest)), seat)
    cities = [city for city in refuted[1].build.cities if city in needed] if refuted else []
    return Motif("block", rival=refuted[0], city=cities[0]) if refuted and cities else None


def _tie_motifs(table: Table, found: list[Win], best: Win) -> list[Motif]:
    """Money decides, and one more city could be paid for, but would lose."""
    seat, count = table.seat, len(best.build.cities)
    if not count or any(len(win.build.cities) != count for win in found):
        return []
    if affordable(table, seat, count + 1) is None:
        return []
    won = after(table, seat, best.build)
    rivals = {rival: best_finish(won, rival).merit for rival in table.order if rival != seat}
    rival = max(rivals, key=rivals.__getitem__)
    return [Motif("tie", rival=rival, cities=count)] if rivals[rival][0] == best.merit[0] else []
