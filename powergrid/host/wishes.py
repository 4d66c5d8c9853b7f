"""The board that someone asks for in the window, made in a worker.

The atlas is imported only where it is used, so that the window's own process never loads it.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from powergrid.maps.layout import Map
from powergrid.message import BadInput, Message
from powergrid.workers import report

_MOST_OFFERS = 8
#: How people list places, where a plus is wanted.
_AND = re.compile(r"[,;&/]| (?:and|und|en) ", re.IGNORECASE)


class Wish(NamedTuple):
    place: str
    radius: int | None = None
    cities: int = 42
    seed: int = 0


class Suggestion(NamedTuple):
    """Another place that may have been meant."""

    label: str
    #: The whole text to ask for.
    place: str


class Made(NamedTuple):
    #: A whole `.tmx` file, and what it holds.
    text: str
    map: Map
    tuned: bool = False


class Answer(NamedTuple):
    #: None if there can be no such board, and then the notes say why.
    made: Made | None
    notes: tuple[Message, ...]
    offers: tuple[Suggestion, ...] = ()


def load_atlas() -> None:
    """Ahead of the first wish, while it is being typed."""
    from powergrid.atlas import drafts, gazetteer  # noqa: F401

    gazetteer.matches("Paris")


def draw(wish: Wish) -> Answer:
    from powergrid.atlas import drafts, gazetteer
    from powergrid.host.making import read_draft

    names = [name.strip() for name in wish.place.split("+") if name.strip()]
    for name in names:
        if not gazetteer.matches(name):
            unknown = Message("The atlas has no “{place}”.", place=name[:60])
            return Answer(None, (unknown,), _offers(names, name, _corrections(name)))
    offers = [_offers(names, name, list(_namesakes(name, wish))) for name in names]
    others = tuple(offer for some in offers for offer in some)[:_MOST_OFFERS]
    try:
        draft = drafts.from_place(*wish)
        made = Made(draft.text, read_draft(draft.text))
    except BadInput as fault:
        return Answer(None, fault.messages, others)
    return Answer(made, tuple(map(_without_namesakes, draft.notes)), others)


def tune(text: str) -> Made:
    from powergrid.host.making import read_draft, tune_draft

    tuned = tune_draft(text, report).text
    return Made(tuned, read_draft(tuned), tuned=True)


def _offers(names: list[str], name: str, others: list[str]) -> tuple[Suggestion, ...]:
    return tuple(
        Suggestion(other, " + ".join(other if each == name else each for each in names))
        for other in list(dict.fromkeys(others))[:_MOST_OFFERS]
    )


def _corrections(name: str) -> list[str]:
    from powergrid.atlas.gazetteer import matches, nearest

    parts = [part.strip() for part in _AND.split(name) if part.strip()] or [name]
    joined = [" + ".join(parts)] if len(parts) > 1 and all(map(matches, parts)) else []
    return joined + ([place.address for place in matches(parts[0])] or nearest(parts[0]))


def _namesakes(name: str, wish: Wish) -> Iterator[str]:
    """Those that their address leads to, without the one that is taken."""
    from powergrid.atlas.gazetteer import find, matches
    from powergrid.atlas.world import key

    taken = find(name, wish.radius is not None)[0]
    for place in matches(name)[: 2 * _MOST_OFFERS]:
        alike = place != taken and key(place.name) == key(name.split(",")[0])
        if alike and find(place.address, wish.radius is not None)[0] == place:
            yield place.address


def _without_namesakes(note: Message) -> Message:
    """They are offered instead."""
    return Message("Took {place}.", place=note.values["place"]) if "others" in note.values else note
