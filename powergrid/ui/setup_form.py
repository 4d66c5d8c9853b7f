"""The game being set up. Every change leaves the rest playable, where the map allows that."""

from collections.abc import Callable, Sequence
from copy import copy
from random import Random
from typing import Literal

from msgspec.structs import replace

from powergrid.career.games import name_key
from powergrid.history.schema import Options, Player
from powergrid.host.draft import Draft
from powergrid.host.match import Match
from powergrid.host.new_game import new_match
from powergrid.host.seeds import Seed, unguessable
from powergrid.learning.progress import wants_coach
from powergrid.maps.layout import Map
from powergrid.message import BadInput, Message
from powergrid.net.protocol import GUEST
from powergrid.rules import (
    EDITIONS,
    Clause,
    Game,
    Rules,
    check_regions,
    deal,
    player_counts,
    region_choices,
    rules_for,
)
from powergrid.rules.feasibility import why_unplayable
from powergrid.ui.kit.widgets.entries import TextField
from powergrid.user.settings import Settings
from powergrid.wording.house_rules import in_plain_words
from powergrid.wording.language import _, say
from powergrid.wording.names import (
    BOT_NAMES,
    LONGEST_NAME,
    as_shown,
    default_name,
    default_players,
    shown_name,
)
from powergrid.wording.refusals import explain

_USUAL_BOT = "normal"
_USUAL_COUNT = 4


class Seat:
    def __init__(self, number: int, player: Player, guest: bool = False) -> None:
        self.number = number
        self.guest = guest and player.bot is None
        self.name = TextField(player.name, LONGEST_NAME)
        self.color = player.color
        self.bot = player.bot

    def take(self, who: str | None) -> None:
        """A level, a `GUEST`, or None for a person. A name that nobody typed follows the change."""
        self.guest, bot = who == GUEST, None if who == GUEST else who
        if self.name.text == default_name(self.number, self.bot):
            self.name.set(default_name(self.number, bot))
        self.bot = bot

    def player(self) -> Player:
        return Player(
            self.name.text.strip() or default_name(self.number, self.bot), self.color, self.bot
        )


