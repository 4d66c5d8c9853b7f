"""The game being set up. Every change leaves the rest playable, where the map allows that."""

from collections.abc import Callable
from copy import copy
from random import Random

from msgspec.structs import replace

from powergrid.history.record import Options, Player
from powergrid.host.match import Match
from powergrid.host.new_game import new_match
from powergrid.maps.layout import Map
from powergrid.rules import (
    EDITIONS,
    Game,
    Rules,
    check_regions,
    deal,
    player_counts,
    region_choices,
    rules_for,
)
from powergrid.ui.kit.widgets.fields import TextField
from powergrid.user.settings import Settings
from powergrid.wording.language import _
from powergrid.wording.names import BOT_NAMES, as_shown, default_name, default_players
from powergrid.wording.refusals import explain_regions

_USUAL_BOT = "normal"
_USUAL_COUNT = 4
_LONGEST_NAME = 16


class Seat:
    def __init__(self, number: int, player: Player) -> None:
        self.number = number
        self.name = TextField(player.name, _LONGEST_NAME)
        self.color = player.color
        self.bot = player.bot

    def take(self, bot: str | None) -> None:
        """A name that nobody typed follows the change."""
        if self.name.text == default_name(self.number, self.bot):
            self.name = TextField(default_name(self.number, bot), _LONGEST_NAME)
        self.bot = bot

    def player(self) -> Player:
        return Player(
            self.name.text.strip() or default_name(self.number, self.bot), self.color, self.bot
        )


class SetupForm:
    def __init__(self, map_: Map, settings: Settings) -> None:
        self.map = map_
        self.edition = settings.rules
        self.hide_money = settings.hide_money
        self.count = len(settings.seats) if len(settings.seats) > 1 else _USUAL_COUNT
        self.regions: list[str] = []
        self._rng = Random()
        usual = default_players([None, *[_USUAL_BOT] * (len(BOT_NAMES) - 1)])
        spare = [
            color for color in range(len(usual)) if all(color != p.color for p in settings.seats)
        ]
        others = [Player(p.name, spare.pop(0), p.bot) for p in usual[len(settings.seats) :]]
        self.seats = [
            Seat(i, player) for i, player in enumerate([*as_shown(settings.seats), *others])
        ]
        self._settle()

    @property
    def rules(self) -> Rules:
        return rules_for(self.map.board, self.count, self.edition)

    @property
    def players(self) -> list[Player]:
        """A name that is taken gets its seat's number."""
        players: list[Player] = []
        for seat in self.seats[: self.count]:
            player = seat.player()
            while any(player.name.casefold() == other.name.casefold() for other in players):
                player = replace(player, name=f"{player.name} {seat.number + 1}")
            players.append(player)
        return players

    def after(self, change: Callable[..., None], *choice: object) -> "SetupForm":
        """A changed copy, so that this one can be drawn while a thread makes that."""
        other = copy(self)
        change(other, *choice)
        return other

    def prepare(self) -> None:
        """Work out the routes between the cities in play, which `start` then finds ready."""
        Game.start(deal(self.map.board, self.rules, 0, self.regions))

    def start(self) -> Match:
        options = Options(hide_money=self.hide_money)
        return new_match(self.map, self.players, self.edition, options, self.regions)

    def why_not_edition(self, edition: str) -> str | None:
        if player_counts(self.map.board, edition):
            return None
        return _("No game of this edition can finish on this map.")

    def why_not_count(self, count: int) -> str | None:
        if count not in EDITIONS[self.edition]:
            return _("This edition is not played with {n}.").format(n=count)
        if count not in player_counts(self.map.board, self.edition):
            return _("This map has too few cities for a game of {n} to finish.").format(n=count)
        return None

    def why_not_start(self) -> str | None:
        refusal = check_regions(self.map.board, self.rules, self.regions)
        return explain_regions(refusal) if refusal else None

    def choose_map(self, map_: Map) -> None:
        """A map that was made for an edition brings it along, and takes it away again."""
        if map_.suggested_rules or self.edition == self.map.suggested_rules:
            self.edition = map_.suggested_rules or next(iter(EDITIONS))
        self.map, self.regions = map_, []
        self._settle()

    def choose_edition(self, edition: str) -> None:
        self.edition = edition
        self._settle()

    def choose_count(self, count: int) -> None:
        self.count = count
        self._settle()

    def next_color(self, seat: Seat) -> None:
        """Swap with the seat that has the next colour."""
        color = (seat.color + 1) % len(self.seats)
        other = next(other for other in self.seats if other.color == color)
        seat.color, other.color = color, seat.color

    def toggle_region(self, region: str) -> None:
        self.regions = (
            [r for r in self.regions if r != region]
            if region in self.regions
            else [*self.regions, region]
        )

    def shuffle_regions(self) -> None:
        choices = region_choices(self.map.board, self.rules)
        others = [choice for choice in choices if set(choice) != set(self.regions)]
        self.regions = list(self._rng.choice(others or choices))

    def _settle(self) -> None:
        playable = [name for name in EDITIONS if not self.why_not_edition(name)]
        if self.edition not in playable:
            self.edition = playable[0]
        self.count = min(
            player_counts(self.map.board, self.edition), key=lambda n: abs(n - self.count)
        )
        if self.why_not_start():
            self.shuffle_regions()
