"""What is written on the map besides the cities in play: the rest, the costs and the compass."""

import math
from collections.abc import Iterator, Mapping
from functools import lru_cache
from textwrap import wrap

from powergrid.maps.layout import DrawnSite, Map
from powergrid.maps.legibility import LEGIBLE
from powergrid.rules import Board, rules_for
from powergrid.rules.area import Land
from powergrid.ui.board import markers
from powergrid.ui.board.camera import Aim, Camera, Lens
from powergrid.ui.board.lettering import Lettering
from powergrid.ui.board.pins import Pins
from powergrid.ui.kit import theme
from powergrid.ui.kit.geometry import Box, Point
from powergrid.ui.kit.paint.canvas import CENTER
from powergrid.wording.language import _
from powergrid.wording.names import map_title

_TITLE = theme.TextStyle(14, "Bold", caps=True, fixed=True)
_TITLE_WIDTH, _TITLE_LETTERS = 128, 11
_CELL = 8
#: Outside a game, cities are drawn as they are for so many players.
_USUAL_PLAYERS = 4


class Backdrop:
    def __init__(self, map_: Map, in_play: frozenset[str], larger: bool) -> None:
        self._map = map_
        self.in_play, self.larger = in_play, larger
        live = {city.name for city in map_.board.cities if city.region in in_play}
        #: The cities in play.
        self.sites = {city: site for city, site in map_.layout.sites.items() if city in live}
        self._dead = {city: site for city, site in map_.layout.sites.items() if city not in live}
        self.lettering = Lettering(map_, live, has_costs(map_.board))
        if larger:
            special = usual_land(map_.board).special
            self.lettering.enlarge([city for city, site in special if site.toll and city in live])
        self.occupied = lru_cache(maxsize=4)(self._occupied)
        self.clearest = lru_cache(maxsize=256)(self._clearest)
        self._tags = lru_cache(maxsize=2)(self._place_tags)

    def pin(self, pins: Pins, frame: Box, size: float, covered: tuple[Box, ...]) -> Iterator[None]:
        """Yields between its steps."""

        def is_whole(at: Point, width: float, height: float) -> bool:
            box = Box.around(at, width, height)
            return frame.contains(box) and not any(map(box.overlaps, covered))

        for city, site in self._dead.items():
            if at := pins.at(site.at):
                pins.stamp(markers.dead_city, Box.around(at, 8, 8))
                if size >= LEGIBLE:
                    width = pins.measure(city, theme.MAP_LABEL) + 8
                    name = self.lettering.names[city]
                    (dx, dy), zoom = name.offset(width), size * name.growth
                    box = Box.around((at[0] + dx * size, at[1] + dy * size), width, 18)
                    if is_whole(box.center, (width - 6) * zoom, 12 * zoom):
                        pins.stamp(markers.dead_name, box, city, zoom=zoom)
                yield
        if size >= LEGIBLE:
            for link, (place, growth) in self.lettering.costs.items():
                if at := pins.at(place):
                    cost = self._map.board.links[link].cost
                    markers.draw_cost(pins, at, cost, False, size * growth)
                    yield
            text = _("Not in play")
            width = pins.measure(text, markers.TAG) + 16
            for place in self._tags(frame, width):
                if (at := pins.at(place)) and is_whole(at, width * min(1, size), 20):
                    pins.stamp(markers.dead_tag, Box.around(at, width, 20), text, zoom=min(1, size))
        if self._map.layout.compass and (at := pins.at(self._map.layout.compass)):
            x, y = at
            title = map_title(self._map.board.title)
            first, *rest = wrap(title, _TITLE_LETTERS, break_long_words=False) or [""]
            width = min(_TITLE_WIDTH, max(80, pins.measure(first.upper(), _TITLE)))
            if not is_whole((x, y + 14), width, 60):
                return
            pins.sprite("compass", at, 38)
            for i, line in enumerate([first, " ".join(rest)]):
                pins.text(line, (x, y + 32 + 16 * i), _TITLE, theme.BRASS, CENTER, _TITLE_WIDTH)

    def closest_view(self, frame: Box, covered: tuple[Box, ...]) -> Aim:
        """The closest one that shows every city in play with its name, and none under `covered`."""
        camera = Camera(self._map.layout)
        aim = camera.aim_at(frame, self.sites, room=(26, 12))
        while aim.zoom > 1.02:
            lens = camera.lens(frame, aim)
            boxes = self._city_boxes(lens, camera.marker(lens), self.sites)
            left, right = min(box.x for box in boxes), max(box.right for box in boxes)
            top, bottom = min(box.y for box in boxes), max(box.bottom for box in boxes)
            aim = Aim(aim.zoom, lens.to_map(((left + right) / 2, (top + bottom) / 2)))
            lens = camera.lens(frame, aim)
            boxes = self._city_boxes(lens, camera.marker(lens), self.sites)
            if all(frame.inset(3).contains(b) and not any(map(b.overlaps, covered)) for b in boxes):
                return aim
            aim = aim._replace(zoom=aim.zoom / 1.03)
        return camera.whole

    def _city_boxes(self, lens: Lens, size: float, sites: Mapping[str, DrawnSite]) -> list[Box]:
        boxes = []
        for city, site in sites.items():
            (x, y), live, width = lens.to_screen(site.at), city in self.sites, 6 * len(city) + 8
            name = self.lettering.names[city]
            (dx, dy), zoom = name.offset(width), size * name.growth
            boxes.append(Box.around((x, y), *((56 * size, 22 * size) if live else (10, 10))))
            boxes.append(Box.around((x + dx * size, y + dy * size), width * zoom, 14 * zoom))
        return boxes

    def _occupied(self, frame: Box) -> tuple[Box, ...]:
        """Where the cities, their names and the costs are when the whole map shows."""
        camera, layout = Camera(self._map.layout), self._map.layout
        lens = camera.lens(frame)
        size = max(0.2, camera.marker(lens))
        boxes = self._city_boxes(lens, size, layout.sites)
        for at, growth in self.lettering.costs.values():
            boxes.append(Box.around(lens.to_screen(at), 18 * size * growth, 18 * size * growth))
        if layout.compass:
            x, y = lens.to_screen(layout.compass)
            lines = 1 + (len(map_title(self._map.board.title)) > _TITLE_LETTERS)
            boxes.append(Box(x - 42, y - 21, 84, 46 + 16 * lines))
        return tuple(boxes)

    def borders(self, frame: Box) -> tuple[Box, ...]:
        """Roughly where the edges of the regions in play are when the whole map shows."""
        lens, regions = Camera(self._map.layout).lens(frame), self._map.layout.regions
        points = (at for name in self.in_play for line in regions[name].outlines for at in line)
        cells = {(x // _CELL, y // _CELL) for x, y in map(lens.to_screen, points)}
        return tuple(Box(x * _CELL, y * _CELL, _CELL, _CELL) for x, y in cells)

    def _clearest(self, frame: Box, city: str, spots: tuple[Box, ...]) -> Box:
        """Of these places, given from a city's centre, the first that hides least of the rest."""
        camera = Camera(self._map.layout)
        lens = camera.lens(frame)
        (x, y), size = lens.to_screen(self.sites[city].at), camera.marker(lens)
        near = [box for box in self.occupied(frame) if box.overlaps(Box.around((x, y), 140, 70))]

        def hidden(spot: Box) -> int:
            place = Box(x + spot.x * size, y + spot.y * size, spot.w * size, spot.h * size)
            return round(sum(part.w * part.h for part in map(place.within, near)) / 8)

        return min(spots, key=hidden)

    def _place_tags(self, frame: Box, width: float) -> list[Point]:
        """On the map, for each region out of play, a clear place near its middle."""
        camera, places = Camera(self._map.layout), []
        lens, taken = camera.lens(frame), list(self.occupied(frame))
        width = width * min(1, camera.marker(lens)) + 4
        for region in self._map.board.regions if camera.marker(lens) >= LEGIBLE else ():
            cities = [c.name for c in self._map.board.cities if c.region == region]
            if region not in self.in_play and cities:
                xs, ys = zip(*(lens.to_screen(self._dead[city].at) for city in cities), strict=True)
                if spot := _clear_spot((sum(xs) / len(xs), sum(ys) / len(ys)), width, taken, frame):
                    taken.append(spot)
                    places.append(lens.to_map(spot.center))
        return places


@lru_cache(maxsize=8)
def has_costs(board: Board) -> bool:
    """Where every link is free, none needs a badge that says so."""
    return any(link.cost for link in board.links)


def usual_land(board: Board) -> Land:
    return rules_for(board, _USUAL_PLAYERS).land


def _clear_spot(near: Point, width: float, taken: list[Box], frame: Box) -> Box | None:
    around = [box for box in taken if box.overlaps(Box.around(near, 140 + width, 150))]
    steps = range(-60, 61, 6)
    offsets = sorted(((x, y) for x in steps for y in steps), key=lambda o: math.hypot(*o))
    spots = (Box.around((near[0] + dx, near[1] + dy), width, 22) for dx, dy in offsets)
    return next((s for s in spots if frame.contains(s) and not any(map(s.overlaps, around))), None)
