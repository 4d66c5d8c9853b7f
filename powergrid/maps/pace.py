"""Whether building is so dear that no game would end in an evening."""

import heapq
from collections import defaultdict
from functools import partial

from powergrid.maps.report import Report
from powergrid.rules import Board, payout, player_counts, rules_for

#: Germany takes 5 by this reckoning, and about 11 in play.
_MOST_ROUNDS = 30
_STARTS_TRIED = 60


def warn_of_endless_games(board: Board, edition: str, report: Report) -> None:
    neighbours = defaultdict(list)
    for link in board.links:
        neighbours[link.a].append((link.cost, link.b))
        neighbours[link.b].append((link.cost, link.a))
    starts = [city.name for city in board.cities[:: max(1, len(board.cities) // _STARTS_TRIED)]]
    for players in player_counts(board, edition):
        rules = rules_for(board, players, edition)
        house, cities = min(rules.house_prices), rules.end_cities
        rounds_from = partial(_rounds, neighbours, house, cities)
        if all(rounds_from(start) > _MOST_ROUNDS for start in starts):
            report.warn(
                "At these prices a game of {players} would hardly end: even with free plants and "
                'fuel, {cities} cities take {rounds} rounds. Lower the costs or "house_prices".',
                players=players,
                cities=cities,
                rounds=round(min(map(rounds_from, starts))),
            )
            return


def _rounds(
    neighbours: dict[str, list[tuple[int, str]]], house: int, cities: int, start: str
) -> float:
    """For one who always builds the cheapest city next, and powers all that they have."""
    built: set[str] = set()
    offers, rounds = [(0, start)], 0.0
    while offers and len(built) < cities:
        cost, city = heapq.heappop(offers)
        if city not in built:
            rounds += (house + cost) / payout(len(built))
            built.add(city)
            for offer in neighbours[city]:
                heapq.heappush(offers, offer)
    return rounds
