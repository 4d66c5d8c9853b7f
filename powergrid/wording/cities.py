"""What is special about a city, and how a house there is paid for, in words."""

from collections import Counter
from functools import lru_cache

from powergrid.planning.routes import Leg, Way
from powergrid.rules import FUELS, Board, Table
from powergrid.rules.area import Land, Site
from powergrid.rules.declaration import kind_words, slashed
from powergrid.wording.language import _, say
from powergrid.wording.phrases import Phrase, phrase, strong
from powergrid.wording.terms import fuel_word


@lru_cache(maxsize=16)
def ordinary_site(board: Board, land: Land) -> Site:
    """The slots, and the right to start, that most cities have. Only the others are pointed out."""
    special = dict(land.special)
    sites = [special.get(city.name, land.usual) for city in board.cities] or [land.usual]
    slots, open_ = Counter((site.slots, site.open) for site in sites).most_common(1)[0][0]
    return Site(slots, open_, start=2 * sum(site.start for site in sites) >= len(sites))


def site_facts(table: Table, city: str) -> list[Phrase]:
    """Nothing, for an ordinary city."""
    area = table.area
    site, ordinary = area.sites[area.index[city]], ordinary_site(area.board, area.land)
    facts = [] if (site.slots, site.open) == (ordinary.slots, ordinary.open) else _slots(site)
    if site.start != ordinary.start:
        text = _("A starting city.") if site.start else _("No network may begin here.")
        facts.append(phrase(text))
    if site.toll:
        facts.append(phrase(_("Toll {n}, for every way into or through it."), n=site.toll))
    for fuel in FUELS:
        if site.rebate[fuel]:
            text = _("A house here makes {fuel} {n} cheaper for you.")
            facts.append(phrase(text, fuel=fuel_word(fuel), n=site.rebate[fuel]))
    if site.no_permit:
        kinds = say(kind_words(sorted(site.no_permit, key=lambda kind: kind.name)))
        facts.append(phrase(_("A house here gives no permit for {kinds}."), kinds=kinds))
    return facts


def _slots(site: Site) -> list[Phrase]:
    prices = site.open_slots(3)
    if not prices:
        return [phrase(_("Nobody can build here."))]
    lines = [phrase(_("Houses here: {prices}"), prices=strong(slashed(prices)))]
    room = [len(site.open_slots(step)) for step in (1, 2, 3)]
    if not room[0]:
        lines.append(phrase(_("Closed until Step {n}."), n=room.count(0) + 1))
    return [*lines, phrase(_("Room in Steps 1/2/3: {n}"), n=strong(slashed(room)))]


def leg_sum(leg: Leg, way: Way) -> Phrase:
    """For a row of the basket, such as "links 5 + house 10"."""
    text = {
        Way.LINKS: _("links {links} + house {house}"),
        Way.TOLLS: _("tolls {links} + house {house}"),
        Way.LINKS_AND_TOLLS: _("way {links} + house {house}"),
        Way.CAPPED: _("flat rate {links} + house {house}"),
        Way.SECOND_NETWORK: _("new network, house {house}"),
        Way.ISLAND: _("fee {links} + house {house}"),
    }.get(way) or _("house {house}")
    return phrase(text, links=leg.links, house=leg.house)


def leg_origin(leg: Leg, way: Way) -> str:
    return {
        Way.FIRST: _("your first city"),
        Way.SECOND_NETWORK: _("your second network"),
        Way.ISLAND: _("a new island"),
        Way.CAPPED: _("at any distance"),
    }.get(way) or _("from {city}").format(city=leg.source)


def leg_price(leg: Leg, way: Way) -> Phrase:
    """For a city's tooltip."""
    text = {
        Way.FIRST: _("As a first city it costs {n}."),
        Way.SECOND_NETWORK: _("As the start of your second network it costs {n}."),
        Way.ISLAND: _("Fee for a new island {links} + house {house} = {n}"),
        Way.CAPPED: _("Flat rate for any distance {links} + house {house} = {n}"),
        Way.LINKS: _("Links {links} from {source} + house {house} = {n}"),
        Way.TOLLS: _("Tolls {links} from {source} + house {house} = {n}"),
        Way.LINKS_AND_TOLLS: _("Links and tolls {links} from {source} + house {house} = {n}"),
    }[way]
    total = leg.links + leg.house
    return phrase(text, links=leg.links, source=leg.source or "", house=leg.house, n=total)
