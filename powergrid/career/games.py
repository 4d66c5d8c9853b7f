"""A finished game, as much of it as a career keeps."""

import unicodedata
from collections.abc import Mapping, Sequence
from datetime import datetime
from functools import cache, lru_cache
from hashlib import sha256
from typing import Annotated

from msgspec import Meta, Struct

from powergrid.history.marks import Mark
from powergrid.history.record import YEARS
from powergrid.history.saves import SavedGame
from powergrid.history.schema import COLORS, Player
from powergrid.maps.catalogue import list_maps
from powergrid.maps.overview import Overview, prepared_overview
from powergrid.text import plain
from powergrid.wording.names import in_english

#: The `bot` of a seat that was played at another computer.
GUEST = "guest"


class PastSeat(Struct, frozen=True, omit_defaults=True):
    """It has one of `name`, `removed` and `bot`, as it was when the game began."""

    place: Annotated[int, Meta(ge=1, le=COLORS)]
    name: str = ""
    #: Stands for someone who was removed, so that the ratings of their rivals stay as they are.
    removed: int = 0
    bot: str | None = None
    #: A person's after this game, if it was rated.
    rating: Annotated[float, Meta(ge=-1e4, le=1e4)] | None = None
    spread: Annotated[float, Meta(ge=0, le=1e3)] = 0

    @property
    def person(self) -> str | int:
        """The same in all of one person's games, and false for anyone else."""
        return name_key(self.name) or self.removed


class PastGame(Struct, frozen=True, omit_defaults=True, kw_only=True):
    id: str
    date: Annotated[datetime, Meta(tz=True)]
    #: Its save's name.
    file: str = ""
    #: The board's title, and its name if it is bundled.
    board: str
    map: str = ""
    rules: str = "classic"
    house_rules: bool = False
    seed: int = 0
    marks: tuple[Mark, ...] = ()
    seats: Annotated[tuple[PastSeat, ...], Meta(min_length=2, max_length=COLORS)]

    def __post_init__(self) -> None:
        if self.date.year not in YEARS:
            raise ValueError(f"not a year of play: {self.date.year}")


def tidy_name(name: str) -> str:
    return in_english(unicodedata.normalize("NFC", " ".join(plain(name).split())))


@lru_cache(maxsize=4096)
def name_key(name: str) -> str:
    """Capitals and spaces make no other person, nor how an accent is encoded. An accent does."""
    return unicodedata.normalize("NFKC", tidy_name(name)).casefold()


@cache
def bundled_boards() -> Mapping[str, Overview]:
    found = ((entry.name, prepared_overview(entry)) for entry in list_maps())
    return {name: overview for name, overview in found if overview}


def game_id(identity: str, players: Sequence[Player], remote: tuple[int, ...]) -> str:
    """A host and a guest who share a computer each have a save, with the other's seat remote."""
    facts = identity, [player.name for player in players], remote
    return sha256(ascii(facts).encode()).hexdigest()[:16]


def past_game(saved: SavedGame) -> PastGame | None:
    """None unless it is finished, and a person at this computer sat down to it."""
    if not saved.finished or saved.date.year not in YEARS:
        return None
    seats: list[PastSeat] = []
    for number, (player, place) in enumerate(zip(saved.starters, saved.places, strict=False)):
        twin = any(seat.person == name_key(player.name) for seat in seats)
        if number in saved.remote or (twin and not player.bot):
            seats.append(PastSeat(place, bot=GUEST))
        elif player.bot:
            seats.append(PastSeat(place, bot=plain(player.bot.partition(":")[0])))
        else:
            seats.append(PastSeat(place, tidy_name(player.name)))
    if not any(seat.name for seat in seats):
        return None
    ours = bundled_boards().get(saved.map_name)
    bundled = ours if ours and saved.map in (ours.title, saved.map_name) else None
    return PastGame(
        id=game_id(saved.id, saved.players, saved.remote),
        date=saved.date,
        file=plain(saved.path.name, None),
        board=bundled.title if bundled else saved.map,
        map=saved.map_name if bundled else "",
        rules=saved.rules,
        house_rules=saved.house_rules,
        seed=saved.seed,
        marks=saved.marks,
        seats=tuple(seats),
    )
