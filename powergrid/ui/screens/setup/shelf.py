"""The maps to choose from, each with its overview and thumbnail, or with what is wrong with it."""

import unicodedata
from collections.abc import Sequence
from concurrent.futures import Future
from dataclasses import dataclass, field

import pygame
from pygame import Surface

from powergrid.maps.catalogue import MapEntry, find_map, list_maps, read_entry
from powergrid.maps.layout import Map
from powergrid.maps.overview import Overview, overview_of, prepared_overview, thumbnail_path
from powergrid.maps.summary import special_rules
from powergrid.message import BadInput, Message
from powergrid.text import plain
from powergrid.ui.board.ground import painter
from powergrid.ui.board.thumbnail import paint_thumbnail
from powergrid.wording.boards import map_size
from powergrid.wording.language import say
from powergrid.wording.names import map_description, map_title
from powergrid.wording.terms import edition_name


@dataclass(eq=False)
class Item:
    entry: MapEntry
    overview: Overview | None = None
    picture: Surface | None = None
    faults: list[Message] = field(default_factory=list)
    warnings: list[Message] = field(default_factory=list)
    #: What stands in for a description.
    special: list[Message] = field(default_factory=list)

    @property
    def title(self) -> str:
        return map_title(self.overview.title) if self.overview else plain(self.entry.path.stem)

    @property
    def line(self) -> str:
        """What makes it special."""
        if self.faults or self.overview is None:
            return " ".join(map(say, self.faults[:3]))
        if self.overview.description:
            return map_description(self.overview.description)
        return " ".join([map_size(self.overview), *map(say, self.special)])

    def load(self) -> Map | None:
        report = read_entry(self.entry)
        self.faults = [fault.message for fault in report.faults]
        self.overview = overview_of(report) if report.map else None
        if not self.entry.bundled:
            self.picture = None  # it may have been edited
            self.warnings = [warning.message for warning in report.warnings]
            self.special = special_rules(report.map) if report.map else []
        return report.map

    def has(self, query: str, among_cities: bool = False) -> bool:
        """Whether each word is in what is said of it, in the language in use or in English."""
        texts = [self.title, self.entry.path.stem, self.line]
        if about := self.overview:
            texts += [about.title, about.description, about.author]
            texts += about.cities if among_cities else map(edition_name, about.players)
        return _has_words(" ".join(texts), query)


class Shelf:
    def __init__(self) -> None:
        self.items: list[Item] = []
        self._job: Future[None] | None = None
        self.refresh()

    def refresh(self) -> None:
        """Take in the maps that have come since, and look at the broken ones again."""
        known = {item.entry.path.absolute(): item for item in self.items if not item.faults}
        listed = [known.pop(e.path.absolute(), Item(e)) for e in list_maps()]
        self.items = listed + [item for item in known.values() if item.entry.path.exists()]

    def take_prepared(self) -> None:
        """What was made ahead of the bundled maps."""
        for item in self.items:
            if item.picture is None and (overview := prepared_overview(item.entry)):
                item.overview = overview
                item.picture = pygame.image.load(thumbnail_path(item.entry))

    def find(self, name: str) -> Item | None:
        """By its name or its path. A map from elsewhere is put on the shelf."""
        try:
            entry = find_map(name)
        except BadInput:
            return None
        known = [item for item in self.items if item.entry.path.absolute() == entry.path.absolute()]
        self.items += [] if known else [Item(entry)]
        return known[0] if known else self.items[-1]

    def made_for(self, edition: str, like: Item) -> Overview | None:
        """The bundled board that this edition has in that one's place: most cities are the same."""
        cities = set(like.overview.cities if like.overview else ())
        for other in filter(None, (prepared_overview(item.entry) for item in self.items)):
            if other.made_for == edition and 2 * len(cities & set(other.cities)) > len(cities):
                return other
        return None

    def search(self, query: str) -> list[Item]:
        """Those that have it in their titles come first, and those with such a city last."""
        found = [item for item in self.items if _has_words(item.title, query)]
        for among_cities in False, True:
            found += [i for i in self.items if i not in found and i.has(query, among_cities)]
        return found

    def file_name(self, item: Item) -> str:
        """A copy has its original's title, so the file tells them apart; or else its folder."""
        path = item.entry.path.absolute()
        twins = [i for i in self.items if not i.entry.bundled and i.entry.path.name == path.name]
        return plain(path.name if len(twins) == 1 else f"{path.parent.name}/{path.name}")

    def update(self, first: Sequence[Item], patient: bool) -> bool:
        """Have a thread read and paint the other maps; return whether one became ready."""
        if self._job is None:
            due = (i for i in (*first, *self.items) if not i.faults and i.picture is None)
            item = next(due, None)
            self._job = painter().submit(_prepare, item) if item else None
        if self._job is None or not (patient or self._job.done()):
            return False
        job, self._job = self._job, None
        job.result()
        return True


def _prepare(item: Item) -> None:
    if map_ := item.load():
        item.picture = paint_thumbnail(map_)


def _has_words(text: str, query: str) -> bool:
    text = _folded(text)
    return all(word in text for word in _folded(query).split())


def _folded(text: str) -> str:
    """Without capitals and accents."""
    letters = unicodedata.normalize("NFKD", text.casefold())
    return "".join(letter for letter in letters if not unicodedata.combining(letter))
