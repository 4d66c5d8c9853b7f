"""Exact answers for bots and interface alike: pure functions of the table, for any seat."""

from powergrid.planning.city_search import cheapest_build, cheapest_cities
from powergrid.planning.firing import best_firing, cheapest_firing, cheapest_scrap
from powergrid.planning.fuel import (
    as_purchase,
    best_market,
    cheapest_fuel,
    fuel_to_fill,
    fuel_to_run_once,
)
from powergrid.planning.routes import Leg, as_build, cheapest_order, city_prices

__all__ = [
    "Leg", "as_build", "as_purchase", "best_firing", "best_market", "cheapest_build",
    "cheapest_cities", "cheapest_firing", "cheapest_fuel", "cheapest_order", "cheapest_scrap",
    "city_prices", "fuel_to_fill", "fuel_to_run_once",
]  # fmt: skip