class SetupForm:
    def __init__(self, map_: Map, settings: Settings, house: tuple[Clause, ...] = ()) -> None:
        self.map = map_
        self.house = house
        self.serious = settings.serious
        self.edition = settings.rules
        self.hide_money = settings.hide_money
        self.count = table_size(settings)
        self.regions: list[str] = []
        #: The draft that is under way, or that chose these regions.
        self.draft: Draft | None = None
        self._seed = Seed.fresh()
        #: The seed was typed, so its regions hold whatever else is changed.
        self._seed_given = False
        self._seed_fault: Message | None = None
        self._rng = Random()
        usual = default_players([None, *[_USUAL_BOT] * (len(BOT_NAMES) - 1)])
        spare = [
            color for color in range(len(usual)) if all(color != p.color for p in settings.seats)
        ]
        others = [Player(p.name, spare.pop(0), p.bot) for p in usual[len(settings.seats) :]]
        self.seats = [
            Seat(i, player, i in settings.guests)
            for i, player in enumerate([*as_shown(settings.seats), *others])
        ]
        self.settle()

    @property
    def rules(self) -> Rules:
        return rules_for(self.map.board, self.count, self.edition, self.house)

    @property
    def rules_in_regions(self) -> Rules:
        """Some rules come with a region, once those are settled."""
        return (
            self.rules if self.why_not_start() else self.rules.within(tuple(sorted(self.regions)))
        )

    @property
    def seed(self) -> Seed:
        """What gives a friend this deal, in these regions."""
        if self._seed_given:
            return self._seed
        plain = Seed(self._seed.number)
        is_enough = why_unplayable(self.rules) or set(plain.regions_in(self.rules)) == set(
            self.regions
        )
        return plain if is_enough else plain.having(self.map.board, self.regions)

    @property
    def drafting(self) -> Draft | None:
        return self.draft if self.draft and self.draft.choices else None

    @property
    def players(self) -> list[Player]:
        """A name that is taken gets its seat's number."""
        players: list[Player] = []
        for seat in self.seats[: self.count]:
            player = seat.player()
            while any(name_key(player.name) == name_key(other.name) for other in players):
                player = replace(player, name=f"{player.name} {seat.number + 1}")
            players.append(player)
        return players

    @property
    def guests(self) -> tuple[int, ...]:
        return tuple(seat.number for seat in self.seats[: self.count] if seat.guest)

    @property
    def is_seed_secret(self) -> bool:
        """With guests a longer one is drawn at the start, unless one was typed."""
        return bool(self.guests) and not self._seed_given

    def after(self, change: Callable[..., None], *choice: object) -> "SetupForm":
        """A changed copy, so that this one can be drawn while a thread makes that."""
        other = copy(self)
        change(other, *choice)
        return other

    def prepare(self) -> None:
        """Work out the routes between the cities in play, which `start` then finds ready."""
        Game.start(deal(self.map.board, self.rules, 0, self.regions))

    def start(self) -> Match:
        coach = self.rules.last_step > 1 and not (self.guests or self.serious) and wants_coach()
        options = Options(hide_money=self.hide_money, coach=coach, serious=self.serious)
        number = self._seed.number
        if self.is_seed_secret:
            number = unguessable(self.rules, self.regions, self.draft.order if self.draft else None)
        return new_match(
            self.map, self.players, self.edition, options, self.regions, number, self.house
        )

    def why_not_edition(self, edition: str) -> str | None:
        """One that merely needs other players to reach its end may be chosen, and brings them."""
        counts = player_counts(self.map.board, edition)
        if counts and set(counts).isdisjoint(player_counts(self.map.board, self.edition)):
            return None  # the players could not be changed first
        if conflict := _conflict(self.map, self.count, edition):
            return conflict
        return None if counts else _("No game of this edition can finish on this map.")

    def why_not_count(self, count: int) -> str | None:
        if count in player_counts(self.map.board, self.edition):
            return None
        too_few = _("This map has too few cities for a game of {n} to finish.").format(n=count)
        return _conflict(self.map, count, self.edition) or too_few

    def why_not_rules(self) -> str | None:
        why = why_unplayable(self.rules)
        return say(in_plain_words(why)) if why else None

    def why_not_seed(self) -> str | None:
        return say(self._seed_fault) if self._seed_fault else None

    def why_not_start(self) -> str | None:
        if why := self.why_not_rules() or self.why_not_seed():
            return why
        if self.drafting:
            return _("The regions are still being drafted.")
        refusal = check_regions(self.map.board, self.rules, self.regions)
        return explain(refusal) if refusal else None

    def choose_map(self, map_: Map) -> None:
        """A map that was made for an edition brings it along, and takes it away again."""
        if map_.suggested_rules or self.edition == self.map.suggested_rules:
            self.edition = map_.suggested_rules or next(iter(EDITIONS))
        self.map, self.regions = map_, []
        self._seed = self._seed if self._seed_given else Seed(self._seed.number)
        self.settle()

    def choose(self, what: Literal["edition", "count", "house"], choice: object) -> None:
        setattr(self, what, choice)
        self.settle()

    def type_seed(self, text: str) -> None:
        """Without any, there is a new one."""
        try:
            self._seed = Seed.read(text) if text.strip() else Seed.fresh()
        except BadInput as fault:
            self._seed_fault = fault.messages[0]
        else:
            self._seed_given, self._seed_fault = bool(text.strip()), None
            self.settle()

    def begin_draft(self) -> None:
        self._choose_regions([])
        self.draft = Draft.begin(self.rules, self._seed.number)

    def draft_region(self, region: str) -> None:
        assert self.draft is not None
        draft = self.draft.taking(region)
        self._choose_regions(list(draft.taken))
        self.draft = draft

    def next_color(self, seat: Seat) -> None:
        """Swap with the seat that has the next colour."""
        color = (seat.color + 1) % len(self.seats)
        other = next(other for other in self.seats if other.color == color)
        seat.color, other.color = color, seat.color

    def toggle_region(self, region: str) -> None:
        others = [r for r in self.regions if r != region]
        self._choose_regions(others if region in self.regions else [*others, region])

    def shuffle_regions(self) -> None:
        choices = region_choices(self.map.board, self.rules)
        others = [choice for choice in choices if set(choice) != set(self.regions)]
        self._choose_regions(list(self._rng.choice(others or choices)))

    def _choose_regions(self, regions: list[str]) -> None:
        self.regions, self.draft = regions, None
        self._seed = self._seed.having(self.map.board, regions)
        self._seed_given, self._seed_fault = False, None

    def settle(self) -> None:
        """Fit the other choices to those just made, and end any draft."""
        board = self.map.board
        if not player_counts(board, self.edition):
            self.edition = next(name for name in EDITIONS if player_counts(board, name))
        self.count = min(player_counts(board, self.edition), key=lambda n: abs(n - self.count))
        self.draft = self._seed_fault = None
        if why_unplayable(self.rules):
            return
        try:
            self.regions = self._seed.regions_in(self.rules)
        except BadInput as fault:
            self.regions, self._seed_fault = [], fault.messages[0]
        if not self._seed_given and check_regions(board, self.rules, self.regions):
            self._seed = Seed(self._seed.number)
            self.regions = self._seed.regions_in(self.rules)


def table_size(settings: Settings) -> int:
    return len(settings.seats) if len(settings.seats) > 1 else _USUAL_COUNT


def against(settings: Settings, name: str, levels: Sequence[str]) -> Settings:
    """The last set-up, but with this one person, in the colour that they had, and these bots."""
    own = next((p.color for p in settings.seats if name_key(p.name) == name_key(name)), 0)
    person, *bots = default_players([None, *levels])
    bots = [replace(bot, color=0) if bot.color == own else bot for bot in bots]
    seats = replace(person, name=shown_name(name), color=own), *bots
    return replace(settings, seats=seats, guests=())


def _conflict(map_: Map, count: int, edition: str) -> str | None:
    """The rule of the board that is against such a game."""
    conflicts = rules_for(map_.board, count, edition).conflicts()
    return say(conflicts[0]) if conflicts else None
