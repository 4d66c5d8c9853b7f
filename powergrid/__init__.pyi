"""What type checkers see of the public names, which `__init__.py` imports lazily."""

from powergrid.host.arena.games import Bot as Bot
from powergrid.host.arena.standings import Standing as Standing
from powergrid.host.arena.standings import Standings as Standings
from powergrid.host.arena.standings import advise as advise
from powergrid.host.arena.standings import arena as arena
from powergrid.host.arena.standings import play as play
from powergrid.message import BadInput as BadInput
from powergrid.planning import best_firing as best_firing
from powergrid.planning import cheapest_cities as cheapest_cities
from powergrid.planning import city_prices as city_prices
from powergrid.planning import fuel_to_run_once as fuel_to_run_once
from powergrid.rules import PLANTS as PLANTS
from powergrid.rules import Action as Action
from powergrid.rules import Ask as Ask
from powergrid.rules import Bid as Bid
from powergrid.rules import Build as Build
from powergrid.rules import Buy as Buy
from powergrid.rules import Fuels as Fuels
from powergrid.rules import IllegalAction as IllegalAction
from powergrid.rules import Offer as Offer
from powergrid.rules import Pass as Pass
from powergrid.rules import Place as Place
from powergrid.rules import Power as Power
from powergrid.rules import Result as Result
from powergrid.rules import Scrap as Scrap
from powergrid.rules import Table as Table
from powergrid.rules import check as check
from powergrid.rules import payout as payout

__version__: str
