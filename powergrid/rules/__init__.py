"""The game itself: no file, clock, pixel or sentence."""

from powergrid.rules.actions import Action, Bid, Build, Buy, Offer, Pass, Power, Scrap
from powergrid.rules.board import Area, Board, City, Link
from powergrid.rules.editions import EDITIONS, rules_for
from powergrid.rules.fuel import FUELS, NO_FUEL, Fuel, Fuels
from powergrid.rules.game import Game
from powergrid.rules.judge import check, must_pass
from powergrid.rules.plants import PLANTS, STEP_3_CARD, Kind, Plant
from powergrid.rules.refusals import IllegalAction, IllegalSetup, Refusal
from powergrid.rules.regions import check_regions, player_counts, region_choices
from powergrid.rules.ruleset import Overrides, Rules, payout
from powergrid.rules.scoring import Result, score
from powergrid.rules.setup import Setup, deal
from powergrid.rules.table import Ask, Bidding, Phase, Table

__all__ = [
    "EDITIONS",
    "FUELS",
    "NO_FUEL",
    "PLANTS",
    "STEP_3_CARD",
    "Action",
    "Area",
    "Ask",
    "Bid",
    "Bidding",
    "Board",
    "Build",
    "Buy",
    "City",
    "Fuel",
    "Fuels",
    "Game",
    "IllegalAction",
    "IllegalSetup",
    "Kind",
    "Link",
    "Offer",
    "Overrides",
    "Pass",
    "Phase",
    "Plant",
    "Power",
    "Refusal",
    "Result",
    "Rules",
    "Scrap",
    "Setup",
    "Table",
    "check",
    "check_regions",
    "deal",
    "must_pass",
    "payout",
    "player_counts",
    "region_choices",
    "rules_for",
    "score",
]
