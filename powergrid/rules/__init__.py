"""The game itself: no file, clock or pixel, and its sentences are only data."""

from powergrid.rules.actions import Action, Bid, Build, Buy, Offer, Pass, Place, Power, Scrap
from powergrid.rules.area import CLOSED, Area
from powergrid.rules.board import Board, City, Link
from powergrid.rules.deal import Setup, deal
from powergrid.rules.declaration import Clause
from powergrid.rules.editions import EDITIONS, PLAYERS, rules_for
from powergrid.rules.fuel import FUELS, NO_FUEL, Fuel, Fuels
from powergrid.rules.game import Game
from powergrid.rules.income import payout
from powergrid.rules.judge import check, must_pass
from powergrid.rules.plants import PLANTS, STEP_3_CARD, Kind, Plant
from powergrid.rules.refusals import IllegalAction, IllegalSetup, Refusal
from powergrid.rules.regions import check_regions, player_counts, region_choices
from powergrid.rules.result import Result
from powergrid.rules.ruleset import NO_BOARD, Rules
from powergrid.rules.scoring import score
from powergrid.rules.table import TRUST, Ask, Bidding, Phase, Table

__all__ = [
    "CLOSED", "EDITIONS", "FUELS", "NO_BOARD", "NO_FUEL", "PLANTS", "PLAYERS", "STEP_3_CARD",
    "TRUST", "Action", "Area", "Ask", "Bid", "Bidding", "Board", "Build", "Buy", "City", "Clause",
    "Fuel", "Fuels", "Game", "IllegalAction", "IllegalSetup", "Kind", "Link", "Offer", "Pass",
    "Phase", "Place", "Plant", "Power", "Refusal", "Result", "Rules", "Scrap", "Setup", "Table",
    "check", "check_regions", "deal", "must_pass", "payout", "player_counts", "region_choices",
    "rules_for", "score",
]  # fmt: skip
