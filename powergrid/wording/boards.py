"""A map in a few words."""

from powergrid.maps.overview import Overview
from powergrid.text import spans
from powergrid.wording.language import _, ngettext
from powergrid.wording.terms import city_count, edition_name


def map_size(overview: Overview) -> str:
    text = ngettext("{cities} in {n} region.", "{cities} in {n} regions.", overview.regions)
    return text.format(cities=city_count(len(overview.cities)), n=overview.regions)


def players_and_editions(overview: Overview) -> str:
    """Such as "2–6 players · Classic, Recharged (3–6)"."""
    editions = (
        edition_name(name) + (f" ({spans(counts)})" if list(counts) != overview.counts else "")
        for name, counts in overview.players.items()
    )
    return _("{n} players").format(n=spans(overview.counts)) + " · " + ", ".join(editions)


def single_source_note() -> str:
    return _("This board’s rules rest on a single source, and may differ from the printed ones.")
