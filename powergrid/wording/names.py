"""Names that are data in maps and saves, but that we chose, and so can translate."""

from collections.abc import Iterable, Sequence
from functools import cache

from msgspec.structs import replace

from powergrid.bots.cast import CAST
from powergrid.history.record import Player
from powergrid.history.schema import COLORS
from powergrid.maps.letters import can_draw
from powergrid.message import Message
from powergrid.wording.language import CATALOGUES, _, pgettext, say

BOT_NAMES = tuple(character.name for character in CAST)
#: Of those typed in the window.
LONGEST_NAME = 16
#: What the bundled maps say of themselves.
_DESCRIPTIONS = (
    Message("The base game: cheap links in the west, dear ones in the south and east."),
    Message("The base game's other side: a close-knit east, and long, dear links in the west."),
    Message("Our own board of the Low Countries, played by the base rules."),
    Message("Germany for the Recharged rules, where buying plant 39 ends the uranium supply."),
    Message("The USA with five links changed, and a coal store that never runs dry."),
    Message("Coal and oil start dear and garbage cheap, and the north is crowded."),
    Message("Uranium is cheap from the start, and Paris counts as three cities."),
    Message("Every biogas plant is in the game; coal is scarce and oil plentiful."),
    Message("Eco plants come early and never go under the pile."),
    Message(
        "Coal is plentiful, Poland and Austria bar nuclear plants, and Wien gets garbage for less."
    ),
    Message(
        "No new uranium in Step 1, three eco plants arrive with Step 2, and Portugal bars "
        "nuclear plants."
    ),
    Message("Each region brings two plants of its own, and Norway and Denmark bar nuclear plants."),
    Message("Short links and a quick market, where eco plants are for sale early."),
    Message("Coal never runs out, and six neighbouring countries take one house each."),
    Message("The order is set after the auction, and five cities over the border open in Step 2."),
    Message("Only three plants are for sale, and the first player to pass removes the lowest."),
    Message("You start in one of six cities, and may start a second network in another."),
    Message(
        "No link joins the two islands: a second network costs a fee, and Ireland bars nuclear "
        "plants."
    ),
    Message("A short game without uranium: links are free, but each district takes a toll."),
    Message("There are two fuel markets, north and south, and each round you buy from only one."),
    Message("Plants come in rising order, and too few for everyone to buy one."),
    Message("Uranium is mined for export, and no path costs more than 20."),
    Message("Fuel is rationed and price-capped, and building too fast brings a blackout."),
    Message("Oil is in glut, garbage and nuclear plants wait, and a card starts Step 2."),
)


def default_name(seat: int, bot: str | None) -> str:
    return BOT_NAMES[seat] if bot else _("Player {n}").format(n=seat + 1)


def default_players(bots: Sequence[str | None]) -> list[Player]:
    return [Player(default_name(seat, bot), seat, bot) for seat, bot in enumerate(bots)]


def map_title(title: str) -> str:
    return {
        "Germany": pgettext("map", "Germany"),
        "Germany Recharged": pgettext("map", "Germany Recharged"),
        "USA": pgettext("map", "USA"),
        "USA Recharged": pgettext("map", "USA Recharged"),
        "Italy": pgettext("map", "Italy"),
        "France": pgettext("map", "France"),
        "Brazil": pgettext("map", "Brazil"),
        "Quebec": pgettext("map", "Quebec"),
        "Central Europe": pgettext("map", "Central Europe"),
        "Spain & Portugal": pgettext("map", "Spain & Portugal"),
        "Northern Europe": pgettext("map", "Northern Europe"),
        "Benelux 2006": pgettext("map", "Benelux 2006"),
        "South Africa": pgettext("map", "South Africa"),
        "Baden-Württemberg": pgettext("map", "Baden-Württemberg"),
        "Russia": pgettext("map", "Russia"),
        "Japan": pgettext("map", "Japan"),
        "UK & Ireland": pgettext("map", "UK & Ireland"),
        "Bremen": pgettext("map", "Bremen"),
        "Korea": pgettext("map", "Korea"),
        "China": pgettext("map", "China"),
        "Australia": pgettext("map", "Australia"),
        "India": pgettext("map", "India"),
        "Middle East": pgettext("map", "Middle East"),
    }.get(title, title)


def map_description(text: str) -> str:
    """That of a bundled map in the language in use, and any other as it was written."""
    return next((say(ours) for ours in _DESCRIPTIONS if ours.template == text), text)


def as_shown(players: Iterable[Player]) -> tuple[Player, ...]:
    """The players, where a "Player 2" of any language is put into the one in use."""
    defaults = [catalogue.gettext("Player {n}") for catalogue in CATALOGUES.values()]
    return tuple(
        replace(player, name=_("Player {n}").format(n=n))
        if any(player.name == default.format(n=n) for default in defaults)
        else player
        for n, player in enumerate(players, 1)
    )


def in_english(name: str) -> str:
    """A "Player 2" of any language, as the same person in all."""
    return _default_numbers().get(name.casefold(), (name, 0))[0]


def shown_name(name: str) -> str:
    """The other way: into the language in use."""
    number = _default_numbers().get(name.casefold(), (name, 0))[1]
    return default_name(number - 1, None) if number else name


@cache
def _default_numbers() -> dict[str, tuple[str, int]]:
    return {
        catalogue.gettext("Player {n}").format(n=n).casefold(): (f"Player {n}", n)
        for catalogue in CATALOGUES.values()
        for n in range(1, COLORS + 1)
    }


def warn_of_letters(names: Iterable[str]) -> str | None:
    if all(map(can_draw, names)):
        return None
    return _("Letters that cannot be drawn show as boxes. Names need Latin, Greek or Cyrillic.")
