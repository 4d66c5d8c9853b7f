"""Pictures of parts of the window, and where the window has come to differ from each."""

from collections.abc import Hashable

from pygame import Rect, Surface

from powergrid.ui.kit.controls import Attention, Control
from powergrid.ui.kit.paint.brush import Labels, opaque


class Region:
    def __init__(self, rect: Rect) -> None:
        self.rect = rect
        #: What the picture shows; None if that is not what was asked for.
        self.key: Hashable = None
        self.attention = Attention()
        self.controls: list[Control] = []
        self.ids: frozenset[str] = frozenset()
        self.labels: Labels = []
        #: The seconds that drawing it took, without the new pictures inside it.
        self.cost = 0.0
        #: For how many frames it has been shown although out of date.
        self.late = 0
        self.shown_in = -1
        self.picture = opaque(rect.size)
        #: Everywhere else, the window and the picture are the same.
        self.differing = [rect]


class Regions(dict[str, Region]):
    """Those of one window, by name. Only what differs is ever copied, to a picture or from it."""

    def __init__(self) -> None:
        self.frame = 0
        #: How late the latest was in the last frame.
        self.latest = 0
        #: Where the window has been painted, which the regions have yet to hear.
        self.painted: list[Rect] = []

    def next_frame(self) -> None:
        self.latest = max((r.late for r in self.values() if r.shown_in == self.frame), default=0)
        self.frame += 1
        self._catch_up()

    def keep(self, region: Region, window: Surface) -> None:
        x, y = region.rect.topleft
        region.picture.blits([(window, p.move(-x, -y), p) for p in self._take(region)], False)

    def restore(self, region: Region, window: Surface) -> None:
        (x, y), parts = region.rect.topleft, self._take(region)
        window.blits([(region.picture, p, p.move(-x, -y)) for p in parts], False)
        self.painted += parts
        self._take(region)

    def _catch_up(self) -> None:
        for region in self.values() if self.painted else ():
            parts = region.differing
            for i in region.rect.collidelistall(self.painted):
                if parts and parts[0] == region.rect:
                    break
                part = self.painted[i].clip(region.rect)
                joined = [parts.pop(n) for n in part.collidelistall(parts)[::-1]]
                parts.append(part.unionall(joined))
        self.painted.clear()

    def _take(self, region: Region) -> list[Rect]:
        self._catch_up()
        parts, region.differing, region.shown_in = region.differing, [], self.frame
        return parts
