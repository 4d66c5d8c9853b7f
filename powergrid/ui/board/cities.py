"""A city in play: its capsule with the houses, its name, its signs and its price."""

from functools import lru_cache

from powergrid.maps.layout import Map
from powergrid.maps.legibility import LEGIBLE
from powergrid.rules.area import Land, Site
from powergrid.ui.board import markers, signs
from powergrid.ui.board.backdrop import Backdrop, usual_land
from powergrid.ui.board.camera import Lens
from powergrid.ui.board.lettering import toll_offset
from powergrid.ui.board.overlay import Overlay
from powergrid.ui.kit import theme
from powergrid.ui.kit.geometry import Box, Point
from powergrid.ui.kit.paint.canvas import Canvas
from powergrid.wording.cities import ordinary_site


class CityPainter:
    def __init__(self, map_: Map, backdrop: Backdrop) -> None:
        self._map, self.backdrop = map_, backdrop
        self._rims = {
            city.name: theme.mix(map_.layout.regions[city.region].color, "#FFF3D6", 0.55)
            for city in map_.board.cities
        }

    def draw(
        self, canvas: Canvas, lens: Lens, city: str, overlay: Overlay, size: float
    ) -> list[Box]:
        """Returns the boxes that stand for the city."""
        houses, drafts = overlay.houses.get(city, ()), overlay.drafted.get(city, ())
        at, rim = lens.to_screen(self._map.layout.sites[city].at), self._rim(city, overlay)
        if size < LEGIBLE:
            canvas.stamp(markers.cluster, Box.around(at, *markers.DOT), houses, rim, margin=7)
            return [Box.around(at, 14, 14)]
        land = overlay.land or usual_land(self._map.board)
        site, ordinary = _special(land).get(city, land.usual), ordinary_site(self._map.board, land)
        slots = markers.slots_of(site, ordinary, overlay.step)
        if city in overlay.prices:  # its chip takes the place of the figures
            slots = tuple(slot._replace(price=None) for slot in slots)
        half = markers.capsule_width(len(slots)) / 2
        box = Box.around(at, 2 * half, markers.CAPSULE[1])
        looks = houses, slots, rim, rim != self._rims[city], drafts
        canvas.stamp(markers.capsule, box, *looks, margin=13 if drafts else 8, zoom=size)
        plate = self._draw_name(canvas, at, city, half, bool(drafts), size)
        if site.toll:
            growth = self.backdrop.lettering.tolls.get(city, 1)
            x = at[0] + toll_offset(self._map.layout.sites[city].label, half, growth) * size
            markers.draw_cost(canvas, (x, at[1]), site.toll, city in overlay.tolled, size * growth)
        if shown := signs.signs_of(site, ordinary):
            place = self.backdrop.clearest(lens.frame, city, signs.corners(half, shown))
            signs.draw_signs(canvas, at, place, shown, size)
        if city in overlay.offered and not drafts:
            x = at[0] + markers.slot_offset(0, len(slots)) * size
            canvas.stamp(markers.vacancy, Box.around((x, at[1]), 18, 18), zoom=size)
        if city in overlay.prices:
            markers.draw_price(canvas, at, len(houses), len(slots), *overlay.prices[city], size)
        return [Box.around(at, (2 * half + 4) * size, 24 * size), plate]

    def _draw_name(
        self, canvas: Canvas, at: Point, city: str, half: float, lit: bool, size: float
    ) -> Box:
        name, width = self.backdrop.lettering.names[city], canvas.measure(city, theme.MAP_LABEL) + 8
        (dx, dy), zoom = name.offset(width, half), size * name.growth
        plate = Box.around((at[0] + dx * size, at[1] + dy * size), width, markers.NAME_HEIGHT)
        canvas.stamp(markers.name_plate, plate, city, lit, margin=2, zoom=zoom)
        return Box.around(plate.center, plate.w * zoom, plate.h * zoom)

    def _rim(self, city: str, overlay: Overlay) -> str:
        if city in overlay.drafted:
            return theme.AMBER
        if overlay.pointed and overlay.pointed.city == city:
            return theme.WHITE
        if city in overlay.offered:
            return theme.AMBER_LIGHT
        if overlay.viewer is not None and overlay.viewer in overlay.houses.get(city, ()):
            return theme.PLAYER_COLORS[overlay.viewer]
        return self._rims[city]


@lru_cache(maxsize=8)
def _special(land: Land) -> dict[str, Site]:
    return dict(land.special)
