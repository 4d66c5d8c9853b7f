"""Exact answers for bots and interface alike: pure functions of the table, for any seat."""

from powergrid.planning.city_search import cheapest_cities
from powergrid.planning.firing import best_firing
from powergrid.planning.fuel import cheapest_fuel, fuel_to_fill, fuel_to_run_once
from powergrid.planning.routes import Leg, cheapest_order, city_prices

__all__ = [
    "Leg",
    "best_firing",
    "cheapest_cities",
    "cheapest_fuel",
    "cheapest_order",
    "city_prices",
    "fuel_to_fill",
    "fuel_to_run_once",
]
