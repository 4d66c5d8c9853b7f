"""The rules in force in one game, compiled into the tables that everything reads.

Nothing asks which edition or map is in play: it reads a field here.
"""

from collections.abc import Callable
from functools import lru_cache
from typing import Any, NamedTuple, TypeVar

from powergrid.message import Message
from powergrid.rules import plant_market
from powergrid.rules.area import Land, Site
from powergrid.rules.board import Board
from powergrid.rules.cards import PRINTED_CARDS
from powergrid.rules.deck import Deck
from powergrid.rules.declaration import CityRule, Clause, SpecialRule
from powergrid.rules.fuel import Fuels
from powergrid.rules.game import Game
from powergrid.rules.hooks import Hooks
from powergrid.rules.judge import ANSWERS
from powergrid.rules.markets import PRINTED_TOKENS, FuelMarket, joined
from powergrid.rules.plants import Kind
from powergrid.rules.round import Round
from powergrid.rules.table import Table

R = TypeVar("R", bound=SpecialRule)
NO_BOARD = Board("", (), (), ())


class Ingredients(NamedTuple):
    """All that a game's rules follow from."""

    board: Board
    players: int
    edition: str
    house: tuple[Clause, ...]
    #: Those that hold, of edition, board and house, in the order that they are applied.
    clauses: tuple[Clause, ...]
    #: None until they are chosen.
    regions: tuple[str, ...] | None = None


class Rules:
    """Get one from `rules_for`. It is shared, and only a rule's `shape` may change it."""

    def __init__(self, source: Ingredients) -> None:
        self.source = source
        self._hash = hash(source)
        #: The edition.
        self.name = source.edition
        self.players = source.players
        self.house = source.house
        self.regions = 1
        self.start_money = 50
        self.last_step = 3
        self.step2_cities = 7
        #: Whether cities start Step 2 at all.
        self.step2_by_count = True
        self.end_cities = 17
        #: Whether regions with fewer cities than that lower the count.
        self.end_within_area = False
        self.most_cities = 21

        self.cards = PRINTED_CARDS
        self.deck = Deck()
        self.plant_limit = 3
        #: Plants on show at the start; and by Step from 0, how many are for sale.
        self.shown = 8
        self.for_sale = (4, 4, 8)
        #: By Step from 0: whether a plant that is sold is replaced.
        self.draws_after_sale = (True, True, True)
        #: In Steps 1 and 2, how often bureaucracy puts a plant under the pile, and which it spares.
        self.going_under = (1, 1)
        self.spared: frozenset[Kind] = frozenset()
        #: Whether Step 2's replacement is made even when Step 3 begins in Step 1.
        self.skipped_step2_replaces = False
        self.step3_card: Callable[[Game], None] = plant_market.step3_card_appears

        self.tokens = PRINTED_TOKENS
        self.markets = [FuelMarket()]
        #: What the supply's coal costs once a market has none.
        self.coal_store: int | None = None
        #: Whether a turn in the fuel phase is one token.
        self.token_turns = False

        self.house_prices = (10, 15, 20)
        self.link_cap: int | None = None
        self.island_fee: int | None = None
        self.second_network = False
        #: Whether a player must power all the cities that they can.
        self.full_output = False

        self.answers = ANSWERS
        self.round = Round()
        self.hooks = Hooks()

        self.clauses = source.clauses
        self.special = tuple(
            dict.fromkeys(c.rule for c in self.clauses if c.rule and self._holds(c))
        )
        for rule in self.special:
            rule.shape(self)
        if source.board.regions:
            self.regions = min(self.regions, len(source.board.regions))
        self.most_cities = max(self.most_cities, self.end_cities)
        self.land = self._land()
        #: All markets as one, for estimates.
        self.whole_market = joined(self.markets)

    @property
    def start_fuel(self) -> Fuels:
        """Of the first market, as is `refill`."""
        return self.markets[0].start

    @property
    def refill(self) -> list[Fuels]:
        return self.markets[0].refill

    def find(self, kind: type[R]) -> R | None:
        """The rule of this kind that is in force, for whatever shows it."""
        return next((rule for rule in self.special if isinstance(rule, kind)), None)

    def within(self, regions: tuple[str, ...]) -> "Rules":
        """These rules once the regions in play are known."""
        matters = self.end_within_area or any(c.region or c.city for c in self.clauses)
        return compiled(self.source._replace(regions=regions)) if matters else self

    def conflicts(self) -> list[Message]:
        """Why no game can be played by these rules, whatever the regions."""
        found = [self.deck.conflict(self), *(rule.conflict(self) for rule in self.special)]
        return list(dict.fromkeys(filter(None, found)))

    def facts(self, table: Table) -> dict[str, Any]:
        """What the special rules keep on a table."""
        return {name: fact for rule in self.special for name, fact in rule.facts(table).items()}

    def _holds(self, clause: Clause) -> bool:
        if clause.region is None or isinstance(clause.rule, CityRule):
            return True
        return clause.region in (self.source.regions or ())

    def _land(self) -> Land:
        usual = Site(self.house_prices)
        by_place: dict[tuple[str | None, str | None], dict[str, CityRule | None]] = {}
        for clause in self.clauses:
            if isinstance(clause.rule, CityRule) or (clause.city or clause.region):
                rule = clause.rule if isinstance(clause.rule, CityRule) else None
                by_place.setdefault((clause.region, clause.city), {})[clause.name] = rule
        special = []
        for name, region in self.source.board.cities if by_place else ():
            site, own = usual, dict[str, CityRule | None]()
            for place in (None, None), (region, None), (None, name):
                own |= by_place.get(place, {})
            for rule in filter(None, own.values()):
                site = rule.shape_site(site)
            special += [(name, site)] * (site != usual)
        return Land(usual, tuple(special), self.link_cap, self.island_fee)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Rules) and self.source == other.source

    def __hash__(self) -> int:
        return self._hash

    def __repr__(self) -> str:
        return f"Rules({self.name}, {self.players} players, {self.special})"

    def __reduce__(self) -> tuple[Any, ...]:
        return compiled, (self.source,)


@lru_cache(maxsize=256)
def compiled(source: Ingredients) -> Rules:
    return Rules(source)
